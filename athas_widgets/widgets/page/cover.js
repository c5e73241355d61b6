// A cover is a <dialog> made with do(…), shown while a player looks at the GM's screen. Nothing
// behind it can be seen or reached until its data-escape button is pressed.
//
// A new kernel knows nothing of it. So the page notes the dialog's do(…), shows a blank cover
// after a reload, and asks for the real one again. The note is in the history, which unlike
// storage cannot be blocked.

import { fixedArgs } from "./controls.js";
import { keepKeys } from "./lab.js";
import { ask } from "./wire.js";

const BLANK = "<p>This screen is covered.</p><button type='button' data-escape>Back to the table</button>";

/** @returns {{page: string, message: import("./wire.js").Message} | null | undefined} */
const notedCover = () => history.state?.athasCover;

/** @param {ReturnType<typeof notedCover>} athasCover */
function noteCover(athasCover) {
  if (JSON.stringify(athasCover) !== JSON.stringify(notedCover())) history.replaceState({ ...history.state, athasCover }, "");
}

/** @param {HTMLDialogElement} cover */
function raise(cover) {
  const back = /** @type {HTMLElement} */ (cover.querySelector("[data-escape]"));
  back.onclick = () => {
    noteCover(null);
    cover.onclose = null;
    cover.close();
  };
  // A phone's Back closes a dialog by itself.
  cover.onclose = () => back.click();
  cover.open = false;
  cover.showModal();
  // Not its first button, which a stray Enter would press.
  cover.tabIndex = -1;
  cover.focus();
}

function raiseBlank() {
  const blank = Object.assign(document.createElement("dialog"), { className: "aw aw-blank", innerHTML: BLANK });
  blank.setAttribute("aria-label", "Covered");
  blank.addEventListener("close", () => blank.remove());
  keepKeys(blank);
  raise(document.body.appendChild(blank));
}

/** Gives what to call after each draw. @param {import("./wire.js").Model} model @param {HTMLElement} page */
export function keepCovered(model, page) {
  /** @type {HTMLDialogElement | null} */
  let raised = null;
  let asked = false;
  return () => {
    const own = /** @type {HTMLDialogElement | null} */ (page.querySelector("dialog[data-do]"));
    // One that was lifted stays on the page until the kernel has heard.
    if (own?.isConnected && (own !== raised || notedCover()) && !document.querySelector("dialog[data-do][open]")) {
      document.querySelector(".aw-blank")?.remove();
      raise((raised = own));
      asked = false;
    }
    if (own?.open) noteCover({ page: model.get("_page"), message: { kind: "do", name: own.dataset.do, args: fixedArgs(own) } });
    const noted = notedCover();
    if (!noted || document.querySelector("dialog[data-do][open]")) return;
    if (!document.querySelector(".aw-blank")) raiseBlank();
    if (asked || own || noted.page !== model.get("_page") || page.querySelector(".aw-waiting")) return;
    asked = true;
    ask(model, noted.message);
  };
}
