// The page's names for what the API sends. `npm run types` generates those from openapi.json.

/** @import {Replies} from "../bindings/js/src/moulin.js" */

/** @typedef {"explore" | "play" | "puzzles" | "editor" | "statistics"} ViewName */
/** @typedef {Replies["Color"]} Color */
/** @typedef {Replies["Value"]} Outcome */
/** @typedef {NonNullable<Replies["Forfeit"]>} Forfeit */
/** @typedef {NonNullable<Replies["Gain"]>} Gain */
/** @typedef {NonNullable<Replies["Cause"]> | Forfeit | "endgame_limit"} Cause */
/** @typedef {Replies["Error"]} Refusal */
/** @typedef {Replies["Database"]} Database */
/** @typedef {Replies["State"]} State */
/** @typedef {Replies["Ban"]} Ban */
/** @typedef {Replies["MoveParts"]} Move */
/** @typedef {Replies["Begun"]} Begun */
/** @typedef {Replies["PlyNumber"]} PlyNumber */
/** @typedef {Replies["Game"]} Game */
/** @typedef {Replies["Setup"]} SetupReport */
/** @typedef {Replies["SetupState"] & {text?: string}} Setup Its text comes with the next report. */
/** @typedef {Replies["Rating"]} Rating */
/** @typedef {Replies["RatedMove"]} RatedMove */
/** @typedef {Pick<Rating, "value" | "distance" | "forced" | "gain" | "spoilt">} Evaluation */
/** @typedef {Replies["Line"]} Line */
/** @typedef {Replies["ReviewedMove"]} ReviewedMove */
/** @typedef {Required<Replies["Summary"]>} Summary As it is with `mistakes`. */
/** @typedef {Required<Replies["Variation"]>} RecordLine */
/** @typedef {Replies["ReadGame"]} GameRecord */
/** @typedef {Routes["stats"]["sectors"][number]} Sector */
/** @typedef {Replies["SectorName"]} SectorName */

/**
 * @typedef {object} Routes
 * @property {Database[]} databases
 * @property {Game} game
 * @property {SetupReport} setup
 * @property {Rating} position
 * @property {Line} line
 * @property {Replies["ChosenMove"]} move
 * @property {Replies["Review"]} review
 * @property {Pick<Replies["ReadGames"], "games"> & {warnings: Refusal[]}} read As it is with `codes`.
 * @property {Summary} summary
 * @property {{record: string}} record
 * @property {Replies["Puzzle"]} puzzle
 * @property {Replies["RecordedPuzzles"]} puzzles
 * @property {Replies["PuzzleLengths"]} puzzle_lengths
 * @property {Replies["Statistics"]} stats
 */

// What the page of a site and its worker tell each other, beside requests and their answers.

/**
 * @typedef {object} CopyReport How much of one version of a database the device keeps.
 * @property {string} version
 * @property {string} name
 * @property {number} whole In bytes.
 * @property {number} kept
 * @property {boolean} checked Whether all that is kept has passed its checksums.
 * @property {boolean} outdated Whether the site no longer offers this version.
 * @property {"idle" | "running" | "waiting"} state Of its download.
 * @property {Refusal} [refusal] Why that has stopped, or waits.
 */

/**
 * @typedef {object} SiteReport
 * @property {"site"} report
 * @property {string} [page] The page's folder, if the last request for the index brought it.
 * @property {string} usable Changes with the databases that can be opened.
 * @property {CopyReport[]} copies
 */

/**
 * @typedef {{order: "keep" | "pause" | "remove", version: string} | {order: "refresh"}
 *   | {order: "recount"} | {order: "open", name: string, files: File[]}} Order
 */
/** @typedef {{report: "progress"} | SiteReport} Report */

export {};
