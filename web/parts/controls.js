/** @import {Attributes, Child} from "../dom.js" */
/** @import {History} from "../model/history.js" */
/** @import {View} from "../view.js" */
import { h } from "../dom.js";
import { isTyping } from "../gestures.js";
import { t } from "../language.js";

/** Each has the name of its message. */
export const icons = {
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "M15 5l-8 7 8 7",
  forward: "M9 5l8 7-8 7",
  last: "M18 5v14M6 5l8 7-8 7",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  redo: "M15 4l5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h3",
  deleteMove: "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13",
  close: "M6 6l12 12M18 6L6 18",
  rules: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 11v6M12 7.5v.1",
  device: "M12 4v11M7.5 10.5L12 15l4.5-4.5M5 19.5h14",
  copyLink:
    "M10 14l4-4M11 6.5l2-2a4.6 4.6 0 0 1 6.5 6.5l-2 2M13 17.5l-2 2A4.6 4.6 0 0 1 4.5 13l2-2",
  switchTheme: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z",
};

/** The attributes of the button that most will want. */
export const primary = { class: "button primary" };

/**
 * The second click of a double click would act on whatever the first has put there.
 *
 * @param {(event: MouseEvent & {currentTarget: any}) => void} action
 */
export function onFirstClick(action) {
  return (/** @type {MouseEvent} */ event) => event.detail > 1 || action(event);
}

/**
 * @param {Child} label
 * @param {((event: any) => void) | false | undefined} action Without one it is disabled, but keeps the focus.
 * @param {Attributes} [attributes]
 */
export function button(label, action, attributes = {}) {
  const behaviour = { onclick: action && onFirstClick(action), "aria-disabled": !action };
  return h("button", { type: "button", class: "button", ...behaviour, ...attributes }, label);
}

/** @param {keyof typeof icons} name */
export function icon(name) {
  const look = { viewBox: "0 0 24 24", "aria-hidden": true };
  return h("svg.icon", look, h("path", { d: icons[name] }));
}

/**
 * Unlike a `button`, it acts on each of several quick clicks.
 *
 * @param {keyof typeof icons} name
 * @param {((event: MouseEvent) => void) | false} onclick
 * @param {Attributes} [attributes]
 */
export function iconButton(name, onclick, attributes = { "aria-disabled": !onclick }) {
  const look = { "aria-label": t[name], title: t[name] };
  return h("button.icon-button", { ...look, onclick, ...attributes }, icon(name));
}

/**
 * The buttons for undo and redo. Their keys work as long as they are drawn.
 *
 * @param {View} view
 * @param {History<any>} history
 */
export function undoButtons(view, history) {
  view.onKey("undo", (event) => {
    // On a keyboard with no Latin letters, the key's place tells.
    const key = /^[a-z]$/i.test(event.key) ? `Key${event.key.toUpperCase()}` : event.code;
    const ours = (event.ctrlKey || event.metaKey) && !event.altKey && /^Key[YZ]$/.test(key);
    if (!ours || isTyping(event)) return;
    event.preventDefault();
    if (key === "KeyY" || event.shiftKey) history.redo();
    else history.undo();
  });
  return [
    iconButton("undo", history.past.length > 0 && history.undo),
    iconButton("redo", history.future.length > 0 && history.redo),
  ];
}

/**
 * @param {string} label
 * @param {Attributes} attributes Of the field, which say what may be chosen.
 * @param {(files: File[]) => void} onFiles
 */
export function fileButton(label, attributes, onFiles) {
  /** @type {Attributes["onchange"]} */
  const onchange = ({ target }) => {
    onFiles([...target.files]);
    target.value = "";
  };
  return [
    button(label, ({ currentTarget }) => currentTarget.nextSibling.click()),
    h("input", { type: "file", hidden: true, onchange, ...attributes }),
  ];
}

/**
 * @param {string} label
 * @param {Child} control
 */
export function field(label, control) {
  return h("label.field.rows", h("span.note", label), control);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} onChange
 * @param {Attributes} [attributes]
 */
export function checkbox(label, checked, onChange, attributes = {}) {
  /** @type {Attributes} */
  const box = { type: "checkbox", checked, onchange: ({ target }) => onChange(target.checked) };
  return h("label.check.inline", h("input", { ...box, ...attributes }), label);
}

/**
 * @param {string[][]} options Each is a value and its label.
 * @param {string} value
 * @param {(value: string) => void} onChange
 * @param {Attributes} [attributes]
 */
export function menu(options, value, onChange, attributes = {}) {
  return h(
    "select",
    { value, onchange: ({ target }) => onChange(target.value), ...attributes },
    options.map(([value, label]) => h("option", { value }, label)),
  );
}

/**
 * Radio buttons in a row.
 *
 * @template {string | number} Value
 * @param {string} legend
 * @param {[value: Value, label: Child][]} options
 * @param {Value | null | undefined} chosen
 * @param {(value: Value) => void} onChange
 */
export function choice(legend, options, chosen, onChange) {
  const radios = options.map(([value, label]) => {
    const onchange = () => onChange(value);
    const radio = { type: "radio", name: legend, checked: value === chosen, onchange };
    return h("label", h("input", radio), h("span.button.inline", label));
  });
  return h("fieldset.choice", h("legend.note", legend), h("div", radios));
}

/**
 * A line of text that Enter sends.
 *
 * @param {() => void} onEnter
 * @param {Attributes} attributes
 */
export function textLine(onEnter, attributes) {
  const plain = { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  /** @type {Attributes["onkeydown"]} */
  const onkeydown = ({ key, target }) => {
    if (key === "Enter") onEnter();
    if (key === "Escape") target.blur();
  };
  return h("input", { ...plain, onkeydown, ...attributes });
}

/**
 * The attributes of a field whose text is kept among the drafts.
 *
 * @param {Record<string, string>} drafts
 * @param {string} name
 * @param {() => void} [onInput]
 * @returns {Attributes}
 */
export function drafted(drafts, name, onInput = undefined) {
  return {
    value: drafts[name] ?? "",
    oninput({ target }) {
      drafts[name] = target.value;
      onInput?.();
    },
  };
}

/** @param {Element} element Is scrolled into view, by as little as will do. */
export function reveal(element) {
  element.scrollIntoView({ block: "nearest" });
}
