// What is in view is patched at once, and the rest just after the paint.

/** @typedef {{watcher: IntersectionObserver, unseen: WeakSet<Element>, chores: Set<() => void>}} Sight */

// Long enough for the paint to reach the screen, on a machine with few cores.
const RASTER_MS = 20;

/** @type {Sight} */
const sight = (/** @type {{athasSight?: Sight}} */ (globalThis).athasSight ??= {
  unseen: new WeakSet(),
  chores: new Set(),
  watcher: new IntersectionObserver((changes) => {
    for (const { target, isIntersecting, boundingClientRect } of changes) {
      // Something with no height may be about to appear in view.
      if (isIntersecting || !boundingClientRect.height) sight.unseen.delete(target);
      else sight.unseen.add(target);
    }
  }),
});

/** @param {Element} element */
export function keepInSight(element) {
  sight.watcher.observe(element);
}

/** @param {Element} element */
export function isUnseen(element) {
  return sight.unseen.has(element) && !document.hidden;
}

/** @param {() => void} chore */
export function afterPaint(chore) {
  if (!sight.chores.has(chore)) requestAnimationFrame(() => setTimeout(catchUp, RASTER_MS));
  sight.chores.add(chore);
}

/** Does what was put off, so that nothing is ever sent from a stale control. */
export function catchUp() {
  for (const chore of sight.chores) {
    sight.chores.delete(chore);
    chore();
  }
}
