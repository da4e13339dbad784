// What the API sends. openapi.json describes it in full.

/** @typedef {"white" | "black"} Color */
/** @typedef {"win" | "draw" | "loss"} Outcome */
/** @typedef {"beginner" | "easy" | "medium" | "hard" | "perfect"} Level */
/** @typedef {"time" | "resignation"} Forfeit */
/**
 * @typedef {"two_stones" | "mill" | "blocked" | "full_board" | "move_limit" | "repetition"
 *   | Forfeit} Cause
 */
/**
 * @typedef {"closes_mill" | "blocks_mill" | "opens_mill" | "threatens_mill" | "double_mill"
 *   | "double_threat" | "shuts_in" | "only_move"} Reason
 */

/**
 * @typedef {object} Board
 * @property {{name: string, file: number, rank: number}[]} points In reading order.
 * @property {string[][]} lines
 */

/**
 * @typedef {object} Database
 * @property {string} name
 * @property {string | null} variant
 * @property {{name: string, stones: number, move_limit: number | null,
 *   distance: "capture" | "end"}} rules
 * @property {Board} board
 * @property {string} start
 * @property {boolean} has_distances
 * @property {number} sectors
 * @property {number} solved_sectors
 */

/** @typedef {{cause: Cause, winner: Color | null, result: string}} Ending */

/**
 * @typedef {object} Game
 * @property {string} start
 * @property {string[]} moves
 * @property {string} position
 * @property {string | null} pending
 * @property {Color} to_move
 * @property {string[][]} mills
 * @property {string[]} legal_moves
 * @property {Ending | null} ending
 */

/**
 * @typedef {object} Evaluation
 * @property {Outcome} value
 * @property {number | null} distance
 * @property {{by: "move_limit" | "repetition"} | null} spoilt
 */

/** @typedef {Evaluation & {move: string, reasons: Reason[], traps?: number}} RatedMove */
/** @typedef {Evaluation & {moves: RatedMove[], line?: string[]}} Rating */

/**
 * @typedef {object} ReviewedMove
 * @property {string} move
 * @property {Outcome} before
 * @property {Outcome} after
 * @property {string[]} best
 */

/**
 * @typedef {object} GameRecord
 * @property {Record<string, string>} tags
 * @property {string} start
 * @property {string} comment
 * @property {{move: string, comment: string}[]} moves
 * @property {string | null} pending
 * @property {string} result
 */

/** @typedef {{position: string}} Puzzle */

/**
 * @typedef {object} Sector
 * @property {number} mover
 * @property {number} opponent
 * @property {number} hand_mover
 * @property {number} hand_opponent
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 * @property {number | null} longest_win
 * @property {number | null} longest_loss
 * @property {string | null} longest_win_position
 * @property {string | null} longest_loss_position
 * @property {number[]} win_histogram
 * @property {number[]} loss_histogram
 * @property {number} bytes
 */

export {};
