// Every element is built here, and a string always becomes a text node: never markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/**
 * `style` is an object of properties, `onclick` and the like are listeners, and the rest are
 * attributes, which `false` and `undefined` leave out.
 *
 * @typedef {Record<string, any>} Attributes
 */

/**
 * Replaces the children.
 *
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  const present = children.flat().filter((child) => child === 0 || child);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : `${child}`)));
}

/**
 * Replaces the children, and keeps the keyboard's place among them, or else on the element.
 *
 * @param {HTMLElement} element
 * @param {...(Child | Child[])} children
 */
export function refill(element, ...children) {
  const controls = () => [...element.querySelectorAll("button")];
  const place = controls().findIndex((control) => control === document.activeElement);
  fill(element, ...children);
  if (place < 0) return;
  if (controls().length === 0) element.tabIndex = -1;
  (controls()[place] ?? controls()[0] ?? element).focus({ preventScroll: true });
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
function build(element, { style = {}, ...attributes }, children) {
  for (const [name, value] of Object.entries(style)) element.style.setProperty(name, value);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) {
      element.setAttribute(name, value === true ? "" : value);
    }
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Whether the keys of this event belong to a field for text.
 *
 * @param {Event} event
 */
export function inField({ target }) {
  return (
    target instanceof Element &&
    target.matches("input:not([type=checkbox], [type=radio]), textarea")
  );
}

/**
 * Whether the event comes from a field whose text has been changed. Space and undo are then its own.
 *
 * @param {Event} event
 */
export function isTyping({ target }) {
  const text =
    target instanceof HTMLTextAreaElement ||
    (target instanceof HTMLInputElement && target.type === "text");
  return text && target.value !== target.defaultValue;
}
