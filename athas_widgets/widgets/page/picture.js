// A widget with no kernel is a picture of how it last stood: in a notebook that is exported to
// HTML, or whose kernel has been restarted or shut down.

const SAVED = "This is a picture, saved with the notebook. Run the notebook to use its controls.";
const ENDED = "The kernel has stopped, so this is now a picture. Run the notebook again to use its controls.";
const NEVER_OPENED = "No campaign was open when this was saved.";

/** anywidget hides a model's comm, but its layout is a whole model. @param {import("./wire.js").Model} model */
export const isPicture = (model) => Boolean(model.get("_ended")) || model.get("layout")?.comm_live === false;

/**
 * Sets `_ended` on the page's copy of the model when its kernel goes. Gives the way to stop.
 * @param {import("./wire.js").Model} model @param {() => void} ended
 */
export function watchKernel(model, ended) {
  const kernel = model.widget_manager?.kernel;
  const check = () => {
    if (!kernel.isDisposed && !["restarting", "autorestarting", "dead"].includes(kernel.status)) return;
    model.set("_ended", true);
    ended();
  };
  const signals = [kernel?.statusChanged, kernel?.disposed];
  for (const signal of signals) signal?.connect(check);
  return () => signals.forEach((signal) => signal?.disconnect(check));
}

/** What is on the page stays, with any typed text. @param {HTMLElement} root @param {string} [caption] */
export function freeze(root, caption = ENDED) {
  root.classList.add("aw-picture");
  // A cover can be lifted with no kernel.
  const controls = root.querySelectorAll("button:not(dialog[open] [data-escape]), input, select, textarea");
  for (const control of controls) control.toggleAttribute("disabled", true);
  for (const link of root.querySelectorAll("a")) link.removeAttribute("href");
  root.prepend(Object.assign(document.createElement("p"), { className: "aw-caption", textContent: caption }));
}

/** @param {HTMLElement} root @param {HTMLElement} page @param {import("./wire.js").Model} model */
export function drawPicture(root, page, model) {
  page.innerHTML = model.get("html");
  const waiting = model.get("_keyed") && page.querySelector(".aw-waiting .empty");
  if (waiting) waiting.textContent = NEVER_OPENED;
  freeze(root, SAVED);
}
