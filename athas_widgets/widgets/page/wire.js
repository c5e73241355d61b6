// A page's line to its kernel: one message at a time, none lost and none applied twice.

import { catchUp } from "./sight.js";

/**
 * @typedef {object} Model
 * @property {(name: string) => any} get
 * @property {(name: string, value: any) => void} set
 * @property {(event: string, listener: (...args: any[]) => void) => void} on
 * @property {(event: string, listener: (...args: any[]) => void) => void} off
 * @property {(message: object, callbacks?: undefined, buffers?: ArrayBuffer[]) => void} send
 *
 * @typedef {object} Message
 * @property {"command" | "do" | "hello" | "ping"} kind
 * @property {string} [name]
 * @property {Record<string, any>} [args]
 * @property {string} [id]
 *
 * @typedef {Record<string, any> & {error?: string, field?: string, data?: DataView}} Reply
 *
 * @typedef {object} Line
 * @property {Promise<unknown>} queue
 * @property {Promise<void>} [greeting]
 * @property {boolean} admitted
 * @property {Map<string, Model>} widgets
 */

const PATIENCE_MS = 4000;
const RELOAD_AFTER_MS = 6000;
const PING_MS = 5000;

// Each widget gets its own copy of this script, so what they share hangs on the window.
const shared = /** @type {{athasLines?: Map<string, Line>}} */ (globalThis);

export const inVoila = () => document.body.hasAttribute("data-voila");

/** @param {Model} model @returns {Line} */
function lineOf(model) {
  const lines = (shared.athasLines ??= new Map());
  const kernel = model.get("_kernel");
  if (!lines.has(kernel)) {
    lines.set(kernel, { queue: Promise.resolve(), admitted: false, widgets: new Map() });
  }
  return lines.get(kernel);
}

/** A reply brings the new HTML of every widget that has joined. @param {Model} model */
export function join(model) {
  const { widgets } = lineOf(model);
  widgets.set(model.get("_id"), model);
  model.on("msg:custom", (/** @type {Reply} */ reply) => {
    for (const [id, html] of Object.entries(reply.pages)) widgets.get(id)?.set("html", html);
  });
  return () => void widgets.delete(model.get("_id"));
}

// crypto.randomUUID is missing on plain http, which is how players' phones come.
function newId() {
  return btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(12))));
}

/** Commands sent and not yet answered. They outlive a reload, and go again with their ids. */
const outbox = {
  name: () => `athas outbox ${location.hash}`,
  /** @returns {Message[]} */
  read: () => JSON.parse(sessionStorage.getItem(outbox.name()) ?? "[]"),
  /** @param {string | undefined} id @param {Message[]} instead */
  replace(id, ...instead) {
    if (!inVoila()) return;
    const others = outbox.read().filter((message) => message.id !== id);
    sessionStorage.setItem(outbox.name(), JSON.stringify([...others, ...instead]));
  },
};

/** @param {string} text */
function showBanner(text) {
  document.querySelector(".aw-offline")?.remove();
  if (!text) return;
  const banner = Object.assign(document.createElement("div"), { className: "aw-offline" });
  banner.setAttribute("role", "alert");
  banner.textContent = text;
  document.body.append(banner);
}

async function serverAnswers() {
  const script = document.querySelector("script[src*='voila.js']");
  if (!(script instanceof HTMLScriptElement)) return false;
  const asking = fetch(script.src, { method: "HEAD", cache: "no-store" });
  return asking.then((response) => response.ok).catch(() => false);
}

/** Whether the kernel is only at work on something long. */
async function kernelIsBusy() {
  const config = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
  const asking = fetch(`${config.baseUrl}api/kernels/${config.kernelId}`, { cache: "no-store" });
  const kernel = await asking.then((response) => response.json()).catch(() => ({}));
  return kernel.execution_state === "busy";
}

/** Shows the banner while an answer is overdue. Gives the way to stop. @param {boolean} reloads */
function watchForSilence(reloads) {
  const since = performance.now();
  let answered = false;
  const check = async () => {
    const busy = reloads && (await kernelIsBusy());
    if (answered) return;
    if (busy) showBanner("Still working…");
    else if (reloads) showBanner("Connection lost. Reconnecting… Nothing you did is lost.");
    else showBanner("Waiting for the kernel. If it has stopped, run the cell again.");
    const overdue = performance.now() - since > RELOAD_AFTER_MS;
    if (reloads && overdue && !busy && (await serverAnswers()) && !answered) location.reload();
    else if (!answered) timer = setTimeout(check, 1000);
  };
  let timer = setTimeout(check, PATIENCE_MS);
  return () => {
    answered = true;
    clearTimeout(timer);
    showBanner("");
  };
}

/** @param {Model} model @param {Message} message @param {ArrayBuffer[]} buffers */
function exchange(model, message, buffers) {
  const stopWatching = watchForSilence(inVoila() && model.get("_keyed"));
  return new Promise((/** @type {(reply: Reply) => void} */ resolve) => {
    /** @param {Reply} reply @param {DataView[]} data */
    const listener = (reply, data) => {
      if (reply.id !== message.id) return;
      model.off("msg:custom", listener);
      stopWatching();
      outbox.replace(message.id);
      resolve({ ...reply, data: data?.[0] });
    };
    model.on("msg:custom", listener);
    try {
      model.send({ ...message, widgets: [...lineOf(model).widgets.keys()].join(" ") }, undefined, buffers);
    } catch (error) {
      // The kernel is gone. The banner will say so, and the outbox has the command.
      console.warn(error);
    }
  });
}

/**
 * Sends after everything sent before has been answered.
 * @param {Model} model
 * @param {Message} message
 * @param {{buffers?: ArrayBuffer[], lateArgs?: () => Record<string, any>}} [options]
 * @returns {Promise<Reply>}
 */
export function ask(model, message, { buffers = [], lateArgs } = {}) {
  const line = lineOf(model);
  const numbered = { id: newId(), ...message };
  const keep = () => {
    if (message.kind === "command" && model.get("_keyed")) outbox.replace(numbered.id, numbered);
  };
  keep();
  const answer = line.queue.then(() => {
    if (lateArgs) {
      catchUp();
      numbered.args = lateArgs();
      keep();
    }
    return exchange(model, numbered, buffers);
  });
  line.queue = answer;
  return answer;
}

/** @param {Model} model */
async function greet(model) {
  const line = lineOf(model);
  const args = inVoila() ? Object.fromEntries(new URLSearchParams(location.hash.slice(1))) : {};
  const reply = await ask(model, { kind: "hello", args });
  line.admitted = reply.admitted;
  if (!inVoila()) return;
  if (reply.key) history.replaceState(null, "", `#key=${reply.key}`);
  addEventListener("hashchange", () => location.reload());
  for (const message of outbox.read()) {
    ask(model, message).then((late) => late.error && showRefusal(late.error));
  }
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

/** @param {string} error */
function showRefusal(error) {
  const note = Object.assign(document.createElement("div"), { className: "aw-late" });
  note.setAttribute("role", "alert");
  note.textContent = `What you did while disconnected was refused. ${error}`;
  document.body.append(note);
  addEventListener("pointerdown", () => note.remove(), { once: true });
}

/** Sends the key in the address, once a page. @param {Model} model */
export function connect(model) {
  if (!model.get("_keyed")) return;
  // In JupyterLab one kernel can hold many tables, and each must be greeted.
  if (inVoila()) lineOf(model).greeting ??= greet(model);
  else greet(model);
}
