/** @import {Attributes, Child} from "../dom.js" */
import { html, svg } from "../dom.js";

const icons = {
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "M15 5l-8 7 8 7",
  forward: "M9 5l8 7-8 7",
  last: "M18 5v14M6 5l8 7-8 7",
  cut: "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  redo: "M15 4l5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h3",
  close: "M6 6l12 12M18 6L6 18",
  rules: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 11v6M12 7.5v.1",
  device: "M12 4v11M7.5 10.5L12 15l4.5-4.5M5 19.5h14",
  link: "M10 14l4-4M11 6.5l2-2a4.6 4.6 0 0 1 6.5 6.5l-2 2M13 17.5l-2 2A4.6 4.6 0 0 1 4.5 13l2-2",
  theme: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z",
};

/**
 * The second click of a double click would act on whatever the first has put there.
 *
 * @param {() => void} action
 */
export function onFirstClick(action) {
  return (/** @type {MouseEvent} */ event) => event.detail > 1 || action();
}

/**
 * @param {Child | Child[]} label
 * @param {() => void} action
 * @param {Attributes} [attributes]
 */
export function button(label, action, attributes = {}) {
  const onclick = onFirstClick(action);
  return html("button", { type: "button", class: "button", onclick, ...attributes }, label);
}

/** @param {keyof typeof icons} name */
export function icon(name) {
  const look = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", look, svg("path", { d: icons[name] }));
}

/**
 * Unlike a `button`, it acts on each of several quick clicks.
 *
 * @param {keyof typeof icons} name
 * @param {string} label
 * @param {(event: MouseEvent) => void} onclick
 */
export function iconButton(name, label, onclick) {
  const look = { type: "button", class: "icon-button", "aria-label": label, title: label };
  return html("button", { ...look, onclick }, icon(name));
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
 * @param {HTMLElement} element A `choice`, or what holds one.
 * @param {string} value
 */
export function setChoice(element, value) {
  for (const radio of element.querySelectorAll("input")) radio.checked = radio.value === value;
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
 * Keeps what a field holds among the drafts, where the next field of that name finds it.
 *
 * @template {HTMLInputElement | HTMLTextAreaElement} Input
 * @param {Input} input
 * @param {Record<string, string>} drafts
 * @param {string} name
 */
export function drafted(input, drafts, name) {
  input.value = drafts[name] ?? "";
  input.addEventListener("input", () => (drafts[name] = input.value));
  return input;
}
