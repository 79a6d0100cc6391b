// Keeps the screen lit while the table is alive. A page left open after the game lets it sleep.
const IDLE_MS = 30 * 60000;

let lock = null; // A promise, from the request until the release.
let idleTimer;

function stir() {
  clearTimeout(idleTimer);
  idleTimer = setTimeout(async () => (await lock)?.release(), IDLE_MS);
  if (lock || document.hidden) return;
  // The browser lets go when the page is hidden, and may refuse: on a low battery, or before a tap.
  const forget = () => (lock = null);
  lock = navigator.wakeLock.request("screen").then((held) => {
    held.addEventListener("release", forget);
    return held;
  }, forget);
}

export function start() {
  for (const sign of ["visibilitychange", "pointerup", "keydown"]) document.addEventListener(sign, stir);
  new MutationObserver(stir).observe(document.getElementById("feed"), { childList: true });
  stir();
}
