// What has been typed or ticked and not yet sent. It stays with its own control through a redraw,
// and outlives a reload.

import { identity, isControl, isEdited, isTick, revert } from "./morph.js";
import { pageStore } from "./wire.js";

/** @typedef {import("./morph.js").Control} Control */

/** The things that a control belongs to, from itself outwards. @param {Element} control */
export function pathOf(control) {
  const parts = [];
  for (let at = control.parentElement; at && !at.matches(".aw-panel"); at = at.parentElement) {
    if (at.matches("[data-key], form")) parts.push(identity(at), at.dataset.epoch ?? "");
  }
  return JSON.stringify([identity(control), ...parts]);
}

/** @param {Element} page @param {string} path */
export function controlAt(page, path) {
  return [...page.querySelectorAll("input, select, textarea")].filter(isControl).find((c) => pathOf(c) === path);
}

/** @param {Control} control */
export function valueOf(control) {
  return isTick(control) ? control.checked : control.value;
}

/**
 * @param {HTMLElement} page
 * @param {string} name To keep it under through a reload.
 */
export function typedOn(page, name) {
  const store = pageStore(`typed ${name}`);
  /** @type {{values?: Record<string, string | boolean>, shown?: Record<string, string>}} */
  const before = store.read() ?? {};
  /** Each edited control by path. One from before a reload has only its value, until it is drawn. */
  const edits = new Map(
    Object.entries(before.values ?? {}).map(([path, value]) => [path, { value, control: /** @type {Control | null} */ (null) }]),
  );
  const shown = edits.size ? { ...before.shown } : {};
  let awaited = edits.size > 0;

  function save() {
    const values = Object.fromEntries([...edits].map(([path, { value }]) => [path, value]));
    store.write(edits.size ? { values, shown } : null);
  }

  /** Puts each value in its own control, and gives those that it filled. */
  function settle() {
    if (!edits.size || page.querySelector(".aw-waiting")) return [];
    const filled = [];
    for (const [path, edit] of edits) {
      if (edit.control?.isConnected && pathOf(edit.control) === path) {
        if (!isEdited(edit.control)) edits.delete(path);
        continue;
      }
      if (edit.control?.isConnected) revert(edit.control);
      const control = (edit.control = controlAt(page, path) ?? null);
      if (!control && !awaited) edits.delete(path);
      if (!control) continue;
      if (isTick(control)) control.checked = Boolean(edit.value);
      else control.value = String(edit.value);
      if (control.dataset.field && isEdited(control)) control.dataset.unsaved = "";
      filled.push(control);
    }
    save();
    return filled;
  }

  return {
    settle,
    /** What was open when the text was typed, if the page has been reloaded since. */
    reopen: edits.size ? { ...shown } : null,
    /** Once that is open again, whatever has no control is given up. */
    reopened() {
      awaited = false;
      return settle();
    },
    /** @param {Record<string, string>} opened */
    noteShown(opened) {
      Object.assign(shown, opened);
    },
    /** @param {Control} control */
    note(control) {
      // A list or a tick that saves itself is sent at once, and the outbox keeps it.
      const sendsAtOnce = control.dataset.field && control.type !== "text";
      if (sendsAtOnce || control.type === "file") return;
      edits.set(pathOf(control), { value: valueOf(control), control });
      settle();
    },
    /** What is on its way must not come back after a reload, to be sent twice. @param {Control[]} controls */
    sending(controls) {
      for (const control of controls) edits.delete(pathOf(control));
      save();
    },
  };
}
