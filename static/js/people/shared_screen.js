// The shared screen. The server draws it all; this adds what depends on time.
import { startLive } from "../table/live.js";
import { startModules } from "../table/modules.js";

const ROLL_MS = 5500;
const HURRIED_ROLL_MS = 1800; // When another is waiting.
const SHRINK_MS = 350;
const PAGE_MS = 20000;
const CONTROLS_MS = 3000;
const TICK_MS = 200;

const largeRoll = document.getElementById("large-roll");
const listedRolls = () => [...document.querySelectorAll("#rolls [data-roll]")];
const numberOf = (roll) => Number(roll.dataset.roll);
let lastEnlarged = Math.max(0, ...listedRolls().map(numberOf));
let enlargedAt = 0;
let reading = { key: null, since: 0 };
let controlsTimer, tokens;

function enlarge(roll) {
  const copy = roll.cloneNode(true);
  copy.removeAttribute("id");
  largeRoll.replaceChildren(copy);
  [lastEnlarged, enlargedAt] = [numberOf(roll), Date.now()];
}

// One at a time, oldest first. A roll that has left the list was undone, and goes at once.
function followRolls() {
  const rolls = listedRolls();
  const next = rolls.filter((roll) => numberOf(roll) > lastEnlarged).pop();
  const shown = largeRoll.firstElementChild;
  const overdue = Date.now() - enlargedAt - (next ? HURRIED_ROLL_MS : ROLL_MS);
  if (overdue > SHRINK_MS || !rolls.map(numberOf).includes(lastEnlarged)) shown?.remove();
  else shown?.classList.toggle("leaving", overdue > 0);
  if (next && !largeRoll.firstElementChild) enlarge(next);
}

// Nobody can scroll a TV, so a long text turns its own pages, and starts again.
function turnPages() {
  const text = document.querySelector("[data-pages]");
  if (text?.dataset.pages !== reading.key) reading = { key: text?.dataset.pages, since: Date.now() };
  if (!text?.clientWidth) return;
  const gap = parseFloat(getComputedStyle(text).columnGap);
  const stride = text.getBoundingClientRect().width + gap;
  const count = Math.ceil((text.scrollWidth + gap) / stride - 0.02);
  const page = Math.floor((Date.now() - reading.since) / PAGE_MS) % count;
  text.scrollLeft = page * stride;
  const [folio, words] = [document.querySelector(".folio"), count > 1 ? `${page + 1} / ${count}` : ""];
  if (folio.textContent !== words) folio.textContent = words;
}

// A token that moves needs the map seen, once what covers it has had the time of a page.
function followTokens() {
  const before = tokens;
  tokens = document.getElementById("panel-data-tokens").innerHTML;
  const moved = before && tokens && tokens !== before;
  if (moved && Date.now() - reading.since > PAGE_MS) document.querySelector(".spotlight")?.remove();
}

function stir() {
  document.body.classList.add("stirring");
  clearTimeout(controlsTimer);
  controlsTimer = setTimeout(() => document.body.classList.remove("stirring"), CONTROLS_MS);
}

function startFullScreen() {
  const button = document.getElementById("full-screen");
  button.hidden = !document.fullscreenEnabled;
  button.addEventListener("click", () => {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
  });
  document.addEventListener("fullscreenchange", () => {
    button.setAttribute("aria-pressed", Boolean(document.fullscreenElement));
    button.blur(); // Or a remote's focus would keep the buttons in sight.
  });
}

// Plain http has no wake lock, and a browser may refuse one. It lets go whenever the page is hidden.
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

for (const sign of ["pointermove", "pointerdown", "keydown"]) addEventListener(sign, stir);
document.addEventListener("visibilitychange", stayAwake);
new MutationObserver(followRolls).observe(document.getElementById("rolls"), { childList: true });
for (const tick of [followRolls, turnPages, followTokens]) setInterval(tick, TICK_MS);
startFullScreen();
stayAwake();
startLive();
startModules();
