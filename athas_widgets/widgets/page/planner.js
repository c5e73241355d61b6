// The planner's odds follow a number as it is typed, and its journey outlives a visit to the game.

import { extensions } from "./main.js";
import { ask, inVoila, pageStore } from "./wire.js";

const PAUSE_MS = 600;

extensions.push(({ model, root }) => {
  let pause = 0;
  root.addEventListener("input", ({ target }) => {
    clearTimeout(pause);
    if (!(target instanceof HTMLInputElement) || !/^\d+$/.test(target.value) || !Number(target.value)) return;
    pause = setTimeout(() => target.dispatchEvent(new Event("change", { bubbles: true })), PAUSE_MS);
  });
  root.addEventListener("change", () => clearTimeout(pause));

  if (!inVoila()) return;
  // "Odds from here" asks for one journey, whatever was being planned before.
  let resumed = new URLSearchParams(location.hash.slice(1)).has("group");
  return () => {
    const asked = root.querySelector("[data-journey]")?.getAttribute("data-journey");
    if (!asked) return;
    const before = resumed ? null : pageStore("journey").read();
    resumed = true;
    if (before && before !== asked) ask(model, { kind: "do", name: "resume", args: JSON.parse(before) });
    else pageStore("journey").write(asked);
  };
});
