// The page's one voice for screen readers: each thing is said once, even if it was just said.
const GATHER_MS = 150; // Long enough for a dialog to close on the action that is announced.
const KEPT_MS = 10000;
const MOST_DICE = 8;
// What waits for an answer from this seat.
const CALLS = "#my-turn, .dock [id^=prompt-], .alerts .card[id]";

const onPhone = document.body.matches(".phone");
const region = document.getElementById("announcer");
const words = document.getElementById("words")?.dataset;
const textOf = (element) => element.getAttribute("aria-label") ?? element.textContent.trim();
const textsIn = (element, selector) => [...element.querySelectorAll(selector)].map(textOf);
let waiting = [];
let calls = new Set();

export function say(text) {
  if (region && waiting.push(text) === 1) setTimeout(speak, GATHER_MS);
}

function speak() {
  // An open dialog silences the rest of the page, so each has a region of its own.
  const place = document.querySelector("dialog[open] > [data-announcer]") ?? region;
  for (const textContent of waiting) {
    const line = Object.assign(document.createElement("p"), { textContent });
    place.append(line);
    setTimeout(() => line.remove(), KEPT_MS);
  }
  waiting = [];
}

// A phone may be speaking aloud at the table: it does not read a secret out, nor say that it is one.
function readingOf(card) {
  const secret = card.matches(".secret");
  if (secret && onPhone) return words.news;
  const dice = textsIn(card, ".die");
  const parts = textsIn(card, `${secret ? ".label, " : ""}.title, .said, .aloud, .drawing[aria-label], .result`);
  return [...parts, dice.length <= MOST_DICE && dice.join(", ")].filter(Boolean).join(". ");
}

const creatureOf = (turn) => turn.querySelector("[name=creature]").value;
const keyOf = (call) => (call.id === "my-turn" ? creatureOf(call) + textsIn(call, "h2")[0].match(/\d+$/) : call.id);

function newCalls() {
  const [former, current] = [calls, [...document.querySelectorAll(CALLS)]];
  calls = new Set(current.map(keyOf));
  return current.filter((call) => !former.has(keyOf(call)));
}

function announceTurn(turn) {
  // Nobody else may learn that this player moves a creature in their thrall.
  if (document.getElementById(`order-${creatureOf(turn)}`)) return say(words.news);
  say(textsIn(turn, "h2")[0]);
  document.dispatchEvent(new Event("turn:mine"));
}

// The cards that a frame has added, then what it asks of this seat.
export function announce(cards) {
  const asked = newCalls();
  const turn = asked.find((call) => call.id === "my-turn");
  const readings = cards.filter((card) => !(turn && card.matches("[data-kind=turn]"))).map(readingOf);
  readings.filter((text, n) => text !== words.news || readings.indexOf(text) === n).forEach(say);
  for (const call of asked) {
    if (call === turn) announceTurn(turn);
    else say(onPhone ? words.asked : call.querySelector("p").innerText.replace(/\n+/g, ". "));
  }
}

newCalls();
for (const dialog of region ? document.querySelectorAll("dialog") : []) {
  dialog.appendChild(region.cloneNode()).removeAttribute("id");
}
