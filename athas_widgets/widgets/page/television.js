// Nobody can scroll a television, so the table screen shrinks its type until all of it is in view.

import { extensions } from "./main.js";
import { isServed } from "./wire.js";

const [SMALLEST, HALVINGS] = [0.2, 6];

/** @param {import("./main.js").View} view */
function fitted({ root }) {
  /** @param {number} scale */
  function fitsAt(scale) {
    root.style.setProperty("--fit", String(scale));
    const { top, height } = root.getBoundingClientRect();
    return height + 2 * (top + scrollY) <= innerHeight + 0.5;
  }

  function fit() {
    const screen = root.querySelector(".television");
    if (!screen || !isServed() || fitsAt(1)) return;
    // On a phone it is one column, which scrolls. So does a dashboard that has more above it.
    const isAlone = root.getBoundingClientRect().top + scrollY < innerHeight / 10;
    if (!isAlone || !getComputedStyle(screen).gridTemplateColumns.includes(" ")) return;
    let [small, large] = [SMALLEST, 1];
    for (let step = 0; step < HALVINGS; step++) {
      const middle = (small + large) / 2;
      if (fitsAt(middle)) small = middle;
      else large = middle;
    }
    fitsAt(small);
  }

  if (isServed()) addEventListener("resize", fit);
  return fit;
}

extensions.push(fitted);
