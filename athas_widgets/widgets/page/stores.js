// What the browser keeps for us. Its user may block that, and it can be full: the page then works
// as before, and only forgets more at a reload.

/** @param {"localStorage" | "sessionStorage"} area @param {string} name */
export function recall(area, name) {
  try {
    return window[area].getItem(`athas ${name}`);
  } catch {
    return null;
  }
}

/** @param {"localStorage" | "sessionStorage"} area @param {string} name @param {string | null} text Null forgets it. */
export function remember(area, name, text) {
  try {
    if (text === null) window[area].removeItem(`athas ${name}`);
    else window[area].setItem(`athas ${name}`, text);
  } catch {}
}
