// Draws the Vega-Lite specs of a widget's `_specs` in the elements marked data-chart.

import { extensions } from "./main.js";
import { ask } from "./wire.js";

/** @typedef {{finalize: () => void}} Drawn */
/** @typedef {(place: HTMLElement, spec: object, options: object) => Promise<Drawn>} Embed */

const vegaHome = /** @type {{athasVega?: Embed, athasVegaComing?: Promise<Embed>}} */ (globalThis);
const ASK_AGAIN_MS = 250;

/** The kernel sends the library, once a page. @param {import("./wire.js").Model} model */
async function fetchVega(model) {
  for (;;) {
    const { data, error } = await ask(model, { kind: "do", name: "vega" });
    if (error) throw new Error(error);
    if (data) {
      const script = new Blob([/** @type {DataView<ArrayBuffer>} */ (data)], { type: "text/javascript" });
      const address = URL.createObjectURL(script);
      await import(address);
      URL.revokeObjectURL(address);
      return /** @type {Embed} */ (vegaHome.athasVega);
    }
    await new Promise((resolve) => setTimeout(resolve, ASK_AGAIN_MS));
  }
}

extensions.push(({ model, root }) => {
  /** @type {Map<HTMLElement, {key: string, drawn?: Drawn}>} */
  const shown = new Map();
  let drawing = Promise.resolve();

  async function drawCharts() {
    for (const [place, { drawn }] of shown) {
      if (place.isConnected) continue;
      drawn?.finalize();
      shown.delete(place);
    }
    // Charts are on their way: fetch the library while they are worked out.
    if (root.querySelector(".aw-journey-planner:not(.aw-waiting, .aw-folded)")) {
      (vegaHome.athasVegaComing ??= fetchVega(model)).catch(() => {});
    }
    for (const place of root.querySelectorAll("[data-chart]")) {
      if (!(place instanceof HTMLElement)) continue;
      const spec = model.get("_specs")[place.dataset.chart ?? ""];
      const width = place.clientWidth;
      const key = JSON.stringify([spec, width]);
      if (!spec || !width || shown.get(place)?.key === key) continue;
      try {
        const embed = await (vegaHome.athasVegaComing ??= fetchVega(model));
        const sized = { ...spec, width, autosize: { type: "fit-x", contains: "padding" } };
        // Drawn aside and then swapped in, so that the page does not jump.
        const fresh = document.createElement("div");
        const options = { actions: false, renderer: "svg", defaultStyle: false, tooltip: { theme: "athas" } };
        const drawn = await embed(fresh, sized, options);
        shown.get(place)?.drawn?.finalize();
        place.replaceChildren(fresh);
        shown.set(place, { key, drawn });
      } catch (error) {
        vegaHome.athasVegaComing = vegaHome.athasVega && Promise.resolve(vegaHome.athasVega);
        place.textContent = `This chart could not be drawn. ${error instanceof Error ? error.message : ""}`;
      }
      // Clicks and typing get their turn between charts.
      await new Promise((resolve) => setTimeout(resolve));
    }
  }

  const redraw = () => void (drawing = drawing.then(drawCharts));
  model.on("change:_specs", redraw);
  new ResizeObserver(redraw).observe(root);
  return redraw;
});
