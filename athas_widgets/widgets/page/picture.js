// A widget with no kernel, as in a notebook exported to HTML, is a picture of how it last stood.

const CAPTION = "This is a picture, saved with the notebook. Run the notebook to use its controls.";
const NEVER_OPENED = "No campaign was open when this was saved.";

/** anywidget hides a model's comm, but its layout is a whole model. @param {import("./wire.js").Model} model */
export const isPicture = (model) => model.get("layout")?.comm_live === false;

/** @param {HTMLElement} root @param {HTMLElement} page @param {import("./wire.js").Model} model */
export function drawPicture(root, page, model) {
  root.classList.add("aw-picture");
  page.innerHTML = model.get("html");
  for (const control of page.querySelectorAll("button, input, select, textarea")) control.toggleAttribute("disabled", true);
  for (const link of page.querySelectorAll("a")) link.removeAttribute("href");
  const waiting = model.get("_keyed") && page.querySelector(".aw-waiting .empty");
  if (waiting) waiting.textContent = NEVER_OPENED;
  root.prepend(Object.assign(document.createElement("p"), { className: "aw-caption", textContent: CAPTION }));
}
