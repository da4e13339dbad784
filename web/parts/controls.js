/** @import {ApiError} from "../api.js" */
/** @import {Attributes, Child} from "../dom.js" */
import { html, svg } from "../dom.js";
import { t } from "../language.js";

const icons = {
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "M15 5l-8 7 8 7",
  forward: "M9 5l8 7-8 7",
  last: "M18 5v14M6 5l8 7-8 7",
  cut: "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13",
  theme: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z",
};

/**
 * @param {Child | Child[]} label
 * @param {() => void} onclick
 * @param {Attributes} [attributes]
 */
export function button(label, onclick, attributes = {}) {
  return html("button", { type: "button", class: "button", onclick, ...attributes }, label);
}

/**
 * @param {keyof typeof icons} icon
 * @param {string} label
 * @param {() => void} onclick
 */
export function iconButton(icon, label, onclick) {
  const picture = svg(
    "svg",
    { viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: icons[icon] }),
  );
  return button(picture, onclick, { class: "icon-button", "aria-label": label, title: label });
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return html("label", { class: "field" }, html("span", {}, label), control);
}

/**
 * @param {[value: string, label: string][]} options
 * @param {string} chosen
 * @param {(value: string) => void} onChange
 * @param {Attributes} [attributes]
 */
export function menu(options, chosen, onChange, attributes = {}) {
  const select = html(
    "select",
    attributes,
    options.map(([value, label]) => html("option", { value, selected: value === chosen }, label)),
  );
  select.addEventListener("change", () => onChange(select.value));
  return select;
}

/**
 * Radio buttons in a row.
 *
 * @template {string} Value
 * @param {string} legend
 * @param {[value: Value, label: Child | Child[]][]} options
 * @param {Value} chosen
 * @param {(value: Value) => void} onChange
 */
export function choice(legend, options, chosen, onChange) {
  const radios = options.map(([value, label]) => {
    const onchange = () => onChange(value);
    const radio = { type: "radio", name: legend, value, checked: value === chosen, onchange };
    return html("label", {}, html("input", radio), html("span", {}, label));
  });
  return html("fieldset", { class: "choice" }, html("legend", {}, legend), html("div", {}, radios));
}

/**
 * A line of text that Enter sends.
 *
 * @param {Attributes} attributes
 * @param {(text: string) => void} onEnter
 */
export function textLine(attributes, onEnter) {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const input = html("input", { type: "text", ...plain, ...attributes });
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter") onEnter(input.value);
    if (event.key === "Escape") input.blur();
  });
  return input;
}

/**
 * A heading in the reader's language, then the server's own words.
 *
 * @param {ApiError} error
 */
export function problem({ fault, message, command }) {
  return html(
    "div",
    { class: "problem", role: "alert" },
    html("strong", {}, t.faults[fault ?? "refused"] ?? t.faults.other),
    message && html("span", { lang: "en" }, message),
    command && html("code", {}, command),
  );
}
