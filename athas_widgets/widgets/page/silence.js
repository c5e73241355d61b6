// Telling the user that an answer is overdue, and reloading once that would help.

// With a ping every four seconds, a silent server shows within nine.
const PATIENCE_MS = 3000;
const FETCH_MS = 1500;
const RELOAD_AFTER_MS = 6000;

/** @param {string} text */
function showBanner(text) {
  document.querySelector(".aw-offline")?.remove();
  if (!text) return;
  const banner = Object.assign(document.createElement("div"), { className: "aw-offline" });
  banner.setAttribute("role", "alert");
  banner.textContent = text;
  document.body.append(banner);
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

/**
 * Shows the banner while an answer is overdue. Gives the way to stop.
 * @param {boolean} reloads
 * @param {() => void} [reconnect] Tried in place of a reload.
 */
export function watchForSilence(reloads, reconnect) {
  const since = performance.now();
  let answered = false;
  const check = async () => {
    reconnect?.();
    const state = reloads && !reconnect ? await kernelState() : "unknown";
    if (answered) return;
    if (state === "busy") showBanner("Still working…");
    else if (reloads) showBanner("Connection lost. Reconnecting… Nothing you did is lost.");
    else showBanner("Waiting for the kernel. If it has stopped, run the cell again.");
    const lost = state !== "busy" && state !== "unknown" && performance.now() - since > RELOAD_AFTER_MS;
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
