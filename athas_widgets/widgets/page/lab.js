// Living in JupyterLab: which keys are a widget's, and outputs that it has given up on.

const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
const SETTLED_MS = 300;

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

/**
 * An output waits two seconds for its model. If that comes in the last tenth of a second, it says
 * "model not found" for good. The model's script still runs, so it has the output drawn again.
 * @param {import("./wire.js").Model} model
 */
export async function recallOutputs({ widget_manager: manager }) {
  const cells = manager?.context?.model?.cells;
  if (!cells || manager.athasRecalled) return;
  manager.athasRecalled = true;
  await new Promise((resolve) => setTimeout(resolve, SETTLED_MS));
  const failed = [...document.querySelectorAll(".jupyter-widgets")].some((node) => node.textContent?.endsWith("model not found"));
  if (!(failed && manager.restoredStatus)) return;
  for (const { outputs } of cells) {
    for (let place = 0; place < (outputs?.length ?? 0); place++) {
      const output = outputs.get(place);
      const id = output.data[WIDGET_VIEW]?.model_id;
      if (manager.has_model(id) && !Object.keys((await manager.get_model(id)).views).length) output.setData({});
    }
  }
}
