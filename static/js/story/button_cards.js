// The card that a chip of the adventure opens, over the text so that no line moves, and the offer
// to make a button of selected words.
import { refreshOpened } from "../table/opened.js";

const GAP_PX = 6;
const LONGEST_SELECTION = 300;
const SECRETS = ".hidden-part, .secret-box";

let root, pane, card, opener, selected;

// Under what opened it, or else above, and always within the column.
function place(element, box) {
  const [frame, origin] = [pane.getBoundingClientRect(), root.getBoundingClientRect()];
  element.style.maxHeight = `${frame.height - 2 * GAP_PX}px`;
  const height = element.offsetHeight;
  const [under, above] = [box.bottom + GAP_PX, box.top - GAP_PX - height];
  const lowest = frame.bottom - GAP_PX - height;
  const y = under <= lowest || above < frame.top + GAP_PX ? under : above;
  element.style.top = `${Math.min(y, lowest) - origin.top}px`;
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
  const box = from.getBoundingClientRect();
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
    const overflows = own.getBoundingClientRect().bottom > pane.getBoundingClientRect().bottom;
    if (!isDrawn) place(own, box);
    else if (overflows) place(own, { top: -Infinity, bottom: own.getBoundingClientRect().top });
    if (isDrawn) return;
    isDrawn = true;
    own.classList.add("placed");
    (own.querySelector("[data-first]") ?? own).focus({ preventScroll: true });
  });
  resized.observe(own);
  refreshOpened();
}

function onClick({ target, detail }) {
  const button = target.closest("#adventure [data-card]");
  if (target.closest("#make-button")) {
    openCard(target.closest("button"), selected.at, selected.more);
    return hideOffer();
  }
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
  const box = range.getBoundingClientRect();
  // A finger's handles hang under the selection.
  place(offer, { top: box.top, bottom: box.bottom + (matchMedia("(pointer: coarse)").matches ? 24 : 0) });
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
