// The card that a chip of the adventure opens, over the text so that no line moves, and the offer
// to make a button of selected words.
import { sayUnloaded } from "../table/notices.js";
import { refreshOpened } from "../table/opened.js";

const GAP_PX = 6;
const LEAST_HEIGHT_PX = 120;
const LONGEST_SELECTION = 300;
const SECRETS = ".hidden-part, .secret-box";

let root, pane, card, opener, selected;

// Under its words, or else above, and never over them. `box` is measured from the column's top.
// Where neither side has room, the text scrolls up, and then the card scrolls within itself.
function place(element, box) {
  const [frame, origin] = [pane.getBoundingClientRect(), root.getBoundingClientRect().top];
  const [first, last] = [frame.top - origin + GAP_PX, Math.min(frame.bottom, innerHeight) - origin - GAP_PX];
  const bar = root.querySelector(".script-bar")?.offsetHeight ?? 0;
  element.style.maxHeight = "";
  const [under, above] = [box.bottom + GAP_PX, box.top - GAP_PX - element.offsetHeight];
  const fitsUnder = under + element.offsetHeight <= last;
  element.style.top = `${fitsUnder || above < first ? under : above}px`;
  if (fitsUnder || above >= first) return;
  element.style.maxHeight = `${Math.max(last - first - bar - (under - box.top), LEAST_HEIGHT_PX)}px`;
  pane.scrollTop += under + element.offsetHeight - last;
}

function inColumn(...boxes) {
  const origin = root.getBoundingClientRect().top;
  return { top: Math.min(...boxes.map((each) => each.top)) - origin, bottom: Math.max(...boxes.map((each) => each.bottom)) - origin };
}

export function shutCard() {
  if (!card) return;
  const hadFocus = card.contains(document.activeElement) || document.activeElement === document.body;
  card.remove();
  card = undefined;
  if (hadFocus && opener.isConnected) opener.focus({ preventScroll: true });
  refreshOpened();
}

function openCard(from, at, more = {}) {
  const block = at.split("-")[0];
  const passage = document.getElementById(`block-${block}`);
  const words = passage.querySelector(".words").getBoundingClientRect();
  // The card that shows a passage is about all of it, which stays clear unless it is long.
  const isWhole = at.endsWith("-show") && words.height < pane.clientHeight / 3;
  const box = more.words ? selected.box : inColumn(from.getBoundingClientRect(), ...(isWhole ? [words] : []));
  shutCard();
  opener = from;
  const own = (card = Object.assign(document.createElement("div"), { id: "button-card", className: "card", role: "dialog", tabIndex: -1 }));
  own.setAttribute("aria-labelledby", "button-card-title");
  const query = new URLSearchParams({ part: passage.dataset.part, at, ...more });
  Object.assign(own.dataset, { block, at, fragment: `adventure-card?${query}`, include: "#card-terms" });
  root.append(own);
  let isDrawn;
  const resized = new ResizeObserver(() => {
    if (!own.isConnected) return resized.disconnect();
    if (!own.firstChild) return;
    // Once there, it moves only if it no longer fits, so that no button slips from under a finger.
    const drawn = own.getBoundingClientRect();
    const covers = inColumn(drawn).top < box.bottom && inColumn(drawn).bottom > box.top;
    if (!isDrawn || covers || drawn.bottom > pane.getBoundingClientRect().bottom) place(own, box);
    if (isDrawn) return;
    isDrawn = true;
    own.classList.add("placed");
    (own.querySelector("[data-first]") ?? own).focus({ preventScroll: true });
  });
  resized.observe(own);
  refreshOpened();
}

async function placeFoes(form) {
  if (!form.reportValidity()) return;
  const fields = new FormData(form);
  const opening = await import("../board/opening.js").catch(sayUnloaded);
  if (!opening) return;
  shutCard();
  (await opening.openBoard()).placeFoes(fields);
}

function onClick({ target, detail }) {
  const button = target.closest("#adventure [data-card]");
  if (target.closest("#make-button")) {
    openCard(target.closest("button"), selected.at, selected.more);
    return hideOffer();
  }
  if (target.closest("[data-places]")) return placeFoes(target.closest("form"));
  const sends = target.closest("[data-sends]")?.dataset.sends;
  if (sends && detail < 2) document.getElementById(sends).querySelector("button").click();
  if (target.closest("[data-alone]")) for (const box of card.querySelectorAll("[name=creatures]:checked")) box.checked = false;
  if (target.closest("[data-shut]")) return shutCard();
  if (!button) return target.isConnected && !target.closest("#button-card, dialog, .notices") && shutCard();
  // By the second tap of a double one, a step that has just been played offers to play again.
  if (detail > 1) return;
  const at = button.dataset.card;
  if (card?.dataset.at !== at) openCard(card?.contains(button) ? (document.getElementById(`chip-${at}`) ?? opener) : button, at);
  else shutCard();
}

function onKey(event) {
  if (event.key === "Escape") shutCard();
  if (!event.target.matches("[role=button]") || !["Enter", " "].includes(event.key)) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat) event.target.click();
}

function hideOffer() {
  document.getElementById("make-button").hidden = true;
}

const plain = (text) => text.replace(/\s+/g, " ");

// As the server counts: without case or accents, and a passage's own words before its secrets'.
function timesBefore(range, words, holder) {
  const folded = (text) => plain(text).toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
  const times = (text) => folded(text).split(folded(words)).length - 1;
  const inSecrets = (node) => [...node.querySelectorAll(`:is(${SECRETS}):not(:is(${SECRETS}) *)`)].reduce((sum, each) => sum + times(each.textContent), 0);
  const inTheOpen = (node) => times(node.textContent) - inSecrets(node);
  const before = range.cloneRange();
  before.collapse(true);
  before.setStart(holder, 0);
  const isSecret = range.startContainer.parentElement.closest(SECRETS);
  return isSecret ? inTheOpen(holder) + inSecrets(before.cloneContents()) : inTheOpen(before.cloneContents());
}

// Plain words within one passage.
function onSelection() {
  const selection = getSelection();
  const range = selection.rangeCount && !selection.isCollapsed && selection.getRangeAt(0);
  const inside = (node) => (node.closest ? node : node.parentElement).closest(".script .words");
  const words = range && plain(range.toString()).trim();
  const holder = words && words.length <= LONGEST_SELECTION && inside(range.startContainer);
  if (!holder || !plain(holder.textContent).includes(words) || range.cloneContents().querySelector(".phrase")) return hideOffer();
  selected = { at: `${holder.closest("[data-ids]").id.replace("block-", "")}-words`, more: { words, earlier: timesBefore(range, words, holder) } };
  const offer = document.getElementById("make-button");
  offer.hidden = false;
  selected.box = inColumn(range.getBoundingClientRect());
  // A finger's handles hang under the selection.
  place(offer, { ...selected.box, bottom: selected.box.bottom + (matchMedia("(pointer: coarse)").matches ? 24 : 0) });
}

function sendStep({ detail }) {
  const form = card.querySelector("[data-action=make_button]");
  form.elements.step.value = detail.step;
  form.requestSubmit();
}

export function startCards(column, scroller) {
  [root, pane] = [column, scroller];
  document.addEventListener("click", onClick);
  document.addEventListener("selectionchange", onSelection);
  // Or the selection would be gone by the click.
  document.getElementById("make-button").addEventListener("pointerdown", (event) => event.preventDefault());
  root.addEventListener("keydown", onKey);
  root.addEventListener("action:done", ({ target }) => card?.contains(target) && !("stays" in target.dataset) && shutCard(), true);
  root.addEventListener("step-written", sendStep);
}
