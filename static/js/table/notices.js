// Brief things said over the page: a refusal, a warning, a result that landed out of sight.
import { say } from "./announcer.js";

const FLASH_MS = 4500;
const MOST_FLASHED = 4;
const REACTION_MS = 700;
const OWN_RESULT_MS = 2500;
const NOTICE_MS = 6000;
const FADES_AFTER_MS = { sign: 10000, say: 15000, sketch: 20000, shown: 45000, title_shown: 10000 };
const PRIVATE = ":is([data-kind=say], [data-kind=sketch]).secret, [data-kind=order]";
const BODY = "[data-kind=body]";
const SHOWN = "[data-kind=shown], [data-kind=title_shown]";
const FELT = `[data-kind=whisper], ${BODY}, ${SHOWN}`;
const onPhone = document.body.matches(".phone");
const layer = document.querySelector(".notices");
let flashTimer, noticeTimer;
let actedAt = 0;
let unsentKeys = "";

function fromTemplate(id) {
  return document.getElementById(id).content.firstElementChild.cloneNode(true);
}

// An open dialog makes the rest of the page inert.
function bringForward() {
  const front = document.querySelector("dialog[open]") ?? document.body;
  if (layer.parentElement !== front) front.append(layer);
}

// A refusal stays until it is dismissed or the next action is sent; anything else fades.
export function notify(text, { refusal = false, retry = null, discard = null, discardLabel } = {}) {
  const toast = fromTemplate("notice-template");
  toast.classList.toggle("bad", refusal);
  toast.querySelector("p").textContent = text;
  toast.querySelector("[data-dismiss]").addEventListener("click", clearNotice);
  if (retry) {
    const button = toast.querySelector("[data-retry]");
    Object.assign(button, { hidden: false, textContent: retry.label });
    button.addEventListener("click", retry.run);
  }
  if (discard) {
    const button = toast.querySelector("[data-discard]");
    Object.assign(button, { hidden: false, textContent: discardLabel ?? button.textContent });
    for (const listener of [discard, clearNotice]) button.addEventListener("click", listener);
  }
  clearNotice();
  bringForward();
  document.getElementById("notice").append(toast);
  say(text);
  if (retry) document.dispatchEvent(new CustomEvent("notice:retry", { detail: toast.querySelector("[data-retry]") }));
  if (!refusal) noticeTimer = setTimeout(clearNotice, NOTICE_MS);
}

// One notice for all that waits to be sent. Jobs that follow one another under one label share a line.
export function showUnsent(jobs, { send, discard }) {
  const place = document.getElementById("unsent");
  const keys = jobs.map(({ key }) => key).join();
  if (keys === unsentKeys) return;
  const isNew = !unsentKeys;
  unsentKeys = keys;
  if (!jobs.length) return place.replaceChildren();
  const groups = [];
  for (const job of jobs) {
    if (groups.at(-1)?.[0].label === job.label) groups.at(-1).push(job);
    else groups.push([job]);
  }
  const toast = fromTemplate("unsent-template");
  const model = toast.querySelector("li");
  model.replaceWith(
    ...groups.map((group) => {
      const line = model.cloneNode(true);
      const count = group.filter((job) => !job.replaces).length;
      line.querySelector("span").textContent = group[0].label + (count > 1 ? ` × ${count}` : "");
      line.querySelector("button").addEventListener("click", () => discard(group));
      return line;
    }),
  );
  toast.querySelector("[data-send]").addEventListener("click", send);
  place.replaceChildren(toast);
  if (!isNew) return;
  bringForward();
  say(`${toast.querySelector("b").textContent} · ${jobs[0].label}`);
}

export function sayUnloaded() {
  notify(document.getElementById("words").dataset.unloaded, { refusal: true });
}

export function clearNotice() {
  clearTimeout(noticeTimer);
  document.getElementById("notice").replaceChildren();
}

export function expectOwnResult() {
  actedAt = Date.now();
}

export const isOwnResult = () => Date.now() - actedAt < OWN_RESULT_MS;

function copyOf(card) {
  const copy = card.cloneNode(true);
  for (const tool of copy.querySelectorAll("form, [data-popup*=correction]")) tool.remove();
  for (const control of copy.querySelectorAll("button, summary, a, [tabindex]")) control.tabIndex = -1;
  // A tap already on its way still lands beneath; a later one puts the card away.
  setTimeout(() => copy.classList.add("settled"), REACTION_MS);
  copy.addEventListener("click", () => copy.remove());
  return copy;
}

// Once play has moved on, a scene's text would only be in the way.
export function clearScene() {
  for (const card of document.querySelectorAll(`#whispers :is(${SHOWN}):not(.secret)`)) card.remove();
}

function showWhole(card) {
  const [stack, copy] = [document.getElementById("whispers"), copyOf(card)];
  stack.append(copy);
  stack.scrollTop = stack.scrollHeight;
  // What is said to all fades, or a lively table would bury the screen.
  const delay = !card.matches(".secret") && FADES_AFTER_MS[card.dataset.kind];
  if (delay) setTimeout(() => copy.remove(), delay);
}

// In a silence, writing stands in for speech.
const isQuietTalk = (card) =>
  card.querySelector(".drawing") || (card.matches("[data-kind=say]") && document.getElementById("silence"));

function isStageInSight() {
  const box = document.querySelector("#stage .told")?.getBoundingClientRect();
  return box?.height && box.top >= 0 && box.bottom <= innerHeight && !document.querySelector("dialog[open]");
}

// One's own result shows whole, by the thumb, with what followed from it. Anyone else's is a line
// at the top, out of the way, except quiet talk, and a private message, which waits to be read.
export function flash(unseen) {
  const cards = onPhone && isStageInSight() ? unseen.filter((card) => !card.matches(SHOWN)) : unseen;
  const own = isOwnResult();
  const isPrivate = (card) => card.matches(PRIVATE) || (onPhone && card.matches(FELT));
  const whispers = cards.filter((card) => isPrivate(card) || (isQuietTalk(card) && !own));
  // Yesterday's symptoms are in the journal. Left here, they would pile up over the game.
  if (whispers.some((card) => card.matches(BODY))) {
    for (const old of document.querySelectorAll(`#whispers ${BODY}`)) old.remove();
  }
  whispers.forEach(showWhole);
  const others = cards.filter((card) => !whispers.includes(card));
  const having = (selector) => others.find((card) => card.matches(selector));
  const main = having("[data-kind=march]") ?? having(":has(.result)") ?? others[0];
  const copies = (own ? others.slice(0, MOST_FLASHED) : others.filter((card) => card === main)).map(copyOf);
  copies.forEach((copy, n) => copy.classList.add(own ? (n ? "sequel" : "own") : "overheard"));
  document.getElementById("flash").replaceChildren(...copies);
  clearTimeout(flashTimer);
  flashTimer = setTimeout(clearFlash, FLASH_MS);
}

export function clearFlash({ whispers = false } = {}) {
  document.getElementById("flash").replaceChildren();
  if (whispers) document.getElementById("whispers").replaceChildren();
}

document.addEventListener("close", () => document.body.append(layer), true);
