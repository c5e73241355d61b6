// One copy of each stylesheet on a page. anywidget's `_css` would add the shared ones again for
// every widget, and the browser would try each copy on every element that changes.

/** @param {[name: string, css: string][]} sheets */
export function addStyles(sheets) {
  for (const [name, css] of sheets) {
    const id = `athas ${name}`;
    const style = document.getElementById(id) ?? document.head.appendChild(Object.assign(document.createElement("style"), { id }));
    // A user's own is changed by running its cell again.
    if (style.textContent !== css) style.textContent = css;
  }
}
