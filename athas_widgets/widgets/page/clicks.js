// The second click of a double click does nothing, unless it is on one control that is meant to
// be pressed again and again. By then something else may lie under the pointer.

const TAP_MS = 350;
const TAP_PX = 24;

const guarded = /** @type {{athasClicks?: boolean}} */ (globalThis);

/** @param {Event} event */
function pressed({ target }) {
  return target instanceof Element ? (target.closest("button, a, summary, label") ?? target) : null;
}

/** Once a page, since the first click and the second can be in different widgets. */
export function guardClicks() {
  if (guarded.athasClicks) return;
  guarded.athasClicks = true;
  /** @type {{on: Element, event: MouseEvent} | null} */
  let first = null;
  let touching = false;

  /** @param {MouseEvent} event */
  function isStray(event) {
    const on = pressed(event);
    if (!first || !on) return false;
    // Safari counts no taps.
    const near = Math.hypot(event.clientX - first.event.clientX, event.clientY - first.event.clientY) < TAP_PX;
    const again = event.detail > 1 || (touching && near && event.timeStamp - first.event.timeStamp < TAP_MS);
    return again && (on !== first.on || on.matches("button:not([data-repeats]), a"));
  }

  addEventListener("pointerdown", (event) => (touching = event.pointerType === "touch"), true);
  // A list opens, and the focus moves, before any click.
  addEventListener("mousedown", (event) => isStray(event) && event.preventDefault(), true);
  addEventListener(
    "click",
    (event) => {
      const on = pressed(event);
      if (isStray(event)) {
        event.preventDefault();
        event.stopImmediatePropagation();
      } else if (event.detail) first = on?.closest(".aw") ? { on, event } : null;
    },
    true,
  );
  addEventListener(
    "keydown",
    (event) => {
      const held = event.repeat && event.key === "Enter";
      if (held && pressed(event)?.matches(".aw :not(textarea, [data-repeats])")) event.preventDefault();
    },
    true,
  );
}
