import { html } from "../dom.js";

/**
 * A move for a narrow column. Its line may break before each victim after the first.
 *
 * @param {string} text
 */
export function moveName(text) {
  const [step, first, ...later] = text.split(/(?=x\w)/);
  if (later.length === 0) return text;
  const victims = later.flatMap((victim) => [html("wbr"), html("span", {}, victim)]);
  return html("span", { class: "long-move" }, html("span", {}, step + first), victims);
}
