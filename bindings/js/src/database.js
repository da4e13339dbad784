// The package's face: each method is one route of the HTTP API.

/** @import * as moulin from "./moulin.js" */
import { MoulinError } from "./errors.js";
import { Reader } from "./reader.js";
import { urlSource } from "./url_source.js";

/** @type {typeof moulin.open} */
export async function open(place, { fetch } = {}) {
  const reader = new Reader(fetch);
  const isUrl = typeof place === "string" || place instanceof URL;
  const [source] = await Promise.all([isUrl ? urlSource(place, { fetch }) : place, reader.load()]);

  /**
   * @param {string} route
   * @param {string} text
   * @param {{notation?: string, signal?: AbortSignal}} options
   */
  const send = async (route, text, { notation, signal = new AbortController().signal }) => {
    const query = notation ? [["notation", notation]] : [];
    const { status, reply } = await reader.answer([source], { route, query, text }, signal);
    if (status !== 200) throw new MoulinError(reply);
    return reply;
  };

  /** @type {moulin.Database["ask"]} */
  const ask = (route, { signal, ...parameters } = {}) =>
    send(route, JSON.stringify(parameters), { signal });

  /**
   * @param {string} route
   * @param {moulin.Game} game
   * @param {object} options
   */
  const askAbout = (route, game, options) => {
    if (typeof game === "string") return ask(route, { position: game, ...options });
    const moves = Array.isArray(game.moves) ? game.moves.join(" ") : game.moves;
    return ask(route, { ...game, moves, ...options });
  };

  // The list leaves out a database that cannot be opened, and any other route says why.
  const [about] = await ask("databases");
  if (!about) await ask("game");

  return {
    name: source.name,
    rules: about.rules,
    start: about.start,
    hasDistances: about.has_distances,
    ask,
    async value(position = about.start, options = {}) {
      const [result] = (await ask("batch", { positions: [position], ...options })).results;
      if (result.error) throw new MoulinError(result);
      return result;
    },
    values: async (positions, options = {}) =>
      (await ask("batch", { positions, ...options })).results,
    rate: (game = {}, options = {}) => askAbout("position", game, options),
    bestLine: async (game = {}, options = {}) =>
      (await askAbout("position", game, { ...options, line: true })).line,
    move: async (game = {}, options = {}) => (await askAbout("move", game, options)).move,
    chooseMove: (game = {}, options = {}) => askAbout("move", game, options),
    review: (game, options = {}) => askAbout("review", game, options),
    async canonical(game, options = {}) {
      const { canonical, problem } = await askAbout("setup", game, options);
      if (problem) throw new MoulinError(problem);
      return canonical;
    },
    readGames: (text, options = {}) => send("read", text, options),
    summarize: (text, options = {}) => send("summary", text, options),
    puzzlesFrom: (text, options = {}) => send("puzzles", text, options),
  };
}
