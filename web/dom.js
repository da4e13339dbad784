// The page is drawn from its state. `h` describes an element, and `redraw` changes in the document
// just what differs from the last description, so focus, scrolling and selections stay. A string
// always becomes a text node: never markup.

/** @typedef {{selector: string, attributes: Attributes, children: Children}} VNode */
/** @typedef {VNode | string | number | boolean | null | undefined | Children} Child */
/** @typedef {Child[]} Children */
/**
 * @typedef {{
 *   [Type in keyof HTMLElementEventMap as `on${Type}`]?:
 *     ((event: HTMLElementEventMap[Type] & {target: any, currentTarget: any}) => unknown) | false
 * }} Listeners The page is drawn again after each, but for those of a pointer that only moves.
 */
/**
 * @typedef {object} Settings
 * @property {string | number} [key] Tells the element from its siblings. By default its place does.
 * @property {boolean} [stale] Its content has yet to come. The last stays, dimmed and deaf.
 * @property {((element: any) => unknown) | false} [effect] Runs after each drawing.
 * @property {unknown} [when] The effect runs only if this is another than at the last drawing.
 * @property {Record<string, string | number>} [style]
 */
/** @typedef {Listeners & Settings & Record<string, unknown>} Attributes `false` leaves one out. */

/** The user changes these, so they are compared with the element and not with its description. */
const properties = ["defaultValue", "value", "checked"];
const notAttributes = new Set([...properties, "key", "stale", "effect", "when", "style"]);

/**
 * @param {string} selector A tag, and any classes that it always has: `div.card.stack`.
 * @param {Attributes | Child} [first]
 * @param {Children} children
 * @returns {VNode}
 */
export function h(selector, first, ...children) {
  const isChild = !(first instanceof Object) || Array.isArray(first) || "selector" in first;
  const given = /** @type {Attributes} */ (isChild ? {} : first);
  const classes = [...selector.split(".").slice(1), given.class].filter(Boolean).join(" ");
  const busy = "stale" in given && { "aria-busy": `${given.stale}`, "data-stale": given.stale };
  if (isChild) children.unshift(/** @type {Child} */ (first));
  return { selector, attributes: { ...given, ...busy, class: classes || false }, children };
}

/** @type {WeakMap<EventTarget, VNode>} */
const descriptions = new WeakMap();
/** @type {WeakMap<Element, Map<string, ChildNode>>} */
const childrenByPlace = new WeakMap();
/** @type {() => Children} */
let describePage = () => [];
let due = false;

/** @param {() => Children} describe Gives the body's children, from now on. */
export function showPage(describe) {
  describePage = describe;
  redraw();
}

/** Draws the page once the running script has ended, however often that asks. */
export function redraw() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    updateChildren(document.body, describePage());
  });
}

/**
 * Each child with the name of its place. An absent child keeps its place free, and a list has
 * places of its own, so neither shifts what follows it.
 *
 * @param {Children} children
 * @returns {Generator<[string, VNode | string]>}
 */
function* placed(children, path = "") {
  for (const [index, child] of children.entries()) {
    if (Array.isArray(child)) yield* placed(child, `${path}${index}.`);
    else if (child instanceof Object) {
      const { key } = child.attributes;
      yield [`${path}${key === undefined ? index : `=${key}`}<${child.selector}`, child];
    } else if (child || child === 0) yield [`${path}${index}"${child}`, `${child}`];
  }
}

/**
 * @param {HTMLElement} parent
 * @param {Children} children
 */
function updateChildren(parent, children) {
  const before = childrenByPlace.get(parent) ?? new Map();
  const after = new Map();
  for (const [place, child] of placed(children)) {
    if (typeof child === "string") after.set(place, before.get(place) ?? new Text(child));
    else {
      const [tag] = child.selector.split(".");
      const space = tag === "svg" ? "http://www.w3.org/2000/svg" : parent.namespaceURI;
      after.set(place, before.get(place) ?? document.createElementNS(space, tag));
      update(after.get(place), child);
    }
  }
  childrenByPlace.set(parent, after);
  const [old, nodes] = [[...before.values()], [...after.values()]];
  if (old.length !== nodes.length || nodes.some((node, at) => node !== old[at])) {
    arrange(parent, nodes);
  }
}

/**
 * @param {HTMLElement} parent
 * @param {ChildNode[]} nodes Those that are in their place are not touched.
 */
function arrange(parent, nodes) {
  const focused = document.activeElement;
  const kept = new Set(nodes);
  for (const node of [...parent.childNodes]) if (!kept.has(node)) node.remove();
  let next = null;
  for (const node of nodes.toReversed()) {
    if (!node.parentNode || node.nextSibling !== next) parent.insertBefore(node, next);
    next = node;
  }
  // The keyboard's place stays where its button was.
  if (focused?.isConnected || !focused?.matches("button") || parent.matches("body, main")) return;
  if (!parent.hasAttribute("tabindex")) {
    parent.tabIndex = -1;
    parent.addEventListener("blur", () => parent.removeAttribute("tabindex"), { once: true });
  }
  parent.focus({ preventScroll: true });
}

/**
 * @param {HTMLElement} element
 * @param {VNode} vnode
 */
function update(element, vnode) {
  const before = descriptions.get(element);
  if (before === vnode) return;
  descriptions.set(element, vnode);
  const [old, now] = [before?.attributes ?? {}, vnode.attributes];
  for (const name in { ...old, ...now }) {
    const value = now[name] ?? false;
    if (notAttributes.has(name) || value === (old[name] ?? false)) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), dispatch);
    else if (value === false) element.removeAttribute(name);
    else element.setAttribute(name, `${value}`);
  }
  for (const name in { ...old.style, ...now.style }) {
    element.style.setProperty(name, `${now.style?.[name] ?? ""}`);
  }
  if (!now.stale) updateChildren(element, vnode.children);
  for (const name of properties) {
    if (name in now && Reflect.get(element, name) !== now[name]) {
      Reflect.set(element, name, now[name]);
    }
  }
  const { effect } = now;
  const done = before && "when" in now && now.when === old.when;
  if (effect && !done) queueMicrotask(() => effect(element));
}

/** @param {Event} event */
function dispatch(event) {
  const element = /** @type {Element} */ (event.currentTarget);
  const listener = descriptions.get(element)?.attributes[`on${event.type}`];
  if (typeof listener !== "function" || element.closest("[data-stale]")) return;
  listener(event);
  if (!event.type.endsWith("move")) redraw();
}
