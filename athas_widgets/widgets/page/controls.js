// Reading what a control or form holds, and showing a refusal beside the control at fault.

import { isControl, isEdited, isTick } from "./morph.js";

/** @typedef {import("./morph.js").Control} Control */

/** "water.#3" names args.water["#3"]. @param {Record<string, any>} args @param {string} name */
function slot(args, name) {
  const [first, second] = name.split(".");
  return second ? { holder: (args[first] ??= {}), key: second } : { holder: args, key: first };
}

/** Blank fields are left out. Ticks that have a value make a list. @param {HTMLFormElement} form */
export function formArgs(form) {
  /** @type {Record<string, any>} */
  const args = {};
  for (const control of form.querySelectorAll("[name]")) {
    if (!isControl(control) || control.disabled) continue;
    const listed = control.type === "checkbox" && control.hasAttribute("value");
    const plainTick = control.type === "checkbox" && !listed;
    if (!plainTick && (!control.value.trim() || (isTick(control) && !control.checked))) continue;
    const { holder, key } = slot(args, control.name);
    if (listed) (holder[key] ??= []).push(control.value);
    else holder[key] = plainTick && isTick(control) ? control.checked : control.value;
  }
  return args;
}

/** A control with data-field sends itself when it changes. Blank means none. @param {Control} control */
export function ownArgs(control) {
  /** @type {Record<string, any>} */
  const args = {};
  const { holder, key } = slot(args, control.dataset.field ?? "");
  holder[key] = isTick(control) ? control.checked : control.value.trim() || null;
  return args;
}

/** @param {HTMLElement} trigger @returns {Record<string, any>} */
export function fixedArgs(trigger) {
  const day = "daily" in trigger.dataset && trigger.closest("[data-epoch]")?.getAttribute("data-epoch");
  return { ...JSON.parse(trigger.dataset.args ?? "{}"), ...(day && { day }) };
}

/** A button's arguments win over its form's, member by member. @param {Record<string, any>} typed @param {Record<string, any>} fixed */
export function overlaid(typed, fixed) {
  const byMember = Object.keys(fixed).filter((name) => fixed[name]?.constructor === Object);
  const merged = byMember.map((name) => [name, { ...typed[name], ...fixed[name] }]);
  return { ...typed, ...fixed, ...Object.fromEntries(merged) };
}

/**
 * Enter in a box presses its form's first button, which is a guess if the form has several commands.
 * @param {HTMLFormElement} form @returns {string} What to say instead, if so.
 */
export function whichButton(form) {
  const buttons = [...form.querySelectorAll("button")].filter((button) => button.type === "submit" && button.dataset.command);
  const names = buttons.map((button) => `“${button.innerText.trim()}”`);
  return names.length > 1 ? `Press ${new Intl.ListFormat("en", { type: "disjunction" }).format(names)}.` : "";
}

/**
 * What a press uses up. A list that says what to act on keeps its choice, or the next press would act on another.
 * @param {HTMLFormElement} form
 */
export function usedUp(form) {
  const controls = [...form.querySelectorAll("[name]:is(:not(select), [data-afresh] *):not([data-stay] *)")];
  return controls.filter(isControl).filter(isEdited);
}

/** @param {HTMLElement} root */
export function clearRefusal(root) {
  root.querySelector(".aw-refusal")?.remove();
  for (const control of root.querySelectorAll("[aria-invalid]")) {
    control.removeAttribute("aria-invalid");
  }
}

/** @param {string} trace */
function folded(trace) {
  const details = document.createElement("details");
  details.append(Object.assign(document.createElement("summary"), { textContent: "Traceback" }));
  details.append(Object.assign(document.createElement("pre"), { textContent: trace, tabIndex: 0 }));
  return details;
}

/** @param {HTMLElement} root @param {HTMLElement} trigger @param {import("./wire.js").Reply} reply */
export function showError(root, trigger, { error: text = "", field, trace }) {
  clearRefusal(root);
  const near = trigger.closest("form") ?? ("withForm" in trigger.dataset ? root : null);
  const form = isControl(trigger) ? null : near;
  const named = [field ?? "", field?.split(".")[0] ?? ""]
    .map((name) => form?.querySelector(`[name="${CSS.escape(name)}"]`))
    .find((control) => control?.checkVisibility?.() ?? control); // iOS before 17.4 cannot tell.
  const beside = named instanceof HTMLElement ? named : trigger.isConnected ? trigger : root;
  if (isControl(beside)) {
    beside.setAttribute("aria-invalid", "true");
    if (named) beside.focus();
  }
  const bubble = Object.assign(document.createElement("div"), { className: "aw-refusal" });
  bubble.setAttribute("role", "alert");
  bubble.textContent = text;
  // A widget that has nothing to draw may say the same in its place. Then this is only spoken.
  bubble.classList.toggle("aw-unseen", Boolean(root.querySelector(".aw-waiting")?.textContent?.includes(text)));
  const within = root.querySelector("dialog[open]") ?? root;
  within.append(bubble);
  // A traceback is too long to float, and takes its place under the widget.
  if (trace) {
    bubble.append(folded(trace));
    return bubble.scrollIntoView({ block: "nearest" });
  }
  const frame = within.getBoundingClientRect();
  const [left, top] = beside === root ? [frame.left, frame.top] : placeFor(bubble, beside, frame);
  Object.assign(bubble.style, { left: `${left - frame.left}px`, top: `${top - frame.top}px` });
}

/** @param {DOMRect} one @param {DOMRect} other */
function overlap(one, other) {
  const wide = Math.min(one.right, other.right) - Math.max(one.left, other.left);
  const high = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
  return Math.max(0, wide) * Math.max(0, high);
}

/**
 * The nearest place that is in view and covers least of the control's form, which is what it speaks of.
 * @param {HTMLElement} bubble @param {HTMLElement} control @param {DOMRect} frame
 */
function placeFor(bubble, control, frame) {
  const form = control.closest("form") ?? control;
  const [at, whole, { width, height }] = [control, form, bubble].map((each) => each.getBoundingClientRect());
  const parts = [at, ...[...form.querySelectorAll("label, button, input, p, li, summary")].map((each) => each.getBoundingClientRect())];
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  const [last, gap] = [Math.max(frame.left, frame.right - width - 4), 4];
  const left = Math.max(frame.left, Math.min(at.left, last));
  const places = [
    [left, at.bottom + gap],
    [left, at.top - height - gap],
    [last, at.top],
    [left, whole.bottom + gap],
    [left, whole.top - height - gap],
  ];
  const costs = places.map(([x, y]) => {
    const box = new DOMRect(x, y, width, height);
    const hidden = 2 * width * height - overlap(box, screen) - overlap(box, frame);
    return Math.round(2 * hidden + parts.reduce((sum, part) => sum + overlap(box, part), 0));
  });
  return places[costs.indexOf(Math.min(...costs))];
}
