// Patches the page to match new HTML, keeping focus, half-typed text and open <details>.

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Control */

/** The attributes that the page sets, and a redraw leaves alone. */
const LOCAL = ["open", "aria-invalid", "aria-controls", "data-unsaved"];

/** @param {unknown} node @returns {node is Control} */
export function isControl(node) {
  return (
    node instanceof HTMLInputElement ||
    node instanceof HTMLTextAreaElement ||
    node instanceof HTMLSelectElement
  );
}

/** @param {Control} control @returns {control is HTMLInputElement & {type: "checkbox"}} */
export function isTick(control) {
  return control.type === "checkbox" || control.type === "radio";
}

/** What the HTML says that a control holds. @param {Control} control */
function drawnValue(control) {
  if (!(control instanceof HTMLSelectElement)) return control.defaultValue;
  const options = [...control.options];
  return (options.find((option) => option.defaultSelected) ?? options[0])?.value ?? "";
}

/** @param {Control} control */
export function isEdited(control) {
  return isTick(control)
    ? control.checked !== control.defaultChecked
    : control.value !== drawnValue(control);
}

/** @param {Control} control */
export function revert(control) {
  delete control.dataset.unsaved;
  if (!isEdited(control)) return;
  if (isTick(control)) control.checked = control.defaultChecked;
  else control.value = drawnValue(control);
}

/** What an element stands for, if more than its place. @param {Element} element @returns {string} */
export function identity(element) {
  const said = (/** @type {string} */ name) => element.getAttribute(name) ?? "";
  if (element.hasAttribute("data-key")) return said("data-key");
  if (element instanceof HTMLFormElement) return said("aria-label");
  if (element instanceof HTMLButtonElement) return said("data-command") + said("data-do");
  if (element instanceof HTMLLabelElement) {
    const control = element.querySelector("input, select, textarea");
    return control ? identity(control) : "";
  }
  if (!isControl(element)) return "";
  const sends = ["name", "data-command", "data-do", "data-args", "data-field"].map(said).join(" ");
  return isTick(element) ? `${sends} ${said("value")}` : sends;
}

/** @param {Node} node */
function keyOf(node) {
  return node instanceof Element ? `${node.nodeName} ${identity(node)}` : "";
}

/** @param {Element} old @param {Element} fresh */
function patchAttributes(old, fresh) {
  for (const name of [...old.getAttributeNames(), ...fresh.getAttributeNames()]) {
    const value = fresh.getAttribute(name);
    if (value === old.getAttribute(name) || LOCAL.includes(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
}

/** @param {Node} old @param {Node} fresh */
function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!(old instanceof Element && fresh instanceof Element)) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  const edited = isControl(old) && isEdited(old);
  const chosen = old instanceof HTMLSelectElement ? old.value : "";
  const outdated = old.getAttribute("data-epoch") !== fresh.getAttribute("data-epoch");
  patchAttributes(old, fresh);
  // A script, not the template, fills an element marked data-keep.
  if (!old.hasAttribute("data-keep")) morph(old, fresh);
  if (isControl(old) && !edited) revert(old);
  if (old instanceof HTMLSelectElement && edited) old.value = chosen;
  if (old instanceof HTMLSelectElement && old.selectedIndex < 0) old.value = drawnValue(old);
  if (old instanceof HTMLFormElement && outdated) old.reset();
}

/** Not `childNodes`, which makes a live list for the browser to keep up. @param {Node} node */
function childrenOf(node) {
  const children = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/**
 * Children are matched by what they stand for, and those that are alike in order.
 * @param {Node} old @param {Node} fresh
 */
export function morph(old, fresh) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const child of childrenOf(old)) {
    const key = keyOf(child);
    if (!spare.get(key)?.push(child)) spare.set(key, [child]);
  }
  const pairs = childrenOf(fresh).map((child) => ({ child, match: spare.get(keyOf(child))?.shift() }));
  for (const unmatched of spare.values()) for (const child of unmatched) child.remove();
  let next = old.firstChild;
  for (const { child, match } of pairs) {
    if (match) patch(match, child);
    if (next && match === next) next = next.nextSibling;
    // Text gives way rather than an element, since moving an element drops its focus.
    else if (match instanceof Element && next instanceof Text && next.nextSibling === match) {
      old.insertBefore(next, match.nextSibling);
    } else old.insertBefore(match ?? child, next);
  }
}
