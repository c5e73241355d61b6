// Telling the user that an answer is slow or overdue, and reloading once that would help.

import { isPicture } from "./picture.js";

const SLOW_MS = 700;
// With a ping every four seconds, a silent server shows within nine.
const PATIENCE_MS = 3000;
const FETCH_MS = 1500;
const LOST_AFTER_MS = 6000;

/** Where a notice can be seen: nothing shows above a cover. */
export const foremost = () => document.querySelector("dialog.aw[open], .aw dialog[open]") ?? document.body;

/** Says so if it is slow. @param {Promise<unknown>} answer */
export function showWorkingUntil(answer) {
  const timer = setTimeout(() => {
    const note = Object.assign(document.createElement("div"), { className: "aw-working", innerHTML: "Working… <progress aria-hidden='true'></progress>" });
    note.setAttribute("role", "status");
    foremost().append(note);
    answer.finally(() => note.remove());
  }, SLOW_MS);
  answer.finally(() => clearTimeout(timer));
}

/** @param {string} text */
function showBanner(text) {
  document.querySelector(".aw-offline")?.remove();
  if (!text) return;
  const banner = Object.assign(document.createElement("div"), { className: "aw-offline" });
  banner.setAttribute("role", "alert");
  banner.textContent = text;
  foremost().append(banner);
}

/** @param {string} address @param {string} [method] */
function fetchSoon(address, method) {
  return fetch(address, { method, cache: "no-store", signal: AbortSignal.timeout(FETCH_MS) });
}

async function serverAnswers() {
  const script = document.querySelector("script[src*='voila.js']");
  if (!(script instanceof HTMLScriptElement)) return false;
  return fetchSoon(script.src, "HEAD").then((response) => response.ok, () => false);
}

/** "busy" if the kernel is only at work on something long, and "unknown" if the server is silent. */
async function kernelState() {
  const config = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
  const response = await fetchSoon(`${config.baseUrl}api/kernels/${config.kernelId}`).catch(() => null);
  return response ? (await response.json().catch(() => ({}))).execution_state : "unknown";
}

/** In a notebook, the page is told what its kernel is doing. @param {import("./wire.js").Model} model */
function toldState(model) {
  const kernel = model.widget_manager?.kernel;
  return kernel?.connectionStatus === "connected" ? kernel.status : "unknown";
}

/**
 * Shows the banner while an answer is overdue. Gives the way to stop.
 * @param {import("./wire.js").Model} model
 * @param {object} options
 * @param {boolean} options.reloads
 * @param {boolean} options.isKept Whether a press is waiting that will outlive a reload.
 * @param {() => void} options.giveUp Called when no answer can come, and a reload would not help.
 */
export function watchForSilence(model, { reloads, isKept, giveUp }) {
  const { reconnect } = model;
  let since = performance.now();
  let answered = false;
  const check = async () => {
    reconnect?.();
    const state = reloads && !reconnect ? await kernelState() : toldState(model);
    if (answered) return;
    // A message that was held up gets its full time.
    if (state === "busy" || (state === "unknown" && !reloads)) since = performance.now();
    const lost = state !== "busy" && state !== "unknown" && performance.now() - since > LOST_AFTER_MS;
    if (!reloads && (lost || isPicture(model))) return giveUp();
    if (state === "busy") showBanner("");
    else if (reloads) showBanner(`Connection lost. Reconnecting…${isKept ? " Nothing you did is lost." : ""}`);
    else showBanner("Waiting for the kernel…");
    if (lost && (await serverAnswers()) && !answered) location.reload();
    else if (!answered) timer = setTimeout(check, 1000);
  };
  let timer = setTimeout(check, PATIENCE_MS);
  return () => {
    answered = true;
    clearTimeout(timer);
    showBanner("");
  };
}
