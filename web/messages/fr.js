import { colors, counted, counts, refusal } from "./fr_errors.js";

/** @type {Record<string, string>} */
const shades = { white: "blanc", black: "noir" };

const plies = counted("demi-coup");

const stonesOfSides = (white = "", black = "") =>
  black ? `${white} pions pour les Blancs et ${black} pour les Noirs` : `${white} pions par camp`;

const gains = { stone: "un pion", game: "la partie", stone_or_game: "un pion ou la partie" };

/** @param {Record<string, string>} rules */
const flying = ({ flying: allowed, fly_at: most }) => {
  if (allowed === "off") return "sans saut";
  return most === "4" ? "saut à quatre pions ou moins" : "saut à trois pions";
};

/** @type {typeof import("./en.js").en} */
export const fr = {
  ownName: "Français",
  language: "Langue",
  database: "Base de données",
  loading: "Ouverture de la base…",
  switchTheme: "Passer du thème clair au thème sombre",
  copyLink: "Copier le lien",
  linkCopied: "Le lien est copié.",
  copyByHand: "Le navigateur ne laisse pas cette page copier. Voici le lien\u00a0:",
  views: {
    explore: "Explorer",
    play: "Jouer",
    puzzles: "Problèmes",
    editor: "Éditeur",
    statistics: "Statistiques",
  },
  variants: {
    three: "Moulin à trois pions",
    four: "Moulin à quatre pions",
    five: "Moulin à cinq pions",
    six: "Moulin à six pions",
    seven: "Moulin à sept pions",
    nine: "Moulin à neuf pions",
    ten: "Moulin à dix pions",
    eleven: "Moulin à onze pions",
    twelve: "Moulin à douze pions",
    "morabaraba-gar": "Morabaraba (règles de la fédération)",
    sesotho: "Morabaraba du Lesotho",
    lasker: "Moulin de Lasker",
  },

  // The rules.
  rules: "Règles de ce jeu",
  ruleWords: (rules) => ({
    stones: stonesOfSides(...(rules.stones ?? "").split(":")),
    flying: flying(rules),
    fly_at: flying(rules),
    "fly_while_placing=on": "saut permis pendant la pose",
    "fly_while_placing=off": "saut seulement quand la main est vide",
    "slide_while_placing=on": "déplacement permis pendant la pose",
    "slide_while_placing=off": "pas de déplacement pendant la pose",
    "first_mill_wins=on": "le premier moulin l’emporte",
    "first_mill_wins=off": "un moulin prend un pion",
    "mill_capture=last-resort": "un pion d’un moulin n’est pris qu’en dernier recours",
    "mill_capture=never": "un pion d’un moulin n’est jamais pris",
    "mill_capture=always": "un pion d’un moulin peut toujours être pris",
    "full_board=loss": "un plateau plein perd",
    "full_board=draw": "un plateau plein fait nulle",
    "move_limit=none": "sans limite de coups",
    move_limit: `limite de ${plies(rules.move_limit)} sans prise`,
    "distance=capture": "distances jusqu’à une prise",
    "distance=end": "distances jusqu’à la fin",
    "captures=one": "une seule prise par coup",
    "captures=each-mill": "une prise par moulin",
    "shuttle=allowed": "va-et-vient permis",
    "shuttle=banned": "va-et-vient interdit",
    "endgame_limit=none": "sans limite en finale",
    endgame_limit: `limite de ${plies(rules.endgame_limit)} en finale`,
  }),
  eachMillRule:
    "Un coup qui ferme plusieurs moulins prend un pion pour chacun, l’un après l’autre.",
  shuttleRule:
    "Un pion qui quitte un moulin pour en fermer un autre ne peut pas, au coup suivant de son camp, revenir sur ses pas pour fermer un moulin.",
  endgameRule: (limit) =>
    `Quand tous les pions sont posés et qu’un camp n’en a que trois, la partie est nulle après ${plies(limit)} sans prise, sauf si la limite de coups est atteinte avant.`,
  repetitionRule: "une position qui se présente pour la troisième fois fait nulle",
  valuesAlone: "valeurs seules",

  // The board.
  colors,
  board: "Plateau",
  stone: (color) => `pion ${shades[color]}`,
  emptyPoint: "libre",
  selected: "sélectionné",
  canMoveHere: "destination possible",
  canBeCaptured: "peut être pris",
  turn: "au trait",
  lookingAhead: "aperçu",
  endPreview: "Revenir à la position",
  captureNow: (color, count) =>
    count === 1 ? `prenez un pion ${shades[color]}` : `prenez ${count} pions ${shades[color]}s`,
  inHand: (count) => `${count} en main`,
  onBoard: counted("pion"),
  mustCapture: (color, count) =>
    `Les ${colors[color]} doivent prendre ${count === 1 ? "un pion" : `${count} pions`}`,
  howToCapture: "Cliquez sur le pion à prendre, ou sur le vôtre pour reprendre le coup.",
  howToCaptureSeveral: "Cliquez sur un pion par moulin, ou sur le vôtre pour reprendre le coup.",
  howToCaptureMore: "Cliquez sur le pion suivant, ou sur la croix pour remettre le dernier.",
  banned: "Interdit",
  isBanned: (move) => `${move} est interdit`,
  banReason: "va-et-vient entre deux moulins",
  banExplained: (color, move) =>
    `Les ${colors[color]} ne peuvent pas jouer ${move} à leur prochain coup\u00a0: ce pion vient de passer d’un moulin à un autre.`,
  quietCount: (count, limit) => `Demi-coups sans prise\u00a0: ${count}. Nulle à ${limit}.`,
  typeMove: "Saisir un coup",
  notYourMove: "Aucun coup ne peut être joué pour l’instant",
  positionChanged: "La position a changé. Appuyez sur Entrée pour jouer ceci ici.",
  noMoveInText: "Ce texte ne contient aucun coup",
  oneMoveOnly: "Un coup à la fois\u00a0: la réponse ne vous appartient pas",
  undo: "Annuler",
  redo: "Rétablir",

  // Values.
  plies,
  outcomes: { win: "Gain", draw: "Nulle", loss: "Perte" },
  outcomeIn: (outcome, distance) => `${outcome} en ${distance}`,
  toMove: (color) => `Trait aux ${colors[color]}`,
  wins: (color) => `Les ${colors[color]} gagnent`,
  hasWon: (color) => `Les ${colors[color]} ont gagné`,
  drawn: "Partie nulle",
  withBestPlay: "avec un jeu parfait",
  distanceTo: {
    capture: (count) => `prise ou fin dans ${plies(count)}`,
    end: (count) => `fin dans ${plies(count)}`,
  },
  forced: (wins, gain, count) =>
    `${wins ? "gagne" : "perd"} ${gains[gain]} ${count === 1 ? "aussitôt" : `de force en ${plies(count)}`}`,
  fates: { win: "gagne", draw: "ne fait que nulle", loss: "perd" },
  slowLoss: "perd à la longue",
  spoilt: {
    move_limit: "nulle par la limite de coups",
    endgame_limit: "nulle par la limite en finale",
    repetition: "nulle par répétition",
  },
  drawOr: (outcome) => `Nulle ou ${outcome}`,
  unproved: "la recherche n’a pas pu établir ce que permet la répétition",
  causes: {
    two_stones: (color) => `Les ${colors[color]} n’ont plus que deux pions`,
    mill: () => "Le premier moulin l’emporte",
    blocked: (color) => `Les ${colors[color]} ne peuvent plus jouer`,
    full_board: () => "Le plateau est plein",
    move_limit: () => "La limite de coups sans prise est atteinte",
    endgame_limit: () => "La limite de coups en finale est atteinte",
    repetition: () => "La même position se présente pour la troisième fois",
    time: (color) => `Les ${colors[color]} ont dépassé le temps`,
    resignation: (color) => `Les ${colors[color]} ont abandonné`,
    illegal_move: (color) => `Les ${colors[color]} ont joué un coup illégal`,
    engine_failure: (color) => `Le moteur des ${colors[color]} est tombé en panne`,
  },
  reasons: {
    closes_mill: "ferme un moulin",
    blocks_mill: "bloque un moulin",
    opens_mill: "ouvre un moulin",
    threatens_mill: "menace un moulin",
    double_mill: "prépare un double moulin",
    double_threat: "menace deux moulins",
    shuts_in: "enferme un pion",
    only_move: "le seul coup qui tienne",
  },
  onlyWin: "le seul coup qui gagne",

  // The explorer.
  legalMoves: "Coups légaux",
  move: "Coup",
  value: "Valeur",
  meanings: "Ce que disent les nombres",
  valueExplained: {
    capture:
      "La valeur est celle du camp qui joue le coup. Son nombre compte les demi-coups jusqu’à la prochaine prise ou la fin\u00a0: «\u00a0Gain en 1\u00a0» peut ne prendre qu’un pion.",
    end: "La valeur est celle du camp qui joue le coup. Son nombre compte les demi-coups jusqu’à la fin de la partie.",
  },
  valuesOnly:
    "La valeur est celle du camp qui joue le coup. Cette base ne dit pas à quelle distance est le gain\u00a0: les coups gagnants peuvent tourner en rond.",
  why: "Pourquoi",
  traps: "Pièges",
  forcedExplained:
    "Une valeur sans nombre peut avoir un gain forcé\u00a0: les demi-coups jusqu’à ce que le gagnant prenne un pion ou l’emporte, contre la meilleure défense. La recherche porte sur 7 demi-coups.",
  trapsExplained:
    "«\u00a0Pièges\u00a0» est la probabilité que l’adversaire se trompe dans les prochains coups. Seuls les meilleurs coups ont un chiffre, et les autres peuvent aussi tendre des pièges.",
  how: "Suite",
  cutShort: "La recherche est abrégée pour ménager les données.",
  lookDeeper: "Approfondir",
  bestLine: "Meilleure suite",
  showValues: "Valeurs sur le plateau",
  mergeSymmetric: "Regrouper les coups symétriques",
  sameAs: (moves) => `comme ${moves}`,
  game: "Partie",
  movesPlayed: "Coups joués",
  noMovesYet: "Aucun coup pour l’instant.",
  howToExplore:
    "Jouez un coup sur le plateau, ou collez une partie sur cette page pour l’analyser.",
  first: "Première position",
  back: "Reculer",
  forward: "Avancer",
  last: "Dernière position",
  deleteMove: "Supprimer ce coup et la suite",
  deleted: (count) => `${plies(count)} supprimés.`,
  replaced: (count) =>
    count === 1 ? "La partie a été remplacée." : `${count} parties ont été remplacées.`,
  added: "La partie qui était ici reste dans le menu des parties.",
  bringBack: "Récupérer",
  earlierMoves: "Coups précédents",
  laterMoves: "Coups suivants",
  graph: "Graphique de la valeur de la partie",
  mistakes: "Erreurs",
  someMistakes: (shown, all) => `Les ${shown} erreurs les plus proches, sur ${all}\u00a0:`,
  noMistakes: "Aucun coup n’a changé la valeur.",
  noMistakesAside: "Dans cette variante, chaque coup garde la valeur.",
  winToDraw: "laisse échapper le gain",
  winToLoss: "change le gain en perte",
  better: (moves) => `Mieux\u00a0: ${moves}`,
  position: "Position",
  editPosition: "Modifier",
  playFromHere: "Jouer d’ici",
  saveRecord: "Enregistrer",
  paste: "Coller une partie ou une position",
  import: "Importer",
  openFile: "Ouvrir des fichiers…",
  gamesFound: counted("partie"),
  moreFaults: (count) => `Autres erreurs\u00a0: ${count}`,
  notPlayed: "Une partie du texte n’a pas été jouée",
  lettersLost:
    "Certaines lettres de ce fichier sont illisibles. Pour les garder, enregistrez-le en UTF-8 et rouvrez-le.",
  buttonsAndKeys: "Boutons et touches",
  keyNames: { first: "Début", last: "Fin", deleteMove: "Suppr" },
  keys: [
    ["Espace", "Jouer le meilleur coup"],
    ["Tab", "Aller au plateau, où les flèches désignent un point, Entrée valide et Échap annule"],
    ["Échap", "Quand un moulin attend, remettre le dernier pion pris, ou sinon reprendre le coup"],
  ],

  // Play.
  levels: {
    beginner: "Débutant",
    easy: "Facile",
    medium: "Moyen",
    hard: "Difficile",
    perfect: "Parfait",
  },
  newGame: "Nouvelle partie",
  resume: "Revenir à la partie en cours",
  setAside: "La partie précédente a été mise de côté.",
  earlierGames: "Parties mises de côté",
  fromUsualStart: "Partir plutôt du plateau vide",
  opponent: "Adversaire",
  person: "Une personne sur ce plateau",
  yourColor: "Votre couleur",
  random: "Au hasard",
  firstMove: "Premier coup",
  secondsPerMove: "Secondes par coup",
  noLimit: "Sans limite",
  yourName: "Votre nom",
  opponentName: "Nom de l’adversaire",
  optional: "Facultatif",
  start: "Commencer",
  hint: "Indice",
  hintIs: (move) => `Essayez ${move}`,
  searched: (exact) =>
    `La base n’a pas cette position. D’après une recherche, ce coup ${exact ? "est" : "n’est peut-être pas"} le meilleur.`,
  resign: "Abandonner",
  analyse: "Analyser",
  timeLeft: "Temps restant",
  howToMove: "Cliquez sur un point ou faites glisser un pion.",
  lastMove: (move) => `Dernier coup\u00a0: ${move}`,

  // The summary of a file.
  summary: "Bilan",
  summingUp: "Examen des parties…",
  summaryExplained: (games) =>
    `Parties\u00a0: ${games}. Une erreur laisse échapper un gain ou une nulle. Un choix est un tour où l’on pouvait en commettre une\u00a0; il est juste si on l’évite.`,
  summaryColumns: ["Joueur", "Justes", "Choix", "Parties", "Erreurs", "Pose", "Glissement", "Saut"],
  gameOf: (number, file) => (file ? `partie ${number} de ${file}` : `partie ${number}`),
  leftOut: (games) => `Illisibles, donc laissées de côté\u00a0: ${games}.`,
  countedInPart: (games) => `Comptées seulement jusqu’à une faute de notation\u00a0: ${games}.`,
  mistakeAt: (game, move, player) => `${game}\u00a0: ${move} (${player})`,
  mistakesOf: (name, count) => `Erreurs (${name})\u00a0: ${count}`,
  pitfalls: (shown, all) =>
    `Là où l’on s’est le plus trompé\u00a0: ${shown} position${shown > 1 ? "s" : ""}${shown < all ? ` sur ${all}` : ""}`,
  morePitfalls: (count) => `En afficher ${count} de plus`,
  noPitfalls: "Aucune position n’a causé d’erreur",
  pitfall: (mistakes, first) =>
    `${mistakes === 1 ? "1 erreur," : `${mistakes} erreurs, la première`} dans la ${first}`,
  playedThere: (moves) => `Joué\u00a0: ${moves}.`,

  // Puzzles.
  forceCapture: (count) => `Gagnez en forçant une prise ou la fin en ${plies(count)}`,
  keepWinFor: (count) =>
    `Gardez le gain pendant ${plies(count)}\u00a0; le dernier est celui du perdant`,
  winIn: (count) => `Gagnez en ${plies(count)}`,
  forcedGoal: (gain, count) => `Gagnez ${gains[gain]} de force en ${plies(count)}`,
  keepTheWin: "Gardez le gain",
  holdTheDraw: "Tenez la nulle",
  puzzleSource: "Origine des problèmes",
  puzzleSources: { database: "La base", file: "Les parties ouvertes" },
  moveOf: (game, number, aside) => `${game}, coup ${number}${aside ? ", dans une variante" : ""}`,
  puzzleOf: (number, count, place) => `Problème ${number} sur ${count}\u00a0: ${place}`,
  puzzleLength: "Longueur en demi-coups",
  searching: "Recherche d’un problème…",
  findTheMove: "Un seul coup gagne. Trouvez-le.",
  findTheDraw: "Un seul coup tient. Trouvez-le.",
  rightMove: (move) => `${move} est le bon coup`,
  wrongMove: (move) => `${move} ne gagne pas`,
  losingMove: (move) => `${move} perd`,
  tooSlow: (move) => `${move} gagne trop lentement`,
  tryAgain: "Réessayez.",
  replied: (solver, move) =>
    `Les ${solver === "white" ? "Noirs" : "Blancs"} ont répondu ${move}. Continuez.`,
  moveIs: (move) => `Le coup est ${move}`,
  solution: (moves) => `La solution\u00a0: ${moves}`,
  noPuzzles: "Cette base ne contient aucun problème.",
  noPuzzlesInFile:
    "Les parties de l’explorateur ne contiennent aucun problème. Ouvrez-y un fichier.",
  notAPuzzle: "Sa position n’est pas un problème\u00a0: il faut qu’un seul coup gagne ou tienne.",
  solved: "Résolu",
  nextPuzzle: "Problème suivant",
  showMove: "Montrer le coup",

  // The editor.
  tool: "Poser sur le plateau",
  erase: "Effacer",
  sideToMove: "Camp au trait",
  handOf: (color) => `${colors[color]} en main`,
  quietPlies: "Demi-coups sans prise",
  clearBoard: "Vider",
  startPosition: "Position initiale",
  swapColors: "Inverser les couleurs",
  phase: "Phase",
  phases: { placing: "Pose", moving: "Mouvement (rien en main)" },
  capturePending: "Un moulin vient de se fermer\u00a0: un pion est à prendre",
  capturesOwed: "Pions à prendre pour les moulins qui viennent de se fermer",
  banOf: (color) => `Interdit aux ${colors[color]}`,
  noBan: "Aucun coup",
  stillToPlace: (white, black) =>
    `Il en reste ${white} à poser aux Blancs et ${black} aux Noirs. Choisissez «\u00a0Mouvement\u00a0» si tous sont posés.`,
  textRefused: "Ce texte n’est pas une position lisible",
  keepBoard: "Garder le plateau tel quel",
  setupReplaced: "La position a été remplacée.",
  keepFilling: "Continuez à poser des pions",
  counts,
  giveMove: (color) => `Donner le trait aux ${colors[color]}`,
  setHands: (white, black) => `En mettre ${white} en main aux Blancs et ${black} aux Noirs`,
  allPlaced: "Tous les pions sont posés\u00a0: vider les deux mains",
  setCaptures: (count) =>
    count ? `Pions à prendre\u00a0: ${count}` : "Aucun pion n’est à prendre",
  liftBans: "Lever cette interdiction",
  undoLastEdit: "Reprendre la dernière modification",

  // Statistics.
  counting: "Lecture des secteurs…",
  solvedSectors: "Secteurs résolus",
  positions: "Positions",
  classes: "Aux symétries près",
  totalsExplained:
    "«\u00a0Positions\u00a0» compte à part les plateaux tournés ou réfléchis, y compris ceux qu’aucune partie n’atteint. «\u00a0Aux symétries près\u00a0» compte une seule fois un plateau et toutes ses images.",
  cappedByLimit: (limit, endgame) =>
    `La limite de ${plies(limit)}${endgame ? " en finale" : ""} plafonne ces longueurs\u00a0: un gain plus long compte ici pour une nulle.`,
  unreadableSectors: (names) => `Secteurs illisibles, laissés de côté\u00a0: ${names}`,
  noSuchSector: (name) =>
    `Aucun secteur résolu ne s’appelle «\u00a0${name}\u00a0». Un nom ressemble à 4-3 ou 2-2-7-7.`,
  onDisk: "Sur le disque",
  sectors: "Secteurs",
  stonesInHand: "Pions en main",
  hands: (mover, opponent) => `${mover} et ${opponent} en main`,
  noneInHand: "Aucun en main",
  against: (mover, opponent) => `${mover} contre ${opponent}`,
  matrixExplained:
    "Les lignes comptent les pions du camp au trait, les colonnes ceux de l’adversaire. Chaque nombre est le pourcentage de la valeur la plus fréquente\u00a0: + gain, = nulle, − perte.",
  byDistance: {
    capture: "Positions selon les demi-coups avant une prise ou la fin",
    end: "Positions selon les demi-coups avant la fin",
  },
  noDistancesInHand:
    "Pas d’histogramme\u00a0: pendant la pose, cette base dit qui gagne, mais pas en combien de coups.",
  allDrawn: "Pas d’histogramme, car toutes les positions sont nulles.",
  noDistances: "Pas d’histogramme, car cette base ne contient pas les distances.",
  histogram: "Histogramme des distances",
  logScale: (peak) => `Échelle logarithmique. La plus haute barre compte ${peak} positions.`,
  atDistance: (distance, wins, losses) =>
    `À ${plies(distance)}\u00a0: ${wins} gagnées, ${losses} perdues`,
  longestWins: "Les gains les plus longs",
  longestWin: (count) => `Gain le plus long\u00a0: ${plies(count)}`,
  longestLoss: (count) => `Perte la plus longue\u00a0: ${plies(count)}`,

  // A site, and what it keeps.
  device: "Hors ligne et sur cet appareil",
  deviceExplained:
    "Ce que la page a téléchargé est conservé, jusqu’à 64\u00a0Mo. Pour jouer sans réseau, gardez une base entière.",
  keepOffline: "Garder hors ligne",
  pauseDownload: "Suspendre",
  goOn: "Reprendre",
  removeCopy: "Retirer",
  reallyRemove: (size) => `Retirer ces ${size} de l’appareil\u00a0?`,
  confirmRemoval: "Oui, retirer",
  keepCopy: "Non, garder",
  earlierCopy: (name) => `Ancienne copie (${name})`,
  needsHttps: "Un navigateur ne garde un site hors ligne que si son adresse est en https.",
  notPromised:
    "Le navigateur n’a pas promis de conserver ceci\u00a0: il peut l’effacer si la place manque, et Safari le fait après sept jours sans visite. Installer l’application aide. Sur iPhone ou iPad, choisissez Partager, puis Sur l’écran d’accueil, et gardez la base dans cette application.",
  keptSoFar: (kept, whole) => `${kept} sur ${whole}`,
  downloadWaits: "en attente du réseau",
  keptWhole: (size) => `Conservée (${size}). Elle fonctionne sans réseau.`,
  keptWithoutPage: (size) =>
    `La base est là (${size}), mais pas encore la page elle-même. Le navigateur essaie toujours de la télécharger et de l’enregistrer.`,
  noRoom: (name, size) =>
    `La place manque sur cet appareil pour ${name}, qui demande encore ${size}. Libérez de l’espace, ou retirez une autre base.`,
  noStore:
    "Le navigateur ne laisse pas ce site conserver de données. Autorisez-le, quittez la navigation privée ou libérez de l’espace.",
  downloadFailed: (name) => `Le téléchargement de ${name} est bloqué`,
  copyOutdated: (name) =>
    `Le site a remplacé ou retiré ${name}. Votre copie reste là tant que vous ne la retirez pas.`,
  install: "Installer l’application",
  openFolder: "Ouvrir le dossier d’une base…",
  noDatabaseInFolder:
    "Ce dossier ne contient pas de base. Choisissez-en un qui a un manifest.json.",
  openFolderAgain: "Rouvrez le dossier de la base",
  folderForgotten:
    "Un navigateur ne laisse la page lire un dossier que jusqu’à son rechargement. Vos parties sont conservées.",
  siteOutage:
    "Le site ne répond pas, et ceci n’est pas conservé sur l’appareil. La page réessaie\u00a0; votre travail est conservé et les pendules sont arrêtées.",
  reload: "Recharger",

  // Trouble.
  faults: {
    refused: "Impossible d’utiliser ceci",
    no_database: "Il n’y a pas encore de base de données",
    not_solved: "Cette partie du jeu n’est pas encore résolue",
    no_distances: "Cette base ne contient pas les distances",
    damaged: "La base de données est endommagée",
    other: "La base de données est illisible",
  },
  refusal: (given) => refusal(given, fr.ruleWords),
  badLink: "Le lien ne peut pas être suivi jusqu’au bout",
  badField: (name, value) =>
    `Son champ «\u00a0${name}\u00a0» ne peut pas valoir «\u00a0${value}\u00a0».`,
  outage:
    "Le serveur ne répond pas. La page réessaie\u00a0; votre travail est conservé et les pendules sont arrêtées.",
  retryNow: "Essayer maintenant",
  notKept:
    "Le navigateur ne peut pas garder tout cela si la page est rechargée. Enregistrez d’abord la partie.",
  close: "Fermer",
  noSuchDatabase: (name) => `Aucune base ne s’appelle «\u00a0${name}\u00a0»`,
  makeDatabase: "L’explorateur a besoin d’un jeu résolu. Cette commande en calcule un\u00a0:",
  retry: "Réessayer",
  firstDatabase: "Ouvrir la première base",
};
