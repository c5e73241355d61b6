// Draws a widget's HTML and sends up what is done to its controls. No rule lives here.
//
// data-command / data-do   what a button or control sends, with data-args
// data-field               a control that sends its own value, under this name, when it changes
// data-with-form           a button that sends its form, or the widget's draft, as a submit button does
// data-draft               a form that tells the widget's do_<name> what it holds, as it is typed
// data-epoch               a form's day: it is cleared on a new one, and data-daily buttons name it
// data-once                a button whose double click counts once
// data-stay                a button that leaves its form filled in
// data-late                a button whose arguments are read when its turn comes
// data-shortcut            Alt and this letter click it
// data-reveal              scrolled into view when it first appears
// data-with-address        a button that sends this page's address, without its key
// data-with-key            a link that carries this page's key

import { clearRefusal, fixedArgs, formArgs, overlaid, ownArgs, showError } from "./controls.js";
import { isControl, isTick, morph, revert } from "./morph.js";
import { afterPaint, catchUp, isUnseen, keepInSight } from "./sight.js";
import { ask, connect, inVoila, join } from "./wire.js";

/** @typedef {import("./wire.js").Model} Model */
/** @typedef {import("./wire.js").Reply} Reply */
/** @typedef {{model: Model, root: HTMLElement, answer: (trigger: HTMLElement, reply: Reply) => void}} View */

/**
 * A widget's own script adds itself here. It is called once a view, and what it returns is
 * called after every draw.
 * @type {((view: View) => (() => void) | void)[]}
 */
export const extensions = [];

const DRAFT_MS = 120;

/** @param {Reply} reply */
function download(reply) {
  const blob = new Blob([/** @type {DataView<ArrayBuffer>} */ (reply.data)], { type: reply.type });
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob) });
  link.download = reply.download;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {string} address @param {boolean} withKey */
function linkTo(address, withKey) {
  const [page, fragment = ""] = address.split("#");
  const parts = new URLSearchParams(withKey ? location.hash.slice(1) : "");
  parts.delete("group");
  for (const [name, value] of new URLSearchParams(fragment)) parts.set(name, value);
  if (parts.get("campaign") === "") parts.delete("campaign");
  return `${page}${location.search.match(/^\?theme=\w+$/) ?? ""}#${parts}`;
}

function toggleTheme() {
  const dark = getComputedStyle(document.querySelector(".aw") ?? document.body).colorScheme;
  document.documentElement.dataset.awTheme = dark === "dark" ? "light" : "dark";
  localStorage.setItem("athas theme", document.documentElement.dataset.awTheme);
}

/** @param {HTMLElement} trigger @param {Record<string, any>} args @returns {import("./wire.js").Message} */
function messageOf(trigger, args) {
  const { command, do: action } = trigger.dataset;
  return { kind: command ? "command" : "do", name: command ?? action, args };
}

/** @param {{model: Model, el: HTMLElement}} given */
function render({ model, el }) {
  const root = el.appendChild(Object.assign(document.createElement("div"), { className: "aw" }));
  const page = root.appendChild(document.createElement("div"));
  const voice = root.appendChild(Object.assign(document.createElement("p"), { className: "aw-unseen" }));
  voice.setAttribute("role", "status");
  // JupyterLab would otherwise take single letters as its own commands.
  root.dataset.lmSuppressShortcuts = "true";
  const listening = new AbortController();
  /** @type {<K extends keyof HTMLElementEventMap>(type: K, listener: (event: HTMLElementEventMap[K]) => void) => void} */
  const on = (type, listener) => root.addEventListener(type, listener, { signal: listening.signal });

  /** @type {View["answer"]} */
  function answer(trigger, reply) {
    if (reply.error) return showError(root, trigger, reply.error, reply.field);
    if (reply.say) voice.textContent = reply.say;
    if (reply.download) download(reply);
    if (reply.go) location.assign(linkTo(reply.go, reply.with_key));
  }

  const afterDraw = extensions.map((extension) => extension({ model, root, answer }));

  /** @param {Element} element */
  function putOff(element) {
    if (isUnseen(element)) afterPaint(drawAll);
    return isUnseen(element);
  }

  function drawSeen() {
    if (!putOff(root)) draw(putOff);
    afterPaint(watchRows);
  }

  function drawAll() {
    draw();
    watchRows();
  }

  function watchRows() {
    for (const part of [root, ...page.querySelectorAll("[data-key]")]) keepInSight(part);
  }

  /** @param {import("./morph.js").PutOff} [putOff] */
  function draw(putOff) {
    const fresh = Object.assign(document.createElement("template"), { innerHTML: model.get("html") });
    for (const link of fresh.content.querySelectorAll("a[data-with-key]")) {
      link.setAttribute("href", linkTo(link.getAttribute("href") ?? "", true));
    }
    const focused = page.contains(document.activeElement) ? document.activeElement : null;
    const panel = focused?.closest("[data-focus-home]");
    const revealed = [...fresh.content.querySelectorAll("[data-reveal]")];
    morph(page, fresh.content, putOff);
    revealed.find((part) => part.isConnected)?.scrollIntoView({ block: "nearest" });
    if (focused instanceof HTMLElement && document.activeElement !== focused) {
      // It was moved, or is gone: stay as near as can be, and never fall back to the top.
      const near = [focused, panel, page.firstElementChild].find((node) => node?.isConnected);
      if (near instanceof HTMLElement) near.focus({ preventScroll: true });
    }
    for (const hook of afterDraw) hook?.();
  }

  /** @param {HTMLElement} trigger @param {HTMLFormElement | null} form */
  async function press(trigger, form) {
    catchUp();
    clearRefusal(root);
    const address = "withAddress" in trigger.dataset && { address: location.origin + location.pathname };
    const read = () => ({ ...overlaid(form ? formArgs(form) : {}, fixedArgs(trigger)), ...address });
    const sent = JSON.stringify(form && formArgs(form));
    const lateArgs = "late" in trigger.dataset ? read : undefined;
    const reply = await ask(model, messageOf(trigger, read()), { lateArgs });
    answer(trigger, reply);
    const untouched = form && sent === JSON.stringify(formArgs(form));
    if (untouched && !reply.error && !("stay" in trigger.dataset)) {
      form.reset();
      if (form.dataset.draft && sent !== JSON.stringify(formArgs(form))) sendDraft(form);
    }
  }

  /** @type {Map<HTMLFormElement, number>} */
  const drafts = new Map();
  /** @param {HTMLFormElement} form */
  function sendDraft(form) {
    clearTimeout(drafts.get(form));
    // Read when its turn comes: a command ahead of it may clear the form.
    const lateArgs = () => ({ draft: formArgs(form) });
    ask(model, { kind: "do", name: form.dataset.draft }, { lateArgs });
  }

  on("click", (event) => {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    if (!button || button.ariaDisabled === "true" || button.ariaPressed === "true") return;
    if (event.detail > 1 && ("once" in button.dataset || (button.type === "submit" && button.form))) {
      return event.preventDefault();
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

  on("change", async ({ target }) => {
    if (!isControl(target) || !target.dataset.field) return;
    clearRefusal(root);
    const typed = target.value;
    const reply = await ask(model, messageOf(target, { ...fixedArgs(target), ...ownArgs(target) }));
    // A refused text stays to be mended. Anything else goes back to what was saved.
    const keeps = reply.error && !isTick(target) && !(target instanceof HTMLSelectElement);
    if (!keeps && target.value === typed) revert(target);
    answer(target, reply);
  });

  on("input", ({ target }) => {
    clearRefusal(root);
    const form = isControl(target) && target.name ? target.form : null;
    if (!form?.dataset.draft) return;
    clearTimeout(drafts.get(form));
    drafts.set(form, setTimeout(sendDraft, DRAFT_MS, form));
  });

  addEventListener("pointerdown", () => clearRefusal(root), { signal: listening.signal });

  on("keydown", (event) => {
    const control = isControl(event.target) ? event.target : null;
    if (event.key === "Escape") {
      clearRefusal(root);
      if (control?.dataset.field) revert(control);
    } else if (event.key === "Enter" && control?.dataset.field && control.type === "text") {
      // It saves itself. Enter must not also submit the form that it sits in.
      event.preventDefault();
      control.blur();
      control.focus();
    } else if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && control?.type === "textarea") {
      control.form?.querySelector("button")?.click();
    }
  });

  /** @param {KeyboardEvent} event */
  function shortcut(event) {
    const typing = isControl(event.target) && !isTick(event.target);
    if (!event.altKey || event.ctrlKey || event.metaKey || event.repeat) return;
    // On a Mac, Option and a letter types an accent.
    if (event.defaultPrevented || (typing && event.key.toUpperCase() !== event.code.slice(3))) return;
    catchUp();
    const target = root.querySelector(`[data-shortcut="${CSS.escape(event.code.slice(3))}"]`);
    if (!(target instanceof HTMLElement)) return;
    event.preventDefault();
    target.focus();
    target.click();
  }
  // In a notebook, where several campaigns may be on show, only the widget in focus listens.
  const scope = inVoila() ? document.body : root;
  scope.addEventListener("keydown", shortcut, { signal: listening.signal });

  model.on("change:html", drawSeen);
  drawAll();
  connect(model);
  // After a reload of JupyterLab the kernel still has a draft that this page's form does not.
  const drafted = page.querySelector("form[data-drafted]");
  if (drafted instanceof HTMLFormElement) sendDraft(drafted);
  return () => {
    model.off("change:html", drawSeen);
    listening.abort();
  };
}

export default { initialize: (/** @type {{model: Model}} */ { model }) => join(model), render };
