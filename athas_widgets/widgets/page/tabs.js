// Tabs as a keyboard and a screen reader expect them, with the open one kept in the address.

import { extensions } from "./main.js";
import { isServed } from "./wire.js";

/** @type {Record<string, (place: number, count: number) => number>} */
const MOVES = {
  ArrowRight: (place, count) => (place + 1) % count,
  ArrowLeft: (place, count) => (place + count - 1) % count,
  Home: () => 0,
  End: (_, count) => count - 1,
};

extensions.push(({ model, root }) => {
  const tabs = () => [...root.querySelectorAll("button")];
  const inAddress = () => new URLSearchParams(location.search).get("tab") ?? tabs()[0]?.dataset.key;
  /** The tab that the address asks for, until it is open. @type {string | undefined} */
  let awaited;
  let drawn = false;

  function followAddress() {
    const tab = tabs().find((each) => each.dataset.key === inAddress());
    if (!tab || tab.ariaSelected === "true") return;
    awaited = inAddress();
    tab.click();
  }

  root.addEventListener("keydown", (event) => {
    const all = tabs();
    const next = all[MOVES[event.key]?.(all.findIndex((tab) => tab === event.target), all.length)];
    if (!next || event.altKey) return;
    event.preventDefault();
    next.focus();
    next.click();
  });

  /** The pages are stock boxes beside this widget, which say nothing of themselves. */
  function labelPanels() {
    const panels = root.closest(".aw-tabbed")?.querySelectorAll(":scope > .aw-tab") ?? [];
    for (const [place, tab] of tabs().entries()) {
      const panel = panels[place];
      if (!panel) continue;
      panel.id = `aw-tab-${model.get("_id")}-${place}`;
      panel.setAttribute("role", "tabpanel");
      panel.setAttribute("aria-label", tab.dataset.key ?? "");
      tab.setAttribute("aria-controls", panel.id);
    }
  }

  // They may be put on the page after it.
  new ResizeObserver(() => {
    const box = root.closest(".aw-tabbed");
    if (box) new MutationObserver(labelPanels).observe(box, { childList: true });
    labelPanels();
  }).observe(root);
  if (isServed()) addEventListener("popstate", followAddress);

  return () => {
    labelPanels();
    const open = tabs().find((tab) => tab.ariaSelected === "true")?.dataset.key;
    if (!open || !isServed()) return;
    if (!drawn) followAddress();
    drawn = true;
    if (awaited === open) awaited = undefined;
    if (awaited || open === inAddress()) return;
    const address = new URL(location.href);
    address.searchParams.set("tab", open);
    history.pushState(history.state, "", address);
  };
});
