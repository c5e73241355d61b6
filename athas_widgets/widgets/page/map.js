// A click on the map's open ground picks that point.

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
