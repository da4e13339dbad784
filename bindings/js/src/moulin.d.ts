// Perfect play for the mill games, from a database that `moulin solve` has made.
// Replies have the keys of the HTTP API.

import type { components } from "./replies.js";

/** Each object of the HTTP API, by its name in openapi.json. */
export type Replies = components["schemas"];

/** Opens a database at a URL, from a source, or in Node in a folder. */
export function open(place: string | URL | Source, options?: UrlOptions): Promise<Database>;

/** Every method rejects with a MoulinError, a ConnectionError, or the reason of its signal. */
export interface Database {
  readonly name: string;
  /** As in a board file. Under a handicap, `stones` lists White's and Black's. */
  readonly rules: Record<string, unknown>;
  /** The start position. */
  readonly start: string;
  /** False after `moulin repack --values-only`. */
  readonly hasDistances: boolean;

  /** For the side to move, by default in the start position. */
  value(position?: string, options?: Abortable): Promise<Value>;
  /** Of up to 10,000 positions, read together. A bad one does not spoil the rest. */
  values(positions: string[], options?: Abortable): Promise<(Value | Refusal)[]>;
  /** The position's value, and every legal move, best first. */
  rate(
    game?: Game,
    options?: SearchOptions & { traps?: boolean; line?: boolean; merge_symmetric?: boolean },
  ): Promise<Rating>;
  /** Best play by both sides: to the end of the game, or for 12 plies if it is drawn. */
  bestLine(game?: Game, options?: SearchOptions): Promise<string[]>;
  /** The move of a player of that level, by default `perfect`. */
  move(game?: Game, options?: SearchOptions & { level?: Level }): Promise<string>;
  /** The same move, and whether it is `exact`: proved to have the best outcome. */
  chooseMove(game?: Game, options?: SearchOptions & { level?: Level }): Promise<ChosenMove>;
  /** Judges every ply of one game. */
  review(
    game: Game,
    options?: Omit<SearchOptions, "seed"> & { notation?: Notation },
  ): Promise<Review>;
  /** The position that stands for all its symmetric images; null while a capture is owed. */
  canonical(game: Game, options?: Abortable): Promise<string | null>;
  /** The games in a file's text, with no lookup. */
  readGames(text: string, options?: Abortable & { notation?: Notation }): Promise<ReadGames>;
  /** Each player's mistakes in a file's text, as the route "summary" gives them. */
  summarize(text: string, options?: Abortable & { notation?: Notation }): Promise<Summary>;
  /** The puzzles that stood in those games, as the route "puzzles" gives them. */
  puzzlesFrom(text: string, options?: Abortable & { notation?: Notation }): Promise<Puzzles>;
  /** Any route of the HTTP API that takes parameters, such as "openings" or "puzzle". */
  ask(route: string, parameters?: Abortable & Record<string, unknown>): Promise<any>;
}

/** A position, a FEN, or a game's record; or moves from a position, by default the start. */
export type Game = string | { position?: string; moves?: string | string[] };

export type Level = "beginner" | "easy" | "medium" | "hard" | "perfect";
export type Notation = "openspiel" | "malom" | "codingame" | "mssa";

export interface Abortable {
  signal?: AbortSignal;
}

export interface SearchOptions extends Abortable {
  /** Shuffles the moves that are equally good. */
  seed?: number;
  /** Forced gains of up to so many plies are found; the default is 7, and 0 finds none. */
  horizon?: number;
  /** The most blocks of the database to read for each of forced gains, traps and a line. */
  blocks?: number;
}

export type Outcome = Replies["Value"];
export type Color = Replies["Color"];
export type Value = Replies["Evaluation"];
export type Evaluation = Pick<Rating, "value" | "distance" | "spoilt">;
export type Ban = Replies["Ban"];
export type RatedMove = Replies["RatedMove"];
export type Rating = Replies["Rating"];
export type ReviewedMove = Replies["ReviewedMove"];
export type Review = Replies["Review"];
export type ReadGame = Replies["ReadGame"];
export interface ReadGames {
  /** A game with a fault is a refusal, beside any plies before the fault. */
  games: Partial<Refusal & ReadGame>[];
  warnings: Replies["Warnings"];
}
export type ChosenMove = Replies["ChosenMove"];
export type Summary = Replies["Summary"];
export type Puzzles = Replies["RecordedPuzzles"];

// Errors

/** Its `code` may also be a HostFault. */
export type Refusal = Replies["Error"];
export type Fault = NonNullable<Refusal["fault"]>;
export type HostFault = "ranges_ignored" | "recompressed" | "error_page" | "replaced" | "no_cors";

export class MoulinError extends Error {
  constructor(refusal: Refusal);
  readonly refusal: Refusal;
  readonly fault?: Fault;
  readonly code?: string;
}

/** A source throws it if its host answers with other than the bytes that were asked for. */
export class HostError extends MoulinError {
  constructor(code: HostFault, url: URL, status?: number);
  readonly status?: number;
}

/** No answer came from the host, so another try may help. */
export class ConnectionError extends Error {}

// Sources

/** Where a database's bytes come from. It need not check them: the reader does. */
export interface Source {
  name: string;
  /** Names the database in errors. */
  location: string;
  /** Whether its reads are costly. `answerMessages` then limits the searches. */
  remote: boolean;
  /** Whether its host sends far more than each read asks for. The searches are then limited further. */
  lacksRanges?(): boolean;
  /** Changes when the bytes do. Null if that cannot be told. */
  version: string | null;
  /** Every file, with the length of its head if that is known. Null if `stat` must be asked. */
  files: Map<string, { size: number; head?: number }> | null;
  /** A file's length, or null if it is absent. */
  stat(file: string, signal: AbortSignal): Promise<number | null>;
  read(file: string, offset: number, length: number, signal: AbortSignal): Promise<Uint8Array>;
  /** Bytes of this file failed a checksum: drop any copies. It may reject with the cause. */
  forget(file: string): Promise<void>;
}

export type Fetch = (url: URL, options: RequestInit) => Promise<Response>;

export interface UrlOptions {
  /** Instead of the global one, as to add headers or a time-out. */
  fetch?: Fetch;
}

/** A database's folder on a host. Unless `moulin site` wrote it, the host must serve byte ranges. */
export function urlSource(url: string | URL, options?: UrlOptions): Promise<Source>;
/** The databases of a folder that `moulin site` wrote. It rejects only if none can be opened. */
export function siteSources(url: string | URL, options?: UrlOptions): Promise<Source[]>;
/** The files of one database, as `<input type="file" webkitdirectory>` gives them. */
export function blobSource(name: string, files: Iterable<File>): Source;

// In a worker

/** A route's parameters; or for "read", "summary" and "puzzles", a text or a file. */
export type Content = object | string | Blob;

/** With the status that the HTTP API would give. */
export interface Answer {
  status: number;
  reply: any;
}

/** Rejects only with a ConnectionError, or the reason of its signal. */
export type Send = (
  route: string,
  database: string | null,
  content: Content,
  signal?: AbortSignal,
) => Promise<Answer>;

/** Starts the worker on the first request, and again if it fails to load. */
export function connect(startWorker: () => Worker): Send;

/**
 * In the worker, answers what `connect` sends. It calls `list` for every request, with the name
 * that this asks for. A database stays open for as long as `list` returns the same object for it.
 */
export function answerMessages(
  port: EventTarget & { postMessage(message: unknown): void },
  list: (database: string | null) => Source[] | Promise<Source[]>,
  options?: UrlOptions,
): void;
