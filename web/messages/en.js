/** @import {Cause, Color, Gain, Refusal} from "../types.js" */

/** @typedef {(...facts: (string | number)[]) => string} Phrase A message with words or figures in it. */
/** @typedef {(color: Color, detail: string | number) => string} OfColor */
/**
 * @typedef {"stone" | "captureNow" | "mustCapture" | "banExplained" | "toMove" | "wins" | "hasWon"
 *   | "replied" | "handOf" | "banOf" | "giveMove"} AboutColor
 */
/** @typedef {(facts: Record<string, string>) => string} OfFacts */

/** @type {Record<string, string>} */
const colors = { white: "White", black: "Black" };

/** @type {Phrase} */
const plies = (count) => (count === 1 ? "1 ply" : `${count} plies`);

/** @type {Phrase} */
const some = (count, noun) => (count === 1 ? `a ${noun}` : `${count} ${noun}s`);

const gains = { stone: "a stone", game: "the game", stone_or_game: "a stone or the game" };

/** @param {Record<string, string>} rules */
const flying = ({ flying: allowed, fly_at: most }) => {
  if (allowed === "off") return "no flying";
  return most === "4" ? "flying with four stones or fewer" : "flying with three stones";
};

/**
 * Every other language has just these keys, which the type checker sees to. A function is a
 * phrase, unless it says otherwise.
 *
 * @satisfies {Record<string, string | Phrase | object> & Record<AboutColor, OfColor>}
 */
export const en = {
  ownName: "English",
  language: "Language",
  database: "Database",
  loading: "Opening the database…",
  switchTheme: "Switch between light and dark",
  copyLink: "Copy the link",
  linkCopied: "The link was copied.",
  copyByHand: "The browser does not let this page copy. The link is:",
  views: {
    explore: "Explore",
    play: "Play",
    puzzles: "Puzzles",
    editor: "Editor",
    statistics: "Statistics",
  },
  /** @type {Record<string, string>} */
  variants: {
    three: "Three men's morris",
    four: "Four men's morris",
    five: "Five men's morris",
    six: "Six men's morris",
    seven: "Seven men's morris",
    nine: "Nine men's morris",
    ten: "Ten men's morris",
    eleven: "Eleven men's morris",
    twelve: "Twelve men's morris",
    "morabaraba-gar": "Morabaraba (Generally Accepted Rules)",
    sesotho: "Sesotho morabaraba",
    lasker: "Lasker morris",
  },

  // The rules.
  rules: "Rules of this game",
  /** @type {(rules: Record<string, string>) => Record<string, string>} By `key=value` or by key. */
  ruleWords: (rules) => ({
    flying: flying(rules),
    fly_at: flying(rules),
    "slide_while_placing=off": "no sliding while placing",
    "first_mill_wins=off": "a mill takes a stone",
    "mill_capture=last-resort": "a stone in a mill is taken only as a last resort",
    "full_board=loss": "a full board loses",
    "distance=capture": "distances to a capture",
    "distance=end": "distances to the end",
    "endgame_limit=none": "no endgame limit",
  }),
  eachMillRule: "A move that closes several mills takes a stone for each, one after another.",
  shuttleRule:
    "A shuttle takes a stone out of one mill and closes another. On its side's next move, that stone may not go straight back to close a mill.",
  endgameRule: (limit) =>
    `Once all stones are placed and a side has three, the game is drawn after ${plies(limit)} with no capture, unless the move limit comes first.`,
  repetitionRule: "a position that stands for the third time is a draw",
  valuesAlone: "values only",

  // The board.
  colors,
  board: "Board",
  stone: (color) => `${color} stone`,
  emptyPoint: "empty",
  selected: "selected",
  canMoveHere: "can move here",
  canBeCaptured: "can be captured",
  turn: "to move",
  lookingAhead: "preview",
  endPreview: "Back to the position",
  captureNow: (color, count) => `take ${some(count, `${color} stone`)}`,
  inHand: (count) => `${count} in hand`,
  onBoard: (count) => (count === 1 ? "1 stone" : `${count} stones`),
  mustCapture: (color, count) => `${colors[color]} must take ${some(count, "stone")}`,
  howToCapture: "Click the stone to take, or your own to take the move back.",
  howToCaptureSeveral: "Click one stone for each mill, or your own to take the move back.",
  howToCaptureMore: "Click the next stone to take, or the cross to put the last one back.",
  banned: "Banned",
  isBanned: (move) => `${move} is banned`,
  banReason: "straight back between two mills",
  banExplained: (color, move) =>
    `${colors[color]} may not play ${move} next: that stone has just gone from one mill into another.`,
  quietCount: (count, limit) => `Plies with no capture: ${count}. A draw at ${limit}.`,
  typeMove: "Type a move",
  notYourMove: "No move can be played just now",
  positionChanged: "The position has changed. Press Enter to play this here.",
  noMoveInText: "This text holds no move",
  oneMoveOnly: "One move at a time: the reply is not yours to play",
  undo: "Undo",
  redo: "Redo",

  // Values.
  plies,
  outcomes: { win: "Win", draw: "Draw", loss: "Loss" },
  outcomeIn: (outcome, distance) => `${outcome} in ${distance}`,
  toMove: (color) => `${colors[color]} to move`,
  wins: (color) => `${colors[color]} wins`,
  hasWon: (color) => `${colors[color]} has won`,
  drawn: "The game is drawn",
  withBestPlay: "with best play",
  /** @type {Record<"capture" | "end", Phrase>} */
  distanceTo: {
    capture: (count) => `${plies(count)} to a capture or the end`,
    end: (count) => `${plies(count)} to the end`,
  },
  /** @type {(wins: boolean, gain: Gain, count: number) => string} */
  forced: (wins, gain, count) =>
    `${wins ? "wins" : "loses"} ${gains[gain]} ${count === 1 ? "at once" : `by force in ${plies(count)}`}`,
  fates: { win: "wins", draw: "only draws", loss: "loses" },
  slowLoss: "loses in the long run",
  spoilt: {
    move_limit: "drawn by the move limit",
    endgame_limit: "drawn by the endgame limit",
    repetition: "drawn by repetition",
  },
  drawOr: (outcome) => `Draw or ${outcome}`,
  unproved: "the search could not settle what repetition allows",
  /** @type {Record<Cause, (loser: Color) => string>} */
  causes: {
    two_stones: (color) => `${colors[color]} has two stones left`,
    mill: () => "The first mill wins",
    blocked: (color) => `${colors[color]} cannot move`,
    full_board: () => "The board is full",
    move_limit: () => "The move limit has passed with no capture",
    endgame_limit: () => "The endgame limit has passed with no capture",
    repetition: () => "The same position stands for the third time",
    time: (color) => `${colors[color]} ran out of time`,
    resignation: (color) => `${colors[color]} resigned`,
    illegal_move: (color) => `${colors[color]} played an illegal move`,
    engine_failure: (color) => `${colors[color]}'s engine failed`,
  },
  reasons: {
    closes_mill: "closes a mill",
    blocks_mill: "blocks a mill",
    opens_mill: "opens a mill",
    threatens_mill: "threatens a mill",
    double_mill: "sets up a double mill",
    double_threat: "threatens two mills",
    shuts_in: "shuts a stone in",
    only_move: "the only move that holds",
  },
  onlyWin: "the only move that wins",

  // The explorer.
  legalMoves: "Legal moves",
  move: "Move",
  value: "Value",
  meanings: "What the numbers mean",
  valueExplained: {
    capture:
      "A value is for the side that plays the move. Its number counts the plies (single moves) to the next capture or the end: “Win in 1” may only take a stone.",
    end: "A value is for the side that plays the move. Its number counts the plies (single moves) to the end of the game.",
  },
  valuesOnly:
    "A value is for the side that plays the move. This database does not say how far off a win is, so winning moves may go round in circles.",
  why: "Why",
  traps: "Traps",
  forcedExplained:
    "A value with no number may have a forced gain: the plies until the winner takes a stone or wins, against the best defence. The search looks 7 plies ahead.",
  trapsExplained:
    "Traps is the chance that the opponent goes wrong in the next few moves. Only the best moves get a figure, and a move with none may have traps too.",
  how: "How?",
  cutShort: "The search was cut short to save data.",
  lookDeeper: "Look deeper",
  bestLine: "Best line",
  showValues: "Values on the board",
  mergeSymmetric: "Merge symmetric moves",
  sameAs: (moves) => `the same as ${moves}`,
  game: "Game",
  movesPlayed: "Moves played",
  noMovesYet: "No moves yet.",
  howToExplore: "Play a move on the board, or paste a game anywhere on this page to review it.",
  first: "First position",
  back: "Back",
  forward: "Forward",
  last: "Last position",
  deleteMove: "Delete this move and what follows",
  deleted: (count) => `Deleted ${plies(count)}.`,
  replaced: (count) => (count === 1 ? "The game was replaced." : `${count} games were replaced.`),
  added: "The game that was here is kept in the menu of games.",
  bringBack: "Bring back",
  earlierMoves: "Earlier moves",
  laterMoves: "Later moves",
  graph: "Graph of the game's value",
  mistakes: "Mistakes",
  someMistakes: (shown, all) => `The nearest ${shown} of ${all} mistakes:`,
  noMistakes: "No move changed the value.",
  noMistakesAside: "In this side line, every move keeps the value.",
  winToDraw: "throws away the win",
  winToLoss: "turns a win into a loss",
  better: (moves) => `Better: ${moves}`,
  position: "Position",
  editPosition: "Edit",
  playFromHere: "Play from here",
  saveRecord: "Save record",
  paste: "Paste a game or a position",
  import: "Import",
  openFile: "Open files…",
  gamesFound: (count) => (count === 1 ? "1 game" : `${count} games`),
  moreFaults: (count) => `Further faults: ${count}`,
  notPlayed: "Part of the text was not played as moves",
  lettersLost:
    "Some letters of this file could not be read. To keep them, save it as UTF-8 and open it again.",
  buttonsAndKeys: "Buttons and keys",
  keyNames: { first: "Home", last: "End", deleteMove: "Delete" },
  keys: [
    ["Space", "Play the best move"],
    ["Tab", "Reach the board: the arrows then pick a point, Enter presses it and Esc lets go"],
    ["Esc", "While a mill waits, put its last victim back, or else take the move back"],
  ],

  // Play.
  levels: {
    beginner: "Beginner",
    easy: "Easy",
    medium: "Medium",
    hard: "Hard",
    perfect: "Perfect",
  },
  newGame: "New game",
  resume: "Back to the game in hand",
  setAside: "The game before this one was set aside.",
  earlierGames: "Games set aside",
  fromUsualStart: "Start from the empty board instead",
  opponent: "Opponent",
  person: "A person at this board",
  yourColor: "Your colour",
  random: "Random",
  firstMove: "First move",
  secondsPerMove: "Seconds per move",
  noLimit: "No limit",
  yourName: "Your name",
  opponentName: "Opponent's name",
  optional: "Optional",
  start: "Start",
  hint: "Hint",
  hintIs: (move) => `Try ${move}`,
  /** @type {(exact: boolean) => string} */
  searched: (exact) =>
    `The database lacks this position. By a search, this move ${exact ? "is" : "may not be"} the best.`,
  resign: "Resign",
  analyse: "Analyse",
  timeLeft: "Time left",
  howToMove: "Click a point, or drag a stone.",
  lastMove: (move) => `Last move: ${move}`,

  // The summary of a file.
  summary: "Summary",
  summingUp: "Going through the games…",
  summaryExplained: (games) =>
    `Games: ${games}. A mistake throws away a win or a draw. A chance is a turn at which one could be made, and is taken if none is.`,
  summaryColumns: [
    "Player",
    "Taken",
    "Chances",
    "Games",
    "Mistakes",
    "Placing",
    "Moving",
    "Flying",
  ],
  gameOf: (number, file) => (file ? `game ${number} of ${file}` : `game ${number}`),
  leftOut: (games) => `Left out, since they cannot be read: ${games}.`,
  countedInPart: (games) => `Counted only up to a fault: ${games}.`,
  mistakeAt: (game, move, player) => `${game}: ${move} by ${player}`,
  mistakesOf: (name, count) => `Mistakes of ${name}: ${count}`,
  /** @type {(shown: number, all: number) => string} */
  pitfalls: (shown, all) =>
    `Where most went wrong: ${shown < all ? `${shown} of ` : ""}${all} position${all > 1 ? "s" : ""}`,
  morePitfalls: (count) => `Show ${count} more`,
  noPitfalls: "No position led to a mistake",
  pitfall: (mistakes, first) =>
    mistakes === 1 ? `1 mistake, in ${first}` : `${mistakes} mistakes, the first in ${first}`,
  playedThere: (moves) => `Played: ${moves}.`,

  // Puzzles.
  forceCapture: (count) => `Win: force a capture or the end in ${plies(count)}`,
  keepWinFor: (count) => `Keep the win for ${plies(count)}; the last is the loser’s`,
  winIn: (count) => `Win in ${plies(count)}`,
  /** @type {(gain: Gain, count: number) => string} */
  forcedGoal: (gain, count) => `Win ${gains[gain]} by force in ${plies(count)}`,
  keepTheWin: "Keep the win",
  holdTheDraw: "Hold the draw",
  puzzleSource: "Take puzzles from",
  puzzleSources: { database: "The database", file: "The open games" },
  /** @type {(game: string, number: number, aside: boolean) => string} */
  moveOf: (game, number, aside) => `${game}, move ${number}${aside ? ", in a side line" : ""}`,
  puzzleOf: (number, count, place) => `Puzzle ${number} of ${count}: ${place}`,
  puzzleLength: "Length in plies",
  searching: "Looking for a puzzle…",
  findTheMove: "Only one move wins. Find it.",
  findTheDraw: "Only one move holds. Find it.",
  rightMove: (move) => `${move} is right`,
  wrongMove: (move) => `${move} does not win`,
  losingMove: (move) => `${move} loses`,
  tooSlow: (move) => `${move} wins too slowly`,
  tryAgain: "Try again.",
  replied: (solver, move) =>
    `${solver === "white" ? "Black" : "White"} replied ${move}. Keep going.`,
  moveIs: (move) => `The move is ${move}`,
  solution: (moves) => `The solution: ${moves}`,
  noPuzzles: "This database holds no puzzle.",
  noPuzzlesInFile: "The games in Explore hold no puzzle. Open a file there.",
  notAPuzzle: "Its position is no puzzle: it is not one move alone that wins or holds.",
  solved: "Solved",
  nextPuzzle: "Next puzzle",
  showMove: "Show the move",

  // The editor.
  tool: "Put on the board",
  erase: "Erase",
  sideToMove: "Side to move",
  handOf: (color) => `${colors[color]} in hand`,
  quietPlies: "Quiet plies",
  clearBoard: "Clear",
  startPosition: "Start position",
  swapColors: "Swap colours",
  phase: "Phase",
  phases: { placing: "Placing", moving: "Moving (none in hand)" },
  capturePending: "A mill has just closed: a stone must be taken",
  capturesOwed: "Stones to take for mills that have just closed",
  banOf: (color) => `Banned for ${colors[color]}`,
  noBan: "No move",
  stillToPlace: (white, black) =>
    `White still has ${white} to place, and Black ${black}. Choose “Moving” if all are placed.`,
  textRefused: "The text cannot be read as a position",
  keepBoard: "Keep the board as it is",
  setupReplaced: "The set-up was replaced.",
  keepFilling: "Go on placing stones",
  /** @type {Record<string, OfFacts>} Why a set-up cannot arise, by the server's code. */
  counts: {
    too_many_stones: ({ color, count, most }) =>
      `${colors[color]} has ${count} stones; the most is ${most}`,
    too_few_stones: ({ color, count, least }) =>
      `${colors[color]} needs at least ${least} stones, and has ${count}`,
    wrong_turn: ({ color }) => `It must be ${colors[color]}'s move`,
    uneven_hands: ({ white_placed: white, black_placed: black }) =>
      `By their hands White has placed ${white} and Black ${black}, but the sides place in turn`,
    too_many_captures: ({ color, count }) =>
      `${colors[color]} cannot have lost ${count} of its stones by now`,
    owes_without_mill: () => "The side to move has no mill that could take a stone",
    owes_out_of_turn: ({ color }) =>
      `With these counts ${colors[color]} cannot just have closed a mill`,
    owes_too_many: () => "No move of that side can have closed so many mills",
    owes_too_few: () => "That side's move has closed more mills than that",
    bad_ban: () => "A banned move must be one that would close a mill",
  },
  giveMove: (color) => `Give ${colors[color]} the move`,
  setHands: (white, black) => `Put ${white} in White's hand and ${black} in Black's`,
  allPlaced: "All stones are placed: empty both hands",
  setCaptures: (count) => (count ? `Stones to be taken: ${count}` : "No stone is to be taken"),
  liftBans: "Lift that ban",
  undoLastEdit: "Take back the last edit",

  // Statistics.
  counting: "Reading the sectors…",
  solvedSectors: "Sectors solved",
  positions: "Positions",
  classes: "Up to symmetry",
  totalsExplained:
    "“Positions” counts turned and mirrored boards apart, and includes boards that no game reaches. “Up to symmetry” counts each board once with all its images.",
  /** @type {(limit: number, endgame: boolean) => string} */
  cappedByLimit: (limit, endgame) =>
    `The ${endgame ? "endgame" : "move"} limit of ${plies(limit)} caps these lengths: a win that would take longer is a draw here.`,
  unreadableSectors: (names) => `Left out, since they cannot be read: sectors ${names}`,
  noSuchSector: (name) => `No solved sector is called “${name}”. A name is such as 4-3 or 2-2-7-7.`,
  onDisk: "On disk",
  sectors: "Sectors",
  stonesInHand: "Stones in hand",
  hands: (mover, opponent) => `${mover} and ${opponent} in hand`,
  noneInHand: "None in hand",
  against: (mover, opponent) => `${mover} against ${opponent}`,
  matrixExplained:
    "Rows count the stones of the side to move, and columns the opponent's. Each figure is the percentage of the commonest value: + win, = draw, − loss.",
  byDistance: {
    capture: "Positions by plies to a capture or the end",
    end: "Positions by plies to the end",
  },
  noDistancesInHand:
    "There is no histogram: while stones are being placed, this database says who wins but not how soon.",
  allDrawn: "There is no histogram, since every position is drawn.",
  noDistances: "There is no histogram, since this database holds no distances.",
  histogram: "Histogram of distances",
  logScale: (peak) => `Logarithmic scale. The tallest bar holds ${peak} positions.`,
  atDistance: (distance, wins, losses) => `At ${plies(distance)}: ${wins} won, ${losses} lost`,
  longestWins: "Longest wins",
  longestWin: (count) => `Longest win: ${plies(count)}`,
  longestLoss: (count) => `Longest loss: ${plies(count)}`,

  // A site, and what it keeps.
  device: "Offline and on this device",
  deviceExplained:
    "What the page has fetched is kept, up to 64 MB. To play with no network, keep a whole database.",
  keepOffline: "Keep offline",
  pauseDownload: "Pause",
  goOn: "Go on",
  removeCopy: "Remove",
  reallyRemove: (size) => `Remove these ${size} from the device?`,
  confirmRemoval: "Yes, remove",
  keepCopy: "No, keep",
  earlierCopy: (name) => `Earlier copy (${name})`,
  needsHttps: "A browser keeps a site for use with no network only at an https address.",
  notPromised:
    "The browser has not promised to keep this: it may delete it when space runs low, and Safari does after seven days without a visit. Installing the page as an app helps. On an iPhone or iPad, choose Share, then Add to Home Screen, and keep the database in that app.",
  keptSoFar: (kept, whole) => `${kept} of ${whole}`,
  downloadWaits: "waiting for the network",
  keptWhole: (size) => `Kept (${size}). It works with no network.`,
  keptWithoutPage: (size) =>
    `The database is here (${size}), but not yet the page itself. The browser keeps trying to fetch and store it.`,
  noRoom: (name, size) =>
    `There is no room on this device for ${name}, which needs ${size} more. Free some space, or remove another database.`,
  noStore:
    "The browser does not let this site keep data. Allow that, leave private browsing, or free some space.",
  downloadFailed: (name) => `The download of ${name} is held up`,
  copyOutdated: (name) =>
    `The site has replaced or withdrawn ${name}. Your copy of it stays until you remove it.`,
  install: "Install as an app",
  openFolder: "Open a database folder…",
  noDatabaseInFolder: "This folder holds no database. Choose one that has a manifest.json.",
  openFolderAgain: "Open the database's folder again",
  folderForgotten:
    "A browser lets the page read a folder only until it is reloaded. Your games are kept.",
  siteOutage:
    "The site does not answer, and this is not kept on the device. The page keeps trying; your work is kept and clocks stand still.",
  reload: "Reload",

  // Trouble.
  /** @type {Record<string, string>} */
  faults: {
    refused: "That cannot be used",
    no_database: "There is no database yet",
    not_solved: "This part of the game is not solved yet",
    no_distances: "This database holds no distances",
    damaged: "The database is damaged",
    other: "The database cannot be read",
  },
  /** @type {(refusal: Refusal) => string | undefined} The server's own words are English. */
  refusal: () => undefined,
  badLink: "The link cannot be followed to its end",
  badField: (name, value) => `Its field “${name}” cannot be “${value}”.`,
  outage:
    "The server does not answer. The page keeps trying; your work is kept and clocks stand still.",
  retryNow: "Try now",
  notKept: "The browser cannot keep this much through a reload. Save the record first.",
  close: "Close",
  noSuchDatabase: (name) => `There is no database “${name}”`,
  makeDatabase: "The explorer needs a solved game. This command makes one:",
  retry: "Try again",
  firstDatabase: "Open the first database",
};
