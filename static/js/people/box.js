// The box's dice keys and its preview. Only the server reads the text. The box also works without
// this code, or offline: the server then refuses a text that has two readings, and it comes back.
import { csrfToken } from "../table/outbox.js";

const TYPING_MS = 120;
const LATE_MS = 900;
const EMBLEMS = new URL("../../vendor/game-icons/", import.meta.url);

const byId = (id) => document.getElementById(id);
let box, field, reading, ownFace, pause, patience, drawn, lastRoll;
let asked = 0;

// "2d6 + 1" and "d6" give "3d6 + 1". What cannot be merged is added before any comment.
function withTerm(text, term) {
  const [, formula, comment] = text.match(/^([^#]*?)\s*(#.*)?$/s);
  const [, count, sides] = term.match(/^(\d*)d(\d+)$/) ?? [];
  let merged;
  if (sides) {
    const same = new RegExp(`(^|\\+ )(\\d*)d${sides}(?=$| [+−-])`);
    const more = (_, lead, had) => `${lead}${Number(had || 1) + Number(count || 1)}d${sides}`;
    const first = `${count || 1}d${sides}`;
    if (same.test(formula)) merged = formula.replace(same, more);
    else merged = formula ? `${formula} + ${first}` : first;
  } else {
    const [, dice, sign = "+", flat = 0] = formula.match(/^(.*?)(?: ([+−-]) (\d+))?$/s);
    const sum = (sign === "+" ? Number(flat) : -flat) + Number(term);
    merged = (dice || field.parentElement.dataset.usual) + (sum ? ` ${sum < 0 ? "−" : "+"} ${Math.abs(sum)}` : "");
  }
  return comment ? `${merged} ${comment}` : merged;
}

// With neither, the server guesses.
function sendAs(kind) {
  for (const radio of box.elements.read_as) radio.checked = radio.value === kind;
}

function write(text, readAs) {
  field.value = text;
  sendAs(readAs);
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function clearPreview(className = "") {
  Object.assign(reading, { className, innerHTML: "" });
  drawn = undefined;
}

// At once, a preview stops vouching for a text or a setting that has changed since.
function refresh() {
  const mine = ++asked;
  [pause, patience].forEach(clearTimeout);
  reading.querySelector("[name=previewed]")?.remove();
  if (!field.value.trim()) return clearPreview();
  reading.classList.add("stale");
  pause = setTimeout(() => preview(mine), TYPING_MS);
  patience = setTimeout(() => clearPreview("late"), LATE_MS);
}

async function preview(mine) {
  const options = { method: "POST", body: new URLSearchParams(new FormData(box)), headers: { "X-CSRFToken": csrfToken() } };
  const html = await fetch("reading", options).then((response) => response.ok && response.text()).catch(() => null);
  if (mine !== asked || !html) return;
  clearTimeout(patience);
  reading.className = "";
  const fresh = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  // The same words are not drawn again, or a screen reader would repeat them at each key.
  if (html === drawn) reading.firstElementChild.append(...fresh.querySelectorAll("[name=previewed]"));
  else reading.replaceChildren(fresh);
  drawn = html;
}

function showSpeaker() {
  if (!ownFace) return;
  const [hue, emblem, portrait] = byId("say-as").selectedOptions[0]?.dataset.face?.split(" ") ?? [];
  const src = portrait ? `portrait/${portrait}` : emblem ? `${EMBLEMS}${emblem}.svg` : ownFace;
  if (byId("box-face").getAttribute("src") !== src) byId("box-face").src = src;
  byId("box-face").className = `face ${hue ? `hue-${hue}` : ""}`;
}

function onInput({ target }) {
  if (target === field && !field.value) sendAs(null);
  showSpeaker();
  refresh();
}

function onClick({ target }) {
  const button = target.closest("button");
  if (!button) return;
  const { add, retype } = button.dataset;
  if (add) write(withTerm(field.value, add), "roll");
  if (button.id === "box-again") write(lastRoll, "roll");
  if (button.id === "box-options") button.setAttribute("aria-expanded", button.getAttribute("aria-expanded") !== "true");
  if (retype === undefined) return;
  write(retype, reading.firstElementChild.dataset.reads);
  field.focus();
}

function onKey(event) {
  if (event.key !== "ArrowUp" || field.value || !lastRoll) return;
  event.preventDefault();
  write(lastRoll, "roll");
}

// The fields are read and emptied while the event goes up to the document.
function onSubmit() {
  const { read_as: choice, previewed } = box.elements;
  const isRoll = previewed ? reading.firstElementChild.dataset.reads === "roll" : choice.value === "roll";
  const text = field.value;
  addEventListener("submit", () => {
    if (field.value) return;
    if (isRoll) byId("box-again").lastChild.textContent = lastRoll = text;
    byId("box-again").hidden = !lastRoll;
    byId("box-options").setAttribute("aria-expanded", "false");
    sendAs(null);
    refresh();
  }, { once: true });
}

// Not in `start`: it must be there if the box is first opened offline. The GM's page already has it.
if (!document.body.matches(".gm")) {
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL("../../css/box_panel.css", import.meta.url) }));
}

export function start(keys) {
  [box, field, reading] = ["box", "message", "reading"].map(byId);
  ownFace = byId("box-face")?.src;
  for (const key of keys.querySelectorAll("button")) key.disabled = false;
  box.addEventListener("input", onInput);
  box.addEventListener("click", onClick);
  box.addEventListener("submit", onSubmit);
  field.addEventListener("keydown", onKey);
  for (const type of ["link:back", "audience:changed"]) document.addEventListener(type, refresh);
  document.addEventListener("htmx:after:swap", showSpeaker);
  showSpeaker();
  refresh();
}
