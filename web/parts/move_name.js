import { h } from "../dom.js";

/**
 * A move for a narrow column. Its line may break before each victim after the first.
 *
 * @param {string} text
 */
export function moveName(text) {
  const [step, first, ...later] = text.split(/(?=x\w)/);
  if (later.length === 0) return text;
  const victims = later.flatMap((victim) => [h("wbr"), h("span", victim)]);
  return h("span.long-move", h("span", step + first), victims);
}
