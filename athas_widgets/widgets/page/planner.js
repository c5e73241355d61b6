// The planner's odds follow a number as it is typed, and its journey outlives a visit to the game.

import { extensions } from "./main.js";
import { ask, isServed, pageStore } from "./wire.js";

const PAUSE_MS = 600;

extensions.push(({ model, root }) => {
  let pause = 0;
  root.addEventListener("input", ({ target }) => {
    clearTimeout(pause);
    if (!(target instanceof HTMLInputElement) || !/^\d+$/.test(target.value) || !Number(target.value)) return;
    pause = setTimeout(() => target.dispatchEvent(new Event("change", { bubbles: true })), PAUSE_MS);
  });
  root.addEventListener("change", () => clearTimeout(pause));

  if (!isServed()) return;
  // "Odds from here" asks for one journey, whatever was being planned before.
  const asks = new URLSearchParams(location.hash.slice(1));
  let resumed = asks.has("group");
  let way = asks.get("way");
  return () => {
    const asked = root.querySelector("[data-journey]")?.getAttribute("data-journey");
    if (!asked) return;
    if (way) {
      // A route from the map is taken once, so that a reload keeps what was then done to it.
      ask(model, { kind: "do", name: "take", args: { way } });
      way = null;
      for (const name of ["way", "group"]) asks.delete(name);
      history.replaceState(history.state, "", `#${asks}`);
    }
    const before = resumed ? null : pageStore("journey").read();
    resumed = true;
    if (before && before !== asked) ask(model, { kind: "do", name: "resume", args: JSON.parse(before) });
    else pageStore("journey").write(asked);
  };
});
