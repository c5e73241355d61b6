// Alt and a letter, by the letter that is on the key and not by the key's place.

import { isControl, isTick } from "./morph.js";

const NOT_LATIN = /^(?!\p{Script=Latin})[\p{L}\p{M}]+$/u;

const isMac = () => /^(Mac|iP)/.test(navigator.platform);

/** @param {KeyboardEvent} event @returns {string} A capital, or "" if the key has no letter. */
function letterOf({ key, keyCode }) {
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  // A Mac's Option makes a symbol of the letter. Only keyCode still follows the layout then, and
  // on a layout of another script it is the Latin letter that shares the key.
  const known = (isMac() || NOT_LATIN.test(key)) && keyCode >= 65 && keyCode <= 90;
  return known ? String.fromCharCode(keyCode) : "";
}

/**
 * @param {HTMLElement} scope
 * @param {(letter: string) => boolean} use Says whether the letter is a shortcut.
 * @param {AbortSignal} signal
 */
export function listenForShortcuts(scope, use, signal) {
  /** Option and E begins an accent, and may not say which letter it is until it is let go. */
  let undecided = "";

  /** @param {KeyboardEvent} event */
  function tryKey(event) {
    const letter = letterOf(event);
    if (letter && !event.defaultPrevented && use(letter)) event.preventDefault();
  }

  /** @param {KeyboardEvent} event */
  function down(event) {
    if (event.repeat) return;
    undecided = "";
    // In a box, Option and a letter is how a Mac types an accent.
    const accent = isMac() && isControl(event.target) && !isTick(event.target);
    if (!event.altKey || event.ctrlKey || event.metaKey || accent) return;
    if (event.key === "Dead" && !letterOf(event)) undecided = event.code;
    else tryKey(event);
  }

  /** @param {KeyboardEvent} event */
  function up(event) {
    if (!undecided || event.code !== undecided) return;
    undecided = "";
    tryKey(event);
  }

  scope.addEventListener("keydown", down, { signal });
  scope.addEventListener("keyup", up, { signal });
}
