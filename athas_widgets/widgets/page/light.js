// A light page's stand-in for a kernel: one websocket to the server, opened again whenever it drops.

import { render } from "./main.js";
import { join, showNotice } from "./wire.js";

const RETRY_MS = 1000;
const CONNECT_MS = 8000;
const [REFUSED, DISPLACED] = [4000, 4001];
const PAUSED = "This link is open on too many pages, so this one has paused. Tap it to carry on here.";

/** @param {() => void} drawn Called when the first HTML has come. @returns {import("./wire.js").Model} */
function lightModel(drawn) {
  const { light: page, socket: path, version } = document.body.dataset;
  /** @type {Record<string, unknown>} */
  const traits = { html: "", _keyed: true, _kernel: "light", _id: "", _page: page, _sheets: [] };
  /** @type {Record<string, Set<(...args: any[]) => void>>} */
  const listeners = { "change:html": new Set(), "msg:custom": new Set() };
  /** @type {WebSocket | undefined} */
  let socket;
  let [opened, shown] = [0, {}];
  /** Why the server ended the socket, if it is not to be opened again unasked. */
  let ended = 0;
  /** @type {import("./wire.js").Message | null} */
  let unanswered = null;

  /** @param {string} name @param {unknown} value */
  function set(name, value) {
    const first = !traits.html;
    traits[name] = value;
    if (first) drawn();
    else for (const listener of listeners["change:html"]) listener();
  }

  /** @param {import("./wire.js").Reply} reply */
  function answered(reply) {
    if (reply.id === unanswered?.id) unanswered = null;
    for (const listener of [...listeners["msg:custom"]]) listener(reply, []);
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
      [shown, traits._most_bytes] = [frame.shown, frame.most_bytes];
      if (frame.html) set("html", frame.html);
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
  return {
    get: (name) => traits[name],
    set,
    on: (event, listener) => void listeners[event].add(listener),
    off: (event, listener) => void listeners[event].delete(listener),
    send(message) {
      unanswered = /** @type {import("./wire.js").Message} */ (message);
      if (ended) answerAlone();
      else if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
    },
    reconnect: () => void (Date.now() - opened > CONNECT_MS && connectAfresh()),
  };
}

const light = lightModel(() => {
  join(light);
  render({ model: light, el: /** @type {HTMLElement} */ (document.querySelector("main")) });
});
