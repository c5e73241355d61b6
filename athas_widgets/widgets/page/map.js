// A click on the map's open ground picks that point. A map too wide for its window follows the party.

import { extensions } from "./main.js";
import { ask } from "./wire.js";

extensions.push(({ model, root, answer }) => {
  root.addEventListener("click", async (event) => {
    const ground = event.target instanceof Element ? event.target.closest("svg[data-ground]") : null;
    if (!(ground instanceof SVGSVGElement) || event.detail > 1) return;
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(ground.getScreenCTM()?.inverse());
    answer(root, await ask(model, { kind: "do", name: "pick", args: { spot: `${Math.round(x)},${Math.round(-y)}` } }));
  });
});

extensions.push(({ root }) => {
  /** Where each window last had the party, so that a redraw leaves it as it was slid. @type {WeakMap<Element, string>} */
  const followed = new WeakMap();

  function follow() {
    const view = root.querySelector(".aw-map .window");
    const party = view?.querySelector(".party");
    if (!view?.clientWidth || !(party instanceof HTMLElement)) return;
    const at = `${party.style.left} ${view.clientWidth}`;
    if (followed.get(view) !== at) view.scrollLeft = party.offsetLeft - view.clientWidth / 2;
    followed.set(view, at);
  }

  new ResizeObserver(follow).observe(root);
  return follow;
});
