// Which keys are a widget's, and which are JupyterLab's.

/** Saving, and running the cell: Shift+Enter would otherwise press the last button again. @param {KeyboardEvent} event */
function isLabs({ key, ctrlKey, metaKey, shiftKey, target }) {
  if (key === "s") return ctrlKey || metaKey;
  const typing = target instanceof Element && target.matches("textarea, [type=text], dialog, dialog *");
  return key === "Enter" && (shiftKey || ctrlKey || metaKey) && !typing;
}

/** @param {HTMLElement} root @param {AbortSignal} signal */
export function shareKeys(root, signal) {
  // JupyterLab would take single letters as its own commands. It looks for this mark as a key arrives.
  const mark = (/** @type {KeyboardEvent} */ event) => root.toggleAttribute("data-lm-suppress-shortcuts", !isLabs(event));
  addEventListener("keydown", mark, { capture: true, signal });
  // It would also cancel Enter and Ctrl+Z, from a listener that it puts on the box itself.
  root.addEventListener("beforeinput", (event) => event.stopPropagation(), { capture: true, signal });
}
