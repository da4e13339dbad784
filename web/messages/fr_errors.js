// The server's refusals in French, by their codes and faults. Any other keeps its English.

/** @import {Refusal} from "../types.js" */
/** @import {OfFacts, Phrase} from "./en.js" */

/** @type {Record<string, string>} */
export const colors = { white: "Blancs", black: "Noirs" };
/** @type {(noun: string) => Phrase} */
export const counted = (noun) => (count) => `${count} ${noun}${Number(count) > 1 ? "s" : ""}`;
const stones = counted("pion");
/** @type {(move: string, reason: string) => string} */
const illegal = (move, reason) => `${move} n’est pas permis\u00a0: ${reason}`;

/** @type {Record<string, OfFacts>} */
export const counts = {
  too_many_stones: ({ color, count, most }) =>
    `Les ${colors[color]} ont ${stones(count)}\u00a0; le maximum est ${most}`,
  too_few_stones: ({ color, count, least }) =>
    `Il faut au moins ${stones(least)} aux ${colors[color]}, qui en ont ${count}`,
  wrong_turn: ({ color }) => `Le trait doit être aux ${colors[color]}`,
  uneven_hands: ({ white_placed: white, black_placed: black }) =>
    `D’après leurs mains, les Blancs en ont posé ${white} et les Noirs ${black}, mais on pose à tour de rôle`,
  too_many_captures: ({ color, count }) =>
    `Les ${colors[color]} ne peuvent pas avoir déjà perdu ${stones(count)}`,
  owes_without_mill: () => "Le camp au trait n’a pas de moulin qui puisse prendre un pion",
  owes_out_of_turn: ({ color }) =>
    `Avec ces nombres de pions, les ${colors[color]} ne peuvent pas venir de fermer un moulin`,
  owes_too_many: () => "Aucun coup de ce camp n’a pu fermer autant de moulins",
  owes_too_few: () => "Le coup de ce camp a fermé plus de moulins que cela",
  bad_ban: () => "Un coup interdit doit être un coup qui fermerait un moulin",
};

/** @type {Record<string, OfFacts>} */
const mistakes = {
  ...counts,
  not_a_move: ({ move }) => `«\u00a0${move}\u00a0» n’est pas un coup`,
  game_over: ({ move }) => illegal(move, "la partie est finie"),
  no_point: ({ move, point }) => illegal(move, `le plateau n’a pas de point ${point}`),
  no_stone: ({ move, owner, point }) =>
    illegal(move, `les ${colors[owner]} n’ont pas de pion en ${point}`),
  hand_empty: ({ move }) => illegal(move, "il ne reste aucun pion à poser"),
  must_place: ({ move }) => illegal(move, "il reste des pions à poser"),
  point_taken: ({ move, point }) => illegal(move, `${point} est occupé`),
  not_adjacent: ({ move, from, point }) => illegal(move, `${point} n’est pas voisin de ${from}`),
  shuttle_banned: ({ move, from, point }) =>
    illegal(
      move,
      `le pion en ${from} vient de quitter le moulin en ${point} pour en fermer un autre, et ne peut pas y revenir aussitôt`,
    ),
  no_captures: ({ move }) => illegal(move, "on ne prend rien quand le premier moulin l’emporte"),
  no_mill: ({ move }) => illegal(move, "il ne ferme aucun moulin"),
  victim_in_mill: ({ move, point }) => illegal(move, `${point} est dans un moulin`),
  no_capture_owed: ({ move }) => illegal(move, "aucune prise n’est due"),
  capture_owed: ({ move }) => illegal(move, "un moulin s’est fermé, et sa prise passe d’abord"),
  capture_missing: ({ move }) =>
    illegal(move, "il ferme un moulin, et doit nommer chacune de ses prises"),
  double_capture: ({ move }) => illegal(move, "ici, deux moulins à la fois ne prennent qu’un pion"),
  bad_position: () =>
    "Cette position est illisible. Il faut le plateau (W, B ou un point par case), le trait (w ou b) et les deux mains, ou une FEN",
  bad_ban: () =>
    "Cette interdiction est impossible. Elle s’écrit comme ban:d6-d5, nomme un coup qui fermerait un moulin, et demande des règles qui interdisent le va-et-vient",
  owes_after_end: () => "Une prise est due, mais la partie était déjà finie",
  misnumbered: () =>
    "Un numéro de coup ne suit pas\u00a0: un coup manque ou est doublé, ou la position de départ n’est pas donnée",
  unclosed_comment: () => "Un commentaire n’est jamais refermé",
  unclosed_variation: () => "Une variante n’est jamais refermée",
  broken_tag: () => "Une balise entre crochets est mal formée",
  bad_json: () => "Ce JSON est mal formé, ou ne contient pas de parties",
  moves_in_prose: () =>
    "Une ligne mêle des mots et des coups\u00a0; mettez les mots entre accolades",
  out_of_turn: ({ move }) =>
    `${move} n’est pas du camp au trait\u00a0: un coup manque ou est doublé`,
  bad_row: () => "Une ligne du tableau ne peut pas être lue comme des coups",
  lists_of_stones: ({ position }) =>
    `Des listes de pions donnent une position, pas une partie\u00a0; écrivez «\u00a0${position}\u00a0», avec le trait et les deux mains`,
  position_in_prose: () =>
    "Une ligne mêle des mots et une position\u00a0; mettez la position seule sur sa ligne",
  // The reader's warnings.
  move_in_remark: ({ move }) => `${move} est dans un commentaire, et n’est donc pas joué`,
  position_in_remark: () => "Une ligne est prise pour un commentaire, et sa position n’est pas lue",
  rules_in_remark: () => "Une ligne est prise pour un commentaire, et ses règles sont ignorées",
  taken_as_remark: () =>
    "Une ligne est prise pour un commentaire\u00a0; si une partie commence là, terminez la précédente par *",
  taken_as_title: () =>
    "Une ligne est prise pour le titre d’une partie\u00a0; si c’est un commentaire, mettez-la entre accolades",
  taken_as_heading: () =>
    "Une ligne est prise pour un en-tête qui met les Noirs en premier\u00a0; si c’est un titre, mettez-la entre accolades",
  unread_heading: () =>
    "Une ligne est prise pour un titre, et les Blancs jouent en premier\u00a0; si la colonne des Noirs est la première, écrivez l’en-tête Noirs,Blancs et séparez les cases par des virgules",
  placeholder: ({ move }) =>
    `Un signe tel que ?, ... ou null précède ${move} et est ignoré\u00a0; s’il y manque un coup, ajoutez-le`,
  result_in_remark: ({ first, second }) =>
    `Le résultat ${first} est pris pour un commentaire, car la partie donne ${second}`,
  stray_number: ({ move }) => `Le nombre ${move} est pris pour un commentaire, et n’est pas joué`,
  moves_in_tag: () => "Une balise est gardée comme texte, et ses coups ne sont pas joués",
  moves_in_json: ({ keys }) => `Ce JSON a aussi des coups qui ne sont pas lus, sous ${keys}`,
  black_begins: () =>
    "Le premier coup est celui des Noirs\u00a0; s’il en manque un des Blancs, ajoutez-le",
  other_side_to_move: () =>
    "Le camp annoncé n’est pas au trait\u00a0: un coup manque ou est doublé",
  two_results: ({ first, second }) =>
    `La partie a deux résultats, ${first} et ${second}\u00a0; aucun n’est retenu`,
  position_not_reached: () =>
    "La partie n’arrive pas à cette position\u00a0; seule sa liste de coups est lue",
  numbers_as_points: () => "Les nombres sont lus comme les points de PlayOK, de 1 à 24",
  unclear_record: () => "Une partie du texte ressemble à des coups, mais ne peut pas être jouée",
  unknown_notation: () => "Ce texte ne contient aucun coup dans une notation connue",
  no_game: () => "Ce texte ne contient ni partie ni position",
  several_games: () => "Ce texte contient plusieurs parties, donc plusieurs positions",
  other_rules: ({ rules }) =>
    `Cette partie suit d’autres règles que celles de la base${rules ? `\u00a0: ${rules}` : ""}`,
  unknown_variant: ({ variant }) => `La variante «\u00a0${variant}\u00a0» est inconnue`,
  no_puzzle: ({ plies }) => `Aucun problème en ${plies} demi-coups n’a été trouvé`,
  no_other_puzzle: ({ plies }) => `Aucun autre problème en ${plies} demi-coups n’a été trouvé`,
  // A site's host, and a folder on the user's disk.
  ranges_ignored: ({ url }) =>
    `L’hébergeur ignore les demandes de plages d’octets (${url})\u00a0; il en faut un qui les serve`,
  recompressed: ({ url }) =>
    `L’hébergeur compresse ${url}\u00a0; il faut désactiver la compression pour les fichiers de la base`,
  error_page: ({ url }) =>
    `L’hébergeur envoie une erreur ou une page au lieu de ${url}\u00a0; vérifiez que tout le dossier est en ligne`,
  replaced: () => "La base a changé depuis son ouverture\u00a0; rechargez la page",
  no_cors: ({ url }) =>
    `L’hébergeur est en panne, ou ne laisse pas ce site lire ${url}\u00a0; il doit envoyer Access-Control-Allow-Origin`,
  file_changed: () => "Un fichier a changé ou disparu\u00a0; rouvrez le dossier",
};

/** @type {Record<string, string>} These follow the fault's heading. */
const faults = {
  no_database: "Il faut d’abord résoudre un jeu.",
  not_solved: "On peut y jouer, mais les coups n’y ont pas de valeur.",
  no_distances: "Elle dit qui gagne, mais pas en combien de coups.",
  damaged: "Un de ses fichiers est abîmé, et doit être recalculé.",
};

/**
 * @param {Refusal} refusal
 * @param {typeof import("./en.js").en.ruleWords} ruleWords
 */
export function refusal({ code = "", fault, arguments: facts = {} }, ruleWords) {
  if (!Object.hasOwn(mistakes, code)) return fault && faults[fault];
  if (code === "other_rules" && facts.differences) {
    // A rule that moulin lacks has no French name.
    if (!facts.rules) return undefined;
    const rules = facts.rules.split(" ");
    const values = Object.fromEntries(rules.map((rule) => rule.split("=")));
    /** @type {Record<string, string>} */
    const known = { ...ruleWords(values), board: "un autre plateau" };
    const words = rules.map((rule) => known[rule] ?? known[rule.split("=")[0]] ?? rule);
    facts = { ...facts, rules: [...new Set(words)].join(", ") };
  }
  const place = [
    facts.game && `partie ${facts.game}`,
    facts.line && `ligne ${facts.line}`,
    facts.number && `coup ${facts.number}`,
  ];
  const where = place.filter(Boolean).join(", ");
  return where ? `${mistakes[code](facts)} (${where}).` : `${mistakes[code](facts)}.`;
}
