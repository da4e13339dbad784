/** @import {Ban} from "../types.js" */
import { fill, html } from "../dom.js";
import { t } from "../language.js";
import { colors } from "../notation.js";
import { field } from "../parts/controls.js";

/** For each side, a menu of the move that it may not play. */
export class BanMenus {
  #menus = colors.map(() => html("select"));
  /** @type {Ban[]} */
  #offered = [];
  element = html(
    "div",
    { class: "row" },
    colors.map((color, index) => field(t.banOf(color), this.#menus[index])),
  );

  /** @param {(bans: Ban[]) => void} onChange */
  constructor(onChange) {
    this.element.addEventListener("change", () => {
      const chosen = this.#menus.map(({ value }) => value);
      onChange(chosen.flatMap((name) => this.#offered.find(({ move }) => move === name) ?? []));
    });
  }

  /**
   * @param {Ban[]} bans
   * @param {Ban[]} possible The others to offer.
   */
  show(bans, possible) {
    const isStated = (/** @type {Ban} */ ban) => bans.some(({ move }) => move === ban.move);
    this.#offered = [
      ...bans.filter((ban) => !possible.some(({ move }) => move === ban.move)),
      ...possible,
    ];
    for (const [index, color] of colors.entries()) {
      const options = this.#offered
        .filter(({ side }) => side === color)
        .map((ban) => html("option", { value: ban.move, selected: isStated(ban) }, ban.move));
      fill(this.#menus[index], html("option", { value: "" }, t.noBan), options);
    }
  }
}
