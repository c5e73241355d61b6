// A light page's stand-in for a kernel: one websocket to the server, opened again whenever it drops.

import { render } from "./main.js";
import { join, showNotice } from "./wire.js";

const RETRY_MS = 1000;
const CONNECT_MS = 8000;
const [REFUSED, DISPLACED] = [4000, 4001];
const PAUSED = "This link is open on too many pages, so this one has paused. Tap it to carry on here.";

/**
 * @typedef {object} Shown One widget of the page: the player's sheet, or one of the GM's own.
 * @property {(name: string, value: unknown) => void} set
 * @property {(reply: import("./wire.js").Reply) => void} hear
 */

function openLightPage() {
  const { light: page, socket: path, version } = document.body.dataset;
  /** @type {Shown[]} By their places. */
  const widgets = [];
  /** @type {WebSocket | undefined} */
  let socket;
  let [opened, shown] = [0, {}];
  /** Why the server ended the socket, if it is not to be opened again unasked. */
  let ended = 0;
  /** @type {import("./wire.js").Message & {place: number} | null} */
  let unanswered = null;

  /** @param {Record<string, any>} frame The first that the server sent of it. */
  function add(frame) {
    /** @type {Record<string, unknown>} */
    const traits = {
      html: frame.html, _keyed: true, _kernel: "light", _id: String(frame.place), _page: frame.page ?? page,
      _sheets: frame.sheets ?? [], _most_bytes: frame.most_bytes,
    };
    /** @type {Record<string, Set<(...args: any[]) => void>>} */
    const listeners = { "change:html": new Set(), "msg:custom": new Set() };
    /** @type {import("./wire.js").Model} */
    const model = {
      get: (name) => traits[name],
      set(name, value) {
        traits[name] = value;
        for (const listener of listeners["change:html"]) listener();
      },
      on: (event, listener) => void listeners[event].add(listener),
      off: (event, listener) => void listeners[event].delete(listener),
      send(message) {
        unanswered = { .../** @type {import("./wire.js").Message} */ (message), place: frame.place };
        if (ended) answerAlone();
        else if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(unanswered));
      },
      reconnect: () => void (Date.now() - opened > CONNECT_MS && connectAfresh()),
    };
    const hear = (/** @type {object} */ reply) => [...listeners["msg:custom"]].forEach((listener) => listener(reply, []));
    widgets[frame.place] = { set: model.set, hear };
    join(model);
    render({ model, el: /** @type {HTMLElement} */ (document.querySelector("main")) });
  }

  /** @param {import("./wire.js").Reply} reply */
  function answered(reply) {
    if (!unanswered || reply.id !== unanswered.id) return;
    const asker = widgets[unanswered.place];
    unanswered = null;
    asker.hear(reply);
  }

  /** With no socket the page answers itself. Only a press takes a seat back, or pages would take turns for ever. */
  function answerAlone() {
    if (!unanswered) return;
    if (ended === DISPLACED && unanswered.kind !== "ping") connectAfresh();
    else answered({ id: unanswered.id, error: "The server has closed this page. Load it again." });
  }

  function connectAfresh() {
    socket?.close();
    const own = (socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${path}`));
    if (ended === DISPLACED) showNotice("");
    [opened, ended] = [Date.now(), 0];
    own.onopen = () => {
      own.send(JSON.stringify({ key: new URLSearchParams(location.hash.slice(1)).get("key") ?? "", shown }));
      if (unanswered) own.send(JSON.stringify({ ...unanswered, again: true }));
    };
    own.onmessage = ({ data }) => {
      const frame = JSON.parse(data);
      // The server has been upgraded since this page was loaded.
      if (frame.version !== version) return location.reload();
      shown = frame.shown;
      if (!widgets[frame.place]) add(frame);
      else if (frame.html) widgets[frame.place].set("html", frame.html);
      if (frame.reply) answered(frame.reply);
    };
    own.onclose = ({ code }) => {
      if (own !== socket) return;
      if (code !== REFUSED && code !== DISPLACED) return setTimeout(() => own === socket && connectAfresh(), RETRY_MS);
      ended = code;
      if (ended === DISPLACED) showNotice(PAUSED);
      answerAlone();
    };
  }

  // A socket that has slept can look open and be dead, and a new one is quicker than finding out.
  const wake = () => document.hidden || connectAfresh();
  for (const event of ["visibilitychange", "resume"]) document.addEventListener(event, wake);
  addEventListener("online", wake);
  addEventListener("pointerdown", () => ended === DISPLACED && connectAfresh());
  connectAfresh();
}

openLightPage();
