// A page's line to its kernel: one message at a time, none lost and none applied twice.

import { watchKernel } from "./picture.js";
import { foremost, showWorkingUntil, watchForSilence } from "./silence.js";
import { recall, remember } from "./stores.js";

/**
 * @typedef {object} Model
 * @property {(name: string) => any} get
 * @property {(name: string, value: any) => void} set
 * @property {(event: string, listener: (...args: any[]) => void) => void} on
 * @property {(event: string, listener: (...args: any[]) => void) => void} off
 * @property {(message: object, callbacks?: undefined, buffers?: ArrayBuffer[]) => void} send
 * @property {any} [widget_manager] Jupyter's, which a light page lacks.
 * @property {() => void} [reconnect] A light page's, which needs no reload.
 *
 * @typedef {object} Message
 * @property {"command" | "do" | "hello" | "ping"} kind
 * @property {string} [name]
 * @property {Record<string, any>} [args]
 * @property {string} [id]
 * @property {string} [page] The widget that it is for.
 * @property {boolean} [commits] It must not act on a value that was refused.
 * @property {boolean} [again] It was first sent before a reload.
 * @property {string} [lost] In place of what cannot be sent again: what to say of it.
 *
 * @typedef {Record<string, any> & {error?: string, field?: string, trace?: string, data?: DataView}} Reply
 *
 * @typedef {object} Line
 * @property {Promise<unknown>} queue
 * @property {Promise<void>} [greeting]
 * @property {boolean} admitted
 * @property {Set<Model>} widgets
 * @property {Map<string, {model: Model, follow: (reply: Reply) => void}>} drawn By page.
 */

const PING_MS = 4000;
const DRAW_MS = 5000;
// A kernel's socket drops at 10 MiB, and a light page is told its own limit.
const MOST_BYTES = 2_000_000;
const ENVELOPE_BYTES = 1000;
const UNANSWERED = "No answer came. Look in the chronicle to see whether it was done.";

// Each widget gets its own copy of this script, so what they share hangs on the window.
const shared = /** @type {{athasLines?: Map<string, Line>}} */ (globalThis);

/** Whether the page is a dashboard or a light page, and not a notebook. */
export const isServed = () => document.body.matches("[data-voila], [data-light]");

/** @param {Model} model @returns {Line} */
function lineOf(model) {
  const lines = (shared.athasLines ??= new Map());
  const kernel = model.get("_kernel");
  if (!lines.has(kernel)) {
    lines.set(kernel, { queue: Promise.resolve(), admitted: false, widgets: new Set(), drawn: new Map() });
  }
  return lines.get(kernel);
}

/** A reply brings the new HTML of every widget that has joined. @param {Model} model */
export function join(model) {
  const { widgets } = lineOf(model);
  widgets.add(model);
  model.on("msg:custom", (/** @type {Reply} */ { pages = {} }) => {
    for (const widget of widgets) if (widget.get("_id") in pages) widget.set("html", pages[widget.get("_id")]);
  });
  // A dashboard whose kernel ends loads again instead.
  const stopWatching = isServed() ? null : watchKernel(model, () => widgets.delete(model));
  return () => {
    widgets.delete(model);
    stopWatching?.();
  };
}

// crypto.randomUUID is missing on plain http, which is how players' phones come.
function newId() {
  return btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(12))));
}

/** Whether a reload brings this widget back on the same campaign. @param {Model} model */
export const reloads = (model) => isServed() && model.get("_keyed");

/** Something kept for this page and tab. @param {string} what @param {boolean} [wanted] */
export function pageStore(what, wanted = true) {
  const name = () => `${what} ${location.pathname}${location.hash}`;
  return {
    read: () => JSON.parse((wanted && recall("sessionStorage", name())) || "null"),
    /** @param {unknown} value */
    write(value) {
      if (wanted) remember("sessionStorage", name(), value ? JSON.stringify(value) : null);
    },
  };
}

/** Messages sent and not yet answered. They outlive a reload, and go again with their ids. */
export const outbox = {
  /** @returns {Message[]} */
  read: () => pageStore("outbox").read() ?? [],
  /** @param {string | undefined} id @param {Message[]} instead */
  replace(id, ...instead) {
    if (!isServed()) return;
    const messages = outbox.read();
    const place = messages.findIndex((message) => message.id === id);
    messages.splice(place < 0 ? messages.length : place, 1, ...instead);
    pageStore("outbox").write(messages);
  },
};

/** @param {Model} model @param {Message} message @param {ArrayBuffer[]} buffers */
function exchange(model, message, buffers) {
  return new Promise((/** @type {(reply: Reply) => void} */ resolve) => {
    const stopWatching = watchForSilence(model, {
      reloads: reloads(model),
      isKept: outbox.read().length > 0,
      giveUp: () => listener({ id: message.id, error: UNANSWERED }),
    });
    /** @param {Reply} reply @param {DataView[]} [data] */
    const listener = (reply, data) => {
      if (reply.id !== message.id) return;
      model.off("msg:custom", listener);
      stopWatching();
      outbox.replace(message.id);
      resolve({ ...reply, data: data?.[0] });
    };
    model.on("msg:custom", listener);
    try {
      const widgets = [...lineOf(model).widgets].map((widget) => widget.get("_id")).join(" ");
      model.send({ ...message, widgets }, undefined, buffers);
    } catch (error) {
      // The kernel is gone. The banner will say so, and the outbox has the command.
      console.warn(error);
    }
  });
}

/** One that would end the socket is never sent, or kept to be sent again. @param {Model} model @param {Message} message */
function isTooLong(model, message) {
  return new Blob([JSON.stringify(message)]).size + ENVELOPE_BYTES > (model.get("_most_bytes") ?? MOST_BYTES);
}

/**
 * Sends after everything sent before has been answered.
 * @param {Model} model
 * @param {Message} message
 * @param {object} [options]
 * @param {boolean} [options.keep] Whether to send it again after a reload.
 * @param {ArrayBuffer[]} [options.buffers]
 * @param {() => Record<string, any>} [options.lateArgs] Read when its turn comes.
 * @param {() => Reply | null} [options.refusal] Asked when its turn comes, and if so it is not sent.
 * @returns {Promise<Reply>}
 */
export function ask(model, message, { keep = false, buffers = [], lateArgs, refusal } = {}) {
  const line = lineOf(model);
  const numbered = { id: newId(), page: model.get("_page"), ...message };
  const store = () => keep && reloads(model) && !isTooLong(model, numbered) && outbox.replace(numbered.id, numbered);
  store();
  const answer = line.queue.then(() => {
    if (lateArgs) numbered.args = lateArgs();
    const refused = isTooLong(model, numbered) ? { error: "That is too long to send. Shorten it." } : refusal?.();
    if (refused) {
      outbox.replace(numbered.id);
      return refused;
    }
    if (lateArgs) store();
    return exchange(model, numbered, buffers);
  });
  line.queue = answer.catch(() => {});
  if (message.kind === "command" || message.kind === "do") showWorkingUntil(answer);
  return answer;
}

/** The widget is on show, and can be sent what was meant for it. @param {Model} model @param {(reply: Reply) => void} follow */
export function announceDrawn(model, follow) {
  lineOf(model).drawn.set(model.get("_page"), { model, follow });
}

/** @param {Model} model @param {Message[]} messages From before a reload. */
async function sendAgain(model, messages) {
  const { drawn } = lineOf(model);
  const until = performance.now() + DRAW_MS;
  const refusals = [];
  for (const message of messages) {
    while (!drawn.has(message.page ?? "") && !message.lost && performance.now() < until) {
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
    const widget = drawn.get(message.page ?? "");
    // Twice unanswered, it may be what stops the kernel, and would have the page reload for ever.
    const lost = message.lost ?? (message.again && UNANSWERED);
    /** @type {string | false} */
    const error = lost || (Boolean(message.commits && refusals.length) && "What followed it was not done.");
    /** @type {Reply} */
    const reply = await ask(widget?.model ?? model, { ...message, again: true }, { keep: true, refusal: () => (error ? { error } : null) });
    if (!reply.error) widget?.follow(reply);
    else refusals.push(reply.error);
    if (refusals.length) showNotice(`What you did while disconnected was refused. ${refusals.join(" ")}`);
  }
}

/** @param {Model} model */
function hello(model) {
  const args = isServed() ? Object.fromEntries(new URLSearchParams(location.hash.slice(1))) : {};
  return ask(model, { kind: "hello", args });
}

/** @param {Model} model */
async function greet(model) {
  const line = lineOf(model);
  const unanswered = isServed() ? outbox.read() : [];
  const reply = await hello(model);
  line.admitted = reply.admitted;
  if (reply.error) showNotice(reply.error);
  if (!isServed()) return;
  if (reply.to_start) return location.replace(`start.ipynb${location.hash}`);
  if (reply.key) history.replaceState(history.state, "", `#key=${reply.key}`);
  addEventListener("hashchange", () => location.reload());
  sendAgain(model, unanswered);
  let pinging = false;
  const ping = async () => {
    if (pinging || !line.admitted) return;
    pinging = true;
    await ask(model, { kind: "ping" });
    pinging = false;
  };
  setInterval(ping, PING_MS);
  document.addEventListener("visibilitychange", ping);
}

/** Until the next click. @param {string} text Empty to take it down. */
export function showNotice(text) {
  document.querySelector(".aw-late")?.remove();
  if (!text) return;
  const note = Object.assign(document.createElement("div"), { className: "aw-late" });
  note.setAttribute("role", "alert");
  note.textContent = text;
  foremost().append(note);
  addEventListener("pointerdown", () => note.remove(), { once: true });
}

/** Sends the key in the address to each table, of which a kernel can hold many. @param {Model} model */
export async function connect(model) {
  if (!model.get("_keyed")) return;
  if (!isServed()) return greet(model);
  const line = lineOf(model);
  await (line.greeting ??= greet(model));
  if (line.admitted && model.get("html").includes(" aw-waiting")) hello(model);
}
