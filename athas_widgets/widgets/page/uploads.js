// Files that are dropped on, or picked in, an element made with `drop_zone` (templates/uploads.html).
// Sizes are checked here first, so that nobody waits for a refusal. The kernel checks again.

import { clearRefusal } from "./controls.js";
import { extensions } from "./main.js";
import { ask, outbox } from "./wire.js";

// A websocket message over 10 MiB drops the socket, and a slow one looks like a lost connection.
const CHUNK_BYTES = 250_000;
const QUIET_MS = 1000;

/** @param {File[]} files @param {DOMStringMap} limits */
function refusalOf(files, { mostFiles, mostBytes, what }) {
  if (files.length > Number(mostFiles)) {
    return mostFiles === "1" ? "Choose one file." : `Choose at most ${mostFiles} files at a time.`;
  }
  const large = files.find((file) => file.size > Number(mostBytes));
  const most = Number(mostBytes) / 1e6;
  return large && `“${large.name}” is too large: the most for ${what} is ${most.toLocaleString("en")} MB.`;
}

/**
 * @param {import("./wire.js").Model} model @param {File[]} files
 * @param {(share: number) => void} progress
 * @returns {Promise<import("./wire.js").Reply>}
 */
async function sendFiles(model, files, progress) {
  const total = files.reduce((sum, file) => sum + file.size, 0);
  /** @type {import("./wire.js").Reply} */
  let reply = {};
  let sent = 0;
  for (const [place, file] of files.entries()) {
    let offset = 0;
    do {
      const chunk = await file.slice(offset, offset + CHUNK_BYTES).arrayBuffer().catch(() => null);
      if (!chunk) return { error: `“${file.name}” cannot be read. Choose a file, not a folder.` };
      const args = { name: file.name, size: file.size, offset, place, files: files.length };
      const buffers = chunk.byteLength ? [chunk] : [];
      [offset, sent] = [offset + CHUNK_BYTES, sent + chunk.byteLength];
      progress(sent / (total || 1));
      reply = await ask(model, { kind: "do", name: "upload", args }, { buffers });
      if (reply.error) return reply;
    } while (offset < file.size);
  }
  return reply;
}

extensions.push(({ model, root, answer }) => {
  let sending = false;
  /** @param {Event} event */
  const zoneOf = ({ target }) => {
    const zone = target instanceof Element && target.closest(".aw-panel")?.querySelector("[data-upload]");
    return zone instanceof HTMLElement ? zone : null;
  };

  /** @param {HTMLElement} zone @param {File[]} files */
  async function upload(zone, files) {
    if (!files.length) return;
    clearRefusal(root);
    const error = sending ? "Wait for the last file to be read." : refusalOf(files, zone.dataset);
    if (error) return answer(zone, { error });
    sending = true;
    root.dataset.sending = "";
    const status = Object.assign(document.createElement("p"), { className: "aw-progress", textContent: "Sending…" });
    status.setAttribute("role", "status");
    const slow = setTimeout(() => root.append(status), QUIET_MS);
    // A file cannot be kept through a reload, so its loss is told instead.
    outbox.replace("upload", { kind: "do", id: "upload", lost: `“${files[0].name}” did not arrive. Choose it again.` });
    const reply = await sendFiles(model, files, (share) => {
      root.style.setProperty("--sent", `${share * 100}%`);
      status.textContent = share < 1 ? `Sending… ${Math.floor(share * 100)}%` : "Reading…";
    });
    outbox.replace("upload");
    clearTimeout(slow);
    status.remove();
    root.style.removeProperty("--sent");
    delete root.dataset.sending;
    sending = false;
    answer(zone, reply);
  }

  root.addEventListener("change", (event) => {
    const [zone, input] = [zoneOf(event), event.target];
    if (!zone || !(input instanceof HTMLInputElement) || !input.files) return;
    upload(zone, [...input.files]);
    // So that the same file, once mended, can be chosen again.
    input.value = "";
  });
  // The whole panel takes a drop: a near miss would make the browser leave the page for the file.
  root.addEventListener("dragover", (event) => {
    if (!zoneOf(event) || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    root.dataset.dropping = "";
  });
  root.addEventListener("dragleave", () => delete root.dataset.dropping);
  root.addEventListener("drop", (event) => {
    const zone = zoneOf(event);
    delete root.dataset.dropping;
    if (!zone || !event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    upload(zone, [...event.dataTransfer.files]);
  });
});
