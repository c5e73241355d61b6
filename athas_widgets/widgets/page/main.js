// Draws a widget's HTML and sends up what is done to its controls. No rule lives here.
//
// data-command / data-do   what a button or control sends, with data-args
// data-field               a control that sends its own value, under this name, when it changes
// data-eager               a data-field that also sends itself as it is typed
// data-with-form           a button that sends its form, or the widget's draft, as a submit button does
// data-draft               a form that tells the widget's do_<name> what it holds, as it is typed
// data-epoch               a form's day: it is cleared on a new one, and data-daily buttons name it
// data-repeats             a button that is meant to be clicked twice in a row
// data-commits             a button that waits until no control of the widget holds a refused value
// data-escape              a button that Escape clicks
// data-lost                something that a reload takes away, and what to say if one does
// data-until-read          a notice that this browser hides for good once its data-read is clicked
// data-stay                a button that leaves its form filled in, or a part of a form that stays so
// data-afresh              a form, or a part of one, whose lists describe a new thing and so are cleared too
// data-late                a button whose arguments are read when its turn comes
// data-shortcut            Alt and this letter click it
// data-reveal              scrolled into view when it first appears
// data-with-address        a button that sends this page's address, without its key
// data-with-key            a link that carries this page's key
// data-key                 what a row stands for, by which a redraw matches it
// data-keep                an element that a script fills, and a redraw leaves alone
// data-focus-home          where the focus goes when the control that had it is gone
// data-drafted             a data-draft form of which the kernel holds a draft
// data-theme, data-copy    a button that switches light and dark, or copies the box beside it
// dialog with data-do      a cover: see cover.js
//
// data-chart, data-ground, data-journey and data-upload belong to the widgets' own scripts.

import { guardClicks } from "./clicks.js";
import { clearRefusal, fixedArgs, formArgs, overlaid, ownArgs, showError, usedUp, whichButton } from "./controls.js";
import { keepCovered } from "./cover.js";
import { keepKeys, recallOutputs } from "./lab.js";
import { addKeys, download, go } from "./links.js";
import { isControl, isEdited, morph, revert } from "./morph.js";
import { drawPicture, freeze, isPicture } from "./picture.js";
import { listenForShortcuts } from "./shortcuts.js";
import { foremost } from "./silence.js";
import { recall, remember } from "./stores.js";
import { addStyles } from "./styles.js";
import { controlAt, pathOf, typedOn, valueOf } from "./typed.js";
import { announceDrawn, ask, connect, isServed, join, pageStore, reloads, showNotice } from "./wire.js";

/** @typedef {import("./wire.js").Model} Model */
/** @typedef {import("./wire.js").Reply} Reply */
/** @typedef {{model: Model, root: HTMLElement, answer: (trigger: HTMLElement, reply: Reply) => void}} View */

/**
 * A widget's own script adds itself here. It is called once a view, and what it returns is
 * called after every draw.
 * @type {((view: View) => (() => void) | void)[]}
 */
export const extensions = [];

/** Those that need no kernel, and so are called for a picture. @type {((view: Omit<View, "answer">) => void)[]} */
export const stillExtensions = [];

const DRAFT_MS = 120;

/** @param {Element} notice */
const readKey = (notice) => `read ${notice.getAttribute("data-until-read")}`;

function toggleTheme() {
  const dark = getComputedStyle(document.querySelector(".aw") ?? document.body).colorScheme;
  document.documentElement.dataset.awTheme = dark === "dark" ? "light" : "dark";
  remember("localStorage", "theme", document.documentElement.dataset.awTheme);
}

/** @param {HTMLElement} trigger @param {Record<string, any>} args @returns {import("./wire.js").Message} */
function messageOf(trigger, args) {
  const { command, do: action } = trigger.dataset;
  return { kind: command ? "command" : "do", name: command ?? action, args };
}

/** @param {{model: Model, el: HTMLElement}} given */
export function render({ model, el }) {
  addStyles(model.get("_sheets"));
  const root = el.appendChild(Object.assign(document.createElement("div"), { className: "aw" }));
  const page = root.appendChild(document.createElement("div"));
  if (isPicture(model)) {
    drawPicture(root, page, model);
    return stillExtensions.forEach((extension) => extension({ model, root }));
  }
  const voice = root.appendChild(Object.assign(document.createElement("p"), { className: "aw-unseen" }));
  voice.setAttribute("role", "status");
  const listening = new AbortController();
  /** @type {<K extends keyof HTMLElementEventMap>(type: K, listener: (event: HTMLElementEventMap[K]) => void) => void} */
  const on = (type, listener) => root.addEventListener(type, listener, { signal: listening.signal });

  /** @type {View["answer"]} */
  function answer(trigger, reply) {
    if (reply.error) showError(root, reply.control ?? trigger, reply);
    else follow(reply);
  }

  /** @param {Reply} reply */
  function follow(reply) {
    if (reply.say) voice.textContent = reply.say;
    if (reply.download) download(reply);
    if (reply.go) go(reply.go, reply.with_key);
  }

  /** @type {ReturnType<typeof typedOn> | undefined} */
  let typed;
  const losable = pageStore(`losable ${model.get("_page")}`, reloads(model));

  /** Once the page knows its campaign, since its address may change until then. */
  async function start() {
    // In a notebook it is the same widget that comes back, when its cell is moved or the page reloaded.
    const kept = (typed = typedOn(page, model.get(reloads(model) ? "_page" : "_id")));
    announceDrawn(model, follow);
    if (losable.read()) showNotice(losable.read());
    if (!kept.reopen) return;
    const reopening = ask(model, { kind: "do", name: "reopen", args: kept.reopen });
    // What is on show already is filled at once, since its button can be pressed.
    refill(kept.settle());
    await reopening;
    refill(kept.reopened());
  }

  /** @param {import("./morph.js").Control[]} controls Those that were given their typed values back. */
  function refill(controls) {
    for (const form of new Set(controls.map((control) => control.form))) if (form?.dataset.draft) sendDraft(form);
  }

  const cover = keepCovered(model, page);
  const afterDraw = [cover, ...extensions.map((extension) => extension({ model, root, answer }))];
  /** @type {Set<string>} */
  const read = new Set();

  function draw() {
    const fresh = Object.assign(document.createElement("template"), { innerHTML: model.get("html") });
    addKeys(fresh.content);
    for (const notice of fresh.content.querySelectorAll("[data-until-read]")) {
      if (read.has(readKey(notice)) || recall("localStorage", readKey(notice))) notice.remove();
    }
    const focused = page.contains(document.activeElement) ? document.activeElement : null;
    const panel = focused?.closest("[data-focus-home]");
    const typing = isControl(focused) ? pathOf(focused) : "";
    const revealed = [...fresh.content.querySelectorAll("[data-reveal]")];
    morph(page, fresh.content);
    refill(typed?.settle() ?? []);
    revealed.find((part) => part.isConnected)?.scrollIntoView({ block: "nearest" });
    if (focused instanceof HTMLElement && document.activeElement !== focused) {
      // It was moved, or is gone: stay as near as can be, and never fall back to the top.
      const near = [focused, typing && controlAt(page, typing), panel, page.firstElementChild].find((node) => node && node.isConnected);
      if (near instanceof HTMLElement) near.focus({ preventScroll: true });
    }
    for (const hook of afterDraw) hook?.();
    if (!typed && !page.querySelector(".aw-waiting")) start();
    if (typed) losable.write(page.querySelector("[data-lost]")?.getAttribute("data-lost"));
  }

  /** A value that was refused, or that came back after a reload, is not the one that was saved. */
  function unsavedValue() {
    const control = [...page.querySelectorAll("[data-unsaved]")].filter(isControl).find(isEdited);
    return control ? { control, error: "This value is not saved. Correct it, or press Escape in its box." } : null;
  }

  /** What is on its way, so that an impatient second press is not a second command. */
  const pending = new Set();

  /** @param {HTMLElement} trigger @param {HTMLFormElement | null} form */
  async function press(trigger, form) {
    clearRefusal(root);
    const has = (/** @type {string} */ name) => name in trigger.dataset;
    const address = has("withAddress") && { address: location.origin + location.pathname };
    const read = () => ({ ...overlaid(form ? formArgs(form) : {}, fixedArgs(trigger)), ...address });
    const commits = has("commits") || has("withForm");
    const message = { ...messageOf(trigger, read()), commits };
    const text = JSON.stringify(message);
    if (pending.has(text) && !has("repeats")) return;
    pending.add(text);
    if (message.name === "show") typed?.noteShown(message.args ?? {});
    const controls = form && !has("stay") ? usedUp(form) : [];
    const sent = controls.map((control) => ({ path: pathOf(control), value: valueOf(control) }));
    const turn = { lateArgs: has("late") ? read : undefined, refusal: commits ? unsavedValue : undefined };
    typed?.sending(controls);
    const reply = await ask(model, message, { keep: message.name !== "fold", ...turn });
    pending.delete(text);
    answer(trigger, reply);
    for (const { path, value } of sent) {
      const control = controlAt(page, path);
      // What was typed since is kept.
      if (control && !reply.error && valueOf(control) === value) revert(control);
      else if (control) typed?.note(control);
    }
    if (form?.dataset.draft && sent.length && !reply.error) sendDraft(form);
  }

  /** @type {Map<HTMLFormElement, number>} */
  const drafts = new Map();
  /** @param {HTMLFormElement} form */
  async function sendDraft(form) {
    clearTimeout(drafts.get(form));
    // Read when its turn comes: a command ahead of it may clear the form.
    const lateArgs = () => ({ draft: formArgs(form) });
    const reply = await ask(model, { kind: "do", name: form.dataset.draft }, { lateArgs });
    if (reply.trace) answer(form, reply);
  }

  on("click", (event) => {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    if (!button || button.ariaDisabled === "true" || button.ariaPressed === "true") return;
    const notice = "read" in button.dataset && button.closest("[data-until-read]");
    if (notice) {
      read.add(readKey(notice));
      remember("localStorage", readKey(notice), "yes");
      notice.remove();
    }
    if ("theme" in button.dataset) toggleTheme();
    if ("copy" in button.dataset) {
      const link = button.parentElement?.querySelector("input");
      link?.select();
      document.execCommand("copy");
    }
    if (!(button.dataset.command || button.dataset.do)) return;
    event.preventDefault();
    const drafted = "withForm" in button.dataset ? page.querySelector("form[data-draft]") : null;
    const form = button.form ?? (drafted instanceof HTMLFormElement ? drafted : null);
    press(button, button.type === "submit" || "withForm" in button.dataset ? form : null);
  });

  on("submit", (event) => event.preventDefault());

  /** @param {import("./morph.js").Control} control */
  const fieldMessage = (control) => messageOf(control, { ...fixedArgs(control), ...ownArgs(control) });

  /** @param {import("./morph.js").Control} control */
  async function saveField(control) {
    clearRefusal(root);
    const value = control.value;
    const message = fieldMessage(control);
    if (message.name === "show") typed?.noteShown(message.args ?? {});
    delete control.dataset.unsaved;
    typed?.sending([control]);
    const cleared = control.required && !value.trim();
    const reply = cleared ? { error: "Type a value, or press Escape." } : await ask(model, message, { keep: true });
    // A refused text stays to be mended. Anything else goes back to what was saved.
    if (reply.error && control.type === "text") {
      control.dataset.unsaved = "refused";
      typed?.note(control);
    } else if (control.value === value) revert(control);
    answer(control, reply);
  }

  on("change", ({ target }) => isControl(target) && target.dataset.field && saveField(target));

  // A browser sends no change for text that a script put back.
  on("focusout", ({ target }) => isControl(target) && target.dataset.unsaved === "" && saveField(target));

  on("input", ({ target }) => {
    clearRefusal(root);
    if (isControl(target)) typed?.note(target);
    // Half-typed text may be refused, which is said only once the box is left.
    if (isControl(target) && "eager" in target.dataset) ask(model, fieldMessage(target));
    const form = isControl(target) && target.name ? target.form : null;
    if (!form?.dataset.draft) return;
    clearTimeout(drafts.get(form));
    drafts.set(form, setTimeout(sendDraft, DRAFT_MS, form));
  });

  // A traceback stays until the next press here, since taking it away would move what is being clicked.
  const dismiss = () => root.querySelector(".aw-refusal details") || clearRefusal(root);
  addEventListener("pointerdown", dismiss, { signal: listening.signal });

  on("keydown", (event) => {
    const control = isControl(event.target) ? event.target : null;
    // While a word is being composed, Enter and Escape are the input method's.
    if (event.isComposing) return;
    if (event.key === "Escape") {
      clearRefusal(root);
      if (control?.dataset.field) revert(control);
      typed?.settle();
    } else if (event.key === "Enter" && control?.dataset.field && control.type === "text") {
      // It saves itself. Enter must not also submit the form that it sits in.
      event.preventDefault();
      control.blur();
      control.focus();
    } else if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && control?.type === "textarea") {
      control.form?.querySelector("button")?.click();
    } else if (event.key === "Enter" && control instanceof HTMLInputElement && control.form) {
      const error = whichButton(control.form);
      if (error || control.dataset.field) event.preventDefault();
      if (error) answer(control.form.querySelector("button") ?? root, { error });
    }
  });

  /** @param {string} letter */
  function shortcut(letter) {
    const target = root.querySelector(`[data-shortcut="${letter}"]`);
    // One in a closed tab is not meant.
    if (!(target instanceof HTMLElement) || target.closest(".aw-hidden")) return false;
    if (!foremost().contains(target)) return true;
    target.focus();
    target.click();
    return true;
  }

  /** @param {KeyboardEvent} event */
  function closeOnEscape({ key }) {
    const closer = key === "Escape" && root.querySelector("[data-escape]");
    if (closer instanceof HTMLElement && foremost().contains(closer) && !closer.closest(".aw-hidden")) closer.click();
  }

  // In a notebook, where several campaigns may be on show, only the widget in focus listens.
  const scope = isServed() ? document.body : root;
  scope.addEventListener("keydown", closeOnEscape, { signal: listening.signal });
  listenForShortcuts(scope, shortcut, listening.signal);

  if (!isServed()) keepKeys(root);
  guardClicks();
  model.on("change:html", draw);
  draw();
  connect(model);
  // After a reload of JupyterLab the kernel still has a draft that this page's form does not.
  const drafted = page.querySelector("form[data-drafted]");
  if (drafted instanceof HTMLFormElement) sendDraft(drafted);
  // A notebook draws a view before it puts it on the page, where alone a cover can be raised.
  const placing = new ResizeObserver(cover);
  placing.observe(root);

  function stop() {
    model.off("change:html", draw);
    placing.disconnect();
    listening.abort();
  }

  function end() {
    stop();
    freeze(root);
  }

  if (!isServed()) model.on("change:_ended", end);
  return stop;
}

/** @param {{model: Model}} given */
function initialize({ model }) {
  recallOutputs(model);
  return join(model);
}

export default { initialize, render };
