// The planner's odds follow a number as it is typed, and its journey outlives a reload.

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
  let resumed = false;
  return () => {
    const asked = root.querySelector("[data-journey]")?.getAttribute("data-journey");
    if (!asked) return;
    const before = resumed ? null : pageStore("journey").read();
    resumed = true;
    if (before && before !== asked) ask(model, { kind: "do", name: "resume", args: JSON.parse(before) });
    else pageStore("journey").write(asked);
  };
});
