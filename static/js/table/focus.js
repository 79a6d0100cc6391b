// Where the keyboard's focus goes when the page changes under it, and the links that skip ahead.
import { clearFlash, clearNotice, isOwnResult } from "./notices.js";
import { shownPane, showTab } from "./screen.js";

const DOUBLE_PRESS_MS = 450;
// They come and go, and what they are in says nothing of where the user was.
const TOO_WIDE = "html, body, body > aside, .alerts, .notices, .notices *";

// The last focus in the page and in each dialog: its element as it was then, and its ancestors.
const trails = new WeakMap();
let parked, heir, lender, submitter;
let byKeyboard = true;
let pressedAt = 0;

const layerOf = (element) => element?.closest("dialog") ?? document.body;
const actionOf = (element) => element.form?.dataset.action;
export const isShown = (element) => element.checkVisibility?.() ?? element.getClientRects().length > 0;
const isUsable = (element) => element.isConnected && !element.disabled && isShown(element);

export const litIn = (place) =>
  ["button.main", ".card[aria-current=step]"].flatMap((lit) => [...place.querySelectorAll(lit)]).find(isUsable);

// On something that is no control, the focus acts on nothing, and Tab goes on from there.
export function focusOn(element) {
  if (element.tabIndex < 0 && !element.hasAttribute("tabindex")) {
    element.tabIndex = -1;
    element.dataset.parked = "";
  }
  element.focus({ preventScroll: !byKeyboard || element.matches(".pane") });
}

function follow(element) {
  if (parked && parked !== element) {
    parked.removeAttribute("tabindex");
    delete parked.dataset.parked;
  }
  parked = "parked" in element.dataset ? element : null;
  const ancestors = [];
  for (let each = element.parentElement; each; each = each.parentElement) ancestors.push(each);
  trails.set(layerOf(element), { element, action: actionOf(element), lit: element.matches(".main"), ancestors });
}

function heirOf({ element, lit, ancestors }) {
  if (lender && ancestors.some((each) => each.matches(".notices")) && isUsable(lender)) return lender;
  const holds = (each) => each.isConnected && each.offsetHeight && isShown(each) && !each.matches(TOO_WIDE);
  const nearest = ancestors.find(holds);
  const pane = ancestors.find((each) => each.matches(".pane") && isShown(each)) ?? shownPane();
  const place = !nearest || nearest.matches("main") ? pane : nearest;
  // After one's own press, the next thing to do. After another's, nothing that a key would set off.
  const pressed = [submitter, heir].includes(element) && (isOwnResult() || element.matches("[aria-busy]"));
  if (!byKeyboard || !pressed || !nearest) return place;
  return litIn(place) || (lit && nearest.closest("main, .pane") && litIn(pane)) || place;
}

function mend(changes = []) {
  const layer = [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;
  const trail = trails.get(layer);
  if (!trail) return;
  const { element, action } = trail;
  const active = document.activeElement;
  if (active !== element && active !== document.body && active.isConnected && isShown(active)) return;
  if (!isUsable(element) || actionOf(element) !== action) {
    const next = heirOf(trail);
    heir = next.matches("button") ? next : null;
    focusOn(next);
    follow(document.activeElement);
  } else if (active !== element) {
    // A morph that moves an element drops its focus. Otherwise the user has left it.
    const moved = changes.some(({ removedNodes }) => [...removedNodes].some((node) => node.contains(element)));
    if (moved) element.focus({ preventScroll: true });
    else trails.delete(layer);
  }
}

function onKey(event) {
  const { key, target, timeStamp } = event;
  byKeyboard = true;
  if (key === "Escape" && !target.closest("dialog")) {
    clearNotice();
    clearFlash({ whispers: true });
  }
  if (!["Enter", " "].includes(key) || !target.matches("button")) return;
  follow(target);
  // A key that is held, or that bounces, must not press the button that has taken over.
  const tooSoon = event.repeat || timeStamp - pressedAt < DOUBLE_PRESS_MS;
  if (target === heir ? tooSoon : event.repeat && actionOf(target)) event.preventDefault();
  else [heir, pressedAt] = [null, timeStamp];
}

function onClick({ target, detail }) {
  const { skip, tab, goto, sheet } = target.closest("button")?.dataset ?? {};
  if (skip) {
    const place = skip === "pane" ? shownPane() : document.querySelector(skip);
    if (place.closest("[data-pane=journal][hidden]")) showTab("journal");
    focusOn(place.offsetHeight ? place : shownPane());
    document.activeElement.scrollIntoView({ block: "nearest" });
  } else if ((tab && !detail) || goto || sheet) focusOn(shownPane());
}

// A refusal that can be overridden is at the end of the page, far from the button that caused it.
function lendToNotice({ detail: button }) {
  if (!byKeyboard || !document.activeElement.matches("button")) return;
  lender = document.activeElement;
  focusOn((heir = button));
}

export function startFocus() {
  const skips = document.getElementById("skips");
  const showSkips = (focused) => skips.classList.toggle("unseen", !skips.contains(focused));
  skips.addEventListener("focusin", ({ target }) => showSkips(target));
  skips.addEventListener("focusout", ({ relatedTarget }) => showSkips(relatedTarget));
  document.addEventListener("focusin", ({ target }) => follow(target));
  document.addEventListener("pointerdown", () => (byKeyboard = false));
  document.addEventListener("keydown", onKey);
  document.addEventListener("click", onClick);
  document.addEventListener("submit", (event) => {
    if (event.target.dataset.action) submitter = event.submitter;
  });
  document.addEventListener("close", () => mend(), true);
  document.addEventListener("notice:retry", lendToNotice);
  const changes = { childList: true, subtree: true, attributeFilter: ["hidden", "disabled", "open", "data-action"] };
  new MutationObserver(mend).observe(document.body, changes);
  const keepParking = (element, { attrName }) => element !== parked || !["tabindex", "data-parked"].includes(attrName);
  htmx.registerExtension("keep-parking", { htmx_before_morph_attr: keepParking });
  byKeyboard = document.activeElement.matches(":focus-visible");
  if (document.activeElement !== document.body) follow(document.activeElement);
  showSkips(document.activeElement);
}
