/** @import {Cause, Color, Outcome} from "../types.js" */

/** @typedef {(color: Color) => string} OfColor */
/** @typedef {(count: number) => string} OfCount */
/** @typedef {(text: string) => string} OfText */

const colors = { white: "White", black: "Black" };

/** @type {OfCount} */
const plies = (count) => (count === 1 ? "1 ply" : `${count} plies`);

/** Every other language has just these keys, which the type checker sees to. */
export const en = {
  ownName: "English",
  language: "Language",
  database: "Database",
  switchTheme: "Switch between light and dark",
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
    lasker: "Lasker morris",
  },

  // The board.
  colors,
  board: "Board",
  /** @type {OfColor} */
  stone: (color) => `${color} stone`,
  emptyPoint: "empty",
  selected: "selected",
  canMoveHere: "can move here",
  canBeCaptured: "can be captured",
  turn: "to move",
  /** @type {OfColor} */
  captureNow: (color) => `take a ${color} stone`,
  /** @type {OfCount} */
  inHand: (count) => `${count} in hand`,
  /** @type {OfCount} */
  onBoard: (count) => (count === 1 ? "1 stone" : `${count} stones`),
  typeMove: "Type a move",

  // Values.
  plies,
  outcomes: { win: "Win", draw: "Draw", loss: "Loss" },
  /** @type {(outcome: string, distance: number) => string} */
  outcomeIn: (outcome, distance) => `${outcome} in ${distance}`,
  /** @type {OfColor} */
  toMove: (color) => `${colors[color]} to move`,
  /** @type {OfColor} */
  wins: (color) => `${colors[color]} wins`,
  /** @type {OfColor} */
  hasWon: (color) => `${colors[color]} has won`,
  drawn: "The game is drawn",
  withBestPlay: "with best play",
  /** @type {Record<"capture" | "end", OfCount>} */
  distanceTo: {
    capture: (count) => `${plies(count)} to a capture or the end`,
    end: (count) => `${plies(count)} to the end`,
  },
  spoilt: { move_limit: "drawn by the move limit", repetition: "drawn by repetition" },
  /** @type {Record<Cause, OfColor>} Each is given the loser. */
  causes: {
    two_stones: (color) => `${colors[color]} has two stones left`,
    mill: () => "The first mill wins",
    blocked: (color) => `${colors[color]} cannot move`,
    full_board: () => "The board is full",
    move_limit: () => "The move limit has passed with no capture",
    repetition: () => "The same position stands for the third time",
    time: (color) => `${colors[color]} ran out of time`,
    resignation: (color) => `${colors[color]} resigned`,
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

  // The explorer.
  legalMoves: "Legal moves",
  move: "Move",
  value: "Value",
  valueExplained: {
    capture: "For the side that plays the move, in plies to the next capture or the end",
    end: "For the side that plays the move, in plies to the end of the game",
  },
  why: "Why",
  traps: "Traps",
  trapsExplained: "The chance that the opponent goes wrong in the next few moves",
  bestLine: "Best line",
  showValues: "Values on the board",
  game: "Game",
  movesPlayed: "Moves played",
  noMovesYet: "No moves yet.",
  howToExplore: "Play a move on the board, or paste a game anywhere on this page to review it.",
  first: "First position",
  back: "Back",
  forward: "Forward",
  last: "Last position",
  deleteMove: "Delete this move and what follows",
  graph: "Graph of the game's value",
  mistakes: "Mistakes",
  noMistakes: "No move changed the value.",
  /** @type {(before: Outcome, after: Outcome) => string} */
  mistake: (before, after) => {
    if (after === "draw") return "throws away the win";
    return before === "win" ? "turns a win into a loss" : "loses";
  },
  /** @type {OfText} */
  better: (moves) => `Better: ${moves}`,
  position: "Position",
  editPosition: "Edit",
  playFromHere: "Play from here",
  saveRecord: "Save record",
  paste: "Paste a game or a position",
  pasteExample: "1. d6 f4 2. b4 g4 …",
  import: "Import",
  openFile: "Open a file…",
  /** @type {OfCount} */
  gamesFound: (count) => `${count} games`,
  keyboard: "Keyboard",
  keys: [
    ["← →", "Back and forward"],
    ["Home, End", "First and last position"],
    ["Space", "Play the best move"],
    ["Delete", "Delete this move and what follows"],
    ["Tab", "Reach the board: the arrows then pick a point, Enter presses it and Esc lets go"],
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
  /** @type {OfText} */
  hintIs: (move) => `Try ${move}`,
  undo: "Undo",
  resign: "Resign",
  analyse: "Analyse",
  timeLeft: "Time left",
  howToMove: "Click a point, or drag a stone.",
  /** @type {OfText} */
  lastMove: (move) => `Last move: ${move}`,

  // Puzzles.
  /** @type {Record<"capture" | "end", OfCount>} */
  puzzleGoal: {
    capture: (count) => `Win: force a capture or the end in ${plies(count)}`,
    end: (count) => `Win in ${plies(count)}`,
  },
  puzzleLength: "Length in plies",
  searching: "Looking for a puzzle…",
  findTheMove: "Only one move wins. Find it.",
  /** @type {OfText} */
  rightMove: (move) => `${move} is right`,
  /** @type {OfText} */
  wrongMove: (move) => `${move} does not win`,
  /** @type {OfText} */
  tooSlow: (move) => `${move} wins too slowly`,
  tryAgain: "Try again.",
  keepGoing: "Keep going.",
  solved: "Solved",
  nextPuzzle: "Next puzzle",
  showMove: "Show the move",

  // The editor.
  tool: "Put on the board",
  erase: "Erase",
  sideToMove: "Side to move",
  /** @type {OfColor} */
  handOf: (color) => `${colors[color]} in hand`,
  quietPlies: "Quiet plies",
  clearBoard: "Clear",
  startPosition: "Start position",
  swapColors: "Swap colours",

  // Statistics.
  solvedSectors: "Sectors solved",
  positions: "Positions",
  onDisk: "On disk",
  sectors: "Sectors",
  stonesInHand: "Stones in hand",
  /** @type {(mover: number, opponent: number) => string} */
  hands: (mover, opponent) =>
    mover + opponent === 0 ? "None in hand" : `${mover} and ${opponent} in hand`,
  /** @type {(mover: number, opponent: number) => string} */
  against: (mover, opponent) => `${mover} against ${opponent}`,
  matrixExplained:
    "Rows count the stones of the side to move, and columns the opponent's. Each figure is the percentage of the commonest value: + win, = draw, − loss.",
  byDistance: {
    capture: "Positions by plies to a capture or the end",
    end: "Positions by plies to the end",
  },
  histogram: "Histogram of distances",
  /** @type {OfText} */
  logScale: (peak) => `Logarithmic scale. The tallest bar holds ${peak} positions.`,
  longestWins: "Longest wins",
  /** @type {OfCount} */
  longestWin: (count) => `Longest win: ${plies(count)}`,
  /** @type {OfCount} */
  longestLoss: (count) => `Longest loss: ${plies(count)}`,

  // Trouble.
  /** @type {Record<string, string>} */
  faults: {
    refused: "That cannot be used",
    unreachable: "The server does not answer. Is moulin serve still running?",
    no_database: "There is no database yet",
    not_solved: "This part of the game is not solved yet",
    no_distances: "This database holds no distances",
    damaged: "The database is damaged",
    other: "The database cannot be read",
  },
  makeDatabase: "The explorer needs a solved game. This command makes one:",
  makeSmallDatabase: "The standard game takes a while. A small one is ready in seconds:",
  retry: "Try again",
  firstDatabase: "Open the first database",
};
