// Draws the Vega-Lite specs of a widget's `_specs` in the elements marked data-chart.

import { extensions, stillExtensions } from "./main.js";
import { isPicture } from "./picture.js";

/** @typedef {{finalize: () => void}} Drawn */
/** @typedef {(place: HTMLElement, spec: object, options: object) => Promise<Drawn>} Embed */

const vegaHome = /** @type {{athasVega?: Embed, athasVegaComing?: Promise<void>}} */ (globalThis);
const EMBEDDING = { mode: "vega-lite", actions: false, renderer: "svg", defaultStyle: false, tooltip: { theme: "athas" } };

/** @param {string} packed Gzipped, in base 64. */
async function runScript(packed) {
  const gzipped = Uint8Array.from(atob(packed), (byte) => byte.charCodeAt(0));
  const text = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  const script = await new Response(text, { headers: { "Content-Type": "text/javascript" } }).blob();
  const address = URL.createObjectURL(script);
  await import(address);
  URL.revokeObjectURL(address);
}

/** The script is the state of a widget of its own, and is run once a page. @param {import("./wire.js").Model} model */
async function vegaOf(model) {
  const library = await model.widget_manager.get_model(model.get("_library").replace("IPY_MODEL_", ""));
  while (!library.get("script")) {
    if (library.get("trouble")) throw new Error(library.get("trouble"));
    if (isPicture(model)) throw new Error("This chart was not ready when the notebook was saved.");
    await new Promise((resolve) => library.once("change", resolve));
  }
  await (vegaHome.athasVegaComing ??= runScript(library.get("script")));
  return /** @type {Embed} */ (vegaHome.athasVega);
}

/** @param {Element} place @param {unknown} error */
function sayWhyNot(place, error) {
  const textContent = error instanceof Error ? error.message : "This chart could not be drawn.";
  place.replaceChildren(Object.assign(document.createElement("p"), { className: "empty", textContent }));
}

/** @param {Omit<import("./main.js").View, "answer">} view */
function withCharts({ model, root }) {
  /** @type {Map<HTMLElement, {key: string, drawn?: Drawn}>} */
  const shown = new Map();
  let drawing = Promise.resolve();

  async function drawCharts() {
    for (const [place, { drawn }] of shown) {
      if (place.isConnected) continue;
      drawn?.finalize();
      shown.delete(place);
    }
    if (!model.get("_library")) return;
    // Begun before any chart has a place, so that it is ready by then. A failure is told below.
    const vega = vegaOf(model);
    await vega.catch(() => {});
    for (const place of root.querySelectorAll("[data-chart]")) {
      if (!(place instanceof HTMLElement)) continue;
      const spec = model.get("_specs")[place.dataset.chart ?? ""];
      const width = place.clientWidth;
      const key = JSON.stringify([spec, width]);
      if (!spec || !width || shown.get(place)?.key === key) continue;
      try {
        const sized = { ...spec, width, autosize: { type: "fit-x", contains: "padding" } };
        // Drawn aside and then swapped in, so that the page does not jump.
        const fresh = document.createElement("div");
        const drawn = await (await vega)(fresh, sized, EMBEDDING);
        shown.get(place)?.drawn?.finalize();
        place.replaceChildren(fresh);
        shown.set(place, { key, drawn });
      } catch (error) {
        sayWhyNot(place, error);
      }
      // Clicks and typing get their turn between charts.
      await new Promise((resolve) => setTimeout(resolve));
    }
  }

  const redraw = () => void (drawing = drawing.then(drawCharts));
  model.on("change:_specs change:_library", redraw);
  new ResizeObserver(redraw).observe(root);
  return redraw;
}

extensions.push(withCharts);
stillExtensions.push(withCharts);
