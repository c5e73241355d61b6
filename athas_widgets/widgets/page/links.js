// Leaving the page: for a campaign or the start page, or with a download.

import { isServed } from "./wire.js";

/** @param {import("./wire.js").Reply} reply */
export function download(reply) {
  const blob = new Blob([/** @type {DataView<ArrayBuffer>} */ (reply.data)], { type: reply.type });
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob) });
  link.download = reply.download;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {string} address @param {boolean} withKey */
function linkTo(address, withKey) {
  const [page, fragment = ""] = address.split("#");
  const parts = new URLSearchParams(withKey && isServed() ? location.hash.slice(1) : "");
  for (const [name, value] of new URLSearchParams(fragment)) parts.set(name, value);
  if (parts.get("campaign") === "") parts.delete("campaign");
  return `${page}${location.search.match(/^\?theme=\w+/) ?? ""}#${parts}`;
}

/** From JupyterLab a dashboard opens in a tab of its own. @param {string} address @param {boolean} withKey */
export function go(address, withKey) {
  open(linkTo(address, withKey), isServed() ? "_self" : "_blank");
}

/** @param {DocumentFragment} content */
export function addKeys(content) {
  for (const link of content.querySelectorAll("a[data-with-key]")) {
    link.setAttribute("href", linkTo(link.getAttribute("href") ?? "", true));
    if (!isServed()) link.setAttribute("target", "_blank");
  }
}
