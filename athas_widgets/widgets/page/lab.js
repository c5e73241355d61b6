// Which keys are a widget's, and which are JupyterLab's.

/** Saving, and running the cell: Shift+Enter would otherwise press the last button again. @param {KeyboardEvent} event */
function isLabs({ key, ctrlKey, metaKey, shiftKey, target }) {
  if (key === "s") return ctrlKey || metaKey;
  const kept = target instanceof Element && target.matches("textarea, [type=text], dialog, dialog *");
  return !kept && (ctrlKey || metaKey || (key === "Enter" && shiftKey));
}

/**
 * JupyterLab would cancel Enter in a box, and on a button or list take "dd" as deleting the cell.
 * Its data-lm-suppress-shortcuts prevents neither, so the keys must not reach it.
 * @param {HTMLElement} root
 */
export function keepKeys(root) {
  root.addEventListener("keydown", (event) => isLabs(event) || event.stopPropagation());
}
