// The link to the server: a websocket when one gets through, polling meanwhile.
import { say } from "./announcer.js";
import { notify } from "./notices.js";
import { openedQuery } from "./opened.js";
import { drawFrame } from "./screen.js";

const ANSWER_MS = 4000;
const SILENCE_MS = 35000; // The server's heart beats every 15 s.
const POLL_MS = 2000;
const LONGEST_RETRY_MS = 15000;
const SETTLE_MS = 1500; // A phone that wakes goes through every state in less.

let cursor = document.body.dataset.cursor;
let socket, watchdog, retryTimer, pollTimer, lastRefusal, sayTimer;
let saidState = "live";
let failures = 0;
let heardAt = 0;
let polling = false;
let pollsAgain = false;

const isOpen = () => socket?.readyState === WebSocket.OPEN;

function sayState(state) {
  if (state === saidState) return;
  saidState = state;
  const banner = document.querySelector(`[data-link-state=${state}]`);
  say(banner?.textContent ?? document.getElementById("words")?.dataset.back);
}

function setState(state) {
  const before = document.body.dataset.link;
  if (state === before) return;
  document.body.dataset.link = state;
  for (const banner of document.querySelectorAll("[data-link-state]")) {
    banner.hidden = banner.dataset.linkState !== state;
  }
  clearTimeout(sayTimer);
  sayTimer = setTimeout(sayState, SETTLE_MS, state);
  if (before === "offline") document.dispatchEvent(new Event("link:back"));
}

function receive(frame) {
  if (frame.signal === "level") import("../people/meters.js").then(({ showLevel }) => showLevel(frame));
  else if (frame.signal) document.dispatchEvent(new CustomEvent(`signal:${frame.signal}`, { detail: frame.value }));
  if (!frame.cursor) return;
  cursor = frame.cursor;
  drawFrame(frame);
}

function expectWithin(delay) {
  clearTimeout(watchdog);
  watchdog = setTimeout(lose, delay);
}

// The one that early.js opened, once, unless it has closed since.
function earlySocket() {
  const early = window.earlySocket;
  delete window.earlySocket;
  return early?.readyState <= WebSocket.OPEN ? early : null;
}

function connect() {
  clearTimeout(retryTimer);
  if (socket) return;
  socket = earlySocket() ?? new WebSocket(new URL(`live?language=${document.documentElement.lang}`, location.href.replace("http", "ws")));
  socket.onopen = () => socket.send(cursor + openedQuery());
  if (isOpen()) socket.onopen();
  socket.onclose = lose;
  socket.onmessage = (event) => {
    const frame = JSON.parse(event.data);
    if (frame.error) return turnedAway(frame.error);
    failures = 0;
    heardAt = Date.now();
    expectWithin(SILENCE_MS);
    receive(frame);
    setState("live");
  };
  expectWithin(2 * ANSWER_MS);
}

// The page keeps up by polling, and tries the socket again from time to time.
function turnedAway(cause) {
  if (cause !== lastRefusal) notify(cause, { refusal: true });
  lastRefusal = cause;
  lose();
}

function lose() {
  clearTimeout(watchdog);
  if (socket) {
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
    socket = null;
  }
  if (document.body.dataset.link === "live") setState("offline");
  clearTimeout(retryTimer);
  retryTimer = setTimeout(connect, Math.min(250 * 2 ** failures++, LONGEST_RETRY_MS));
  poll();
}

async function poll() {
  clearTimeout(pollTimer);
  if (polling || document.body.dataset.link === "live") return;
  polling = true;
  pollsAgain = false;
  const asked = cursor;
  try {
    const response = await fetch(`poll?cursor=${asked}${openedQuery()}`, { signal: AbortSignal.timeout(8000) });
    if (response.status === 401) return location.reload(); // The page then says why.
    if (!response.ok) throw new Error(response.statusText);
    const frame = await response.json();
    // An open socket has been told the cursor, and owns the page from there.
    if (!isOpen() && cursor === asked) {
      receive(frame);
      if (document.body.dataset.link === "offline") connect();
      setState("polling");
    }
  } catch {
    if (document.body.dataset.link !== "live") setState("offline");
  } finally {
    polling = false;
    pollTimer = setTimeout(poll, pollsAgain ? 0 : POLL_MS);
  }
}

// A socket can stall without closing: make it speak.
function probe() {
  if (isOpen()) {
    socket.send("ping");
    expectWithin(ANSWER_MS);
  } else if (!socket) {
    connect();
    poll();
  }
}

// An action should be echoed at once. If it is not, the link is in doubt.
export function expectEcho() {
  const sentAt = Date.now();
  setTimeout(() => heardAt < sentAt && probe(), 1000);
}

// A signal is worth nothing later, so without a clear socket it is dropped.
export function sendSignal(signal, value) {
  if (isOpen() && !socket.bufferedAmount) socket.send(JSON.stringify({ signal, value }));
}

export function pollNow() {
  if (!isOpen()) poll();
}

function sayWhatIsOpen() {
  if (isOpen()) {
    socket.send(openedQuery());
    expectEcho();
  } else if (document.body.dataset.link === "polling") {
    pollsAgain = true;
    poll();
  }
}

export function startLive() {
  document.addEventListener("opened:changed", sayWhatIsOpen);
  const wake = () => document.visibilityState === "visible" && probe();
  document.addEventListener("visibilitychange", wake);
  addEventListener("pageshow", wake);
  addEventListener("online", wake);
  addEventListener("offline", probe);
  connect();
}
