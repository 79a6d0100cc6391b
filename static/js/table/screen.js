// What is on screen: tabs, dialogs, and frames from the server applied in order.
import { announce } from "./announcer.js";
import { clearFlash, clearScene, flash, notify } from "./notices.js";
import { drawFragments, inTurn, refreshOpened, startOpened, swap } from "./opened.js";

const SLIDE_PX = 8; // A new card slides in from a little lower.
const FEED_PAGE = 31; // With its button.
const TYPING_MS = 5000;
const MOVES_ON = "[data-kind=scene], [data-kind=turn], [data-kind=march]";

const feed = document.getElementById("feed");
const all = (selector) => [...document.querySelectorAll(selector)];
let spotlights = [];
let typedAt = 0;

export const drawFrame = (frame) => inTurn(() => draw(frame));

async function draw(frame) {
  if (frame.panels) await swap(document.body, frame.panels, "none");
  // The tab in front may be gone, with the map that it showed.
  if (all("[data-tab]").length && !all("[data-tab][aria-current=true]").length) showTab();
  if (frame.feed) await replaceFeed(frame.feed);
  const added = (frame.cards ?? []).map(placeCard).filter(Boolean);
  await drawFragments(frame);
  refreshOpened();
  showTimes();
  const moved = followSpotlight();
  announce(added);
  if (!added.length) return;
  if (moved || added.some((card) => card.matches(MOVES_ON))) clearScene();
  const unseen = added.filter((card) => !inSight(card) && !(moved && card.matches(".sky")));
  // The dock already says whose turn it is. A pause has its banner, and a flash would show who asked.
  flash(unseen.filter((card) => !card.matches("[data-kind=turn], [data-kind=pause]")));
  // Not once older results have been fetched, which a new search would drop.
  const found = document.getElementById("found");
  if (found.offsetParent && found.children.length <= FEED_PAGE) htmx.trigger("#search", "submit");
}

// A backup may have been restored, so no copy of an earlier entry stays on screen.
async function replaceFeed(html) {
  await swap(feed, html, "innerHTML");
  clearFlash({ whispers: true });
  if (document.getElementById("found").children.length) htmx.trigger("#search", "submit");
}

// Returns the card if it is new. One that is sent again (undone, say) replaces its former self.
function placeCard(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const card = template.content.firstElementChild;
  const seq = Number(card.dataset.seq);
  for (const old of all(`.feed [data-seq="${seq}"]`)) old.replaceWith(card.cloneNode(true));
  for (const copy of all(`.notices [data-seq="${seq}"]`)) copy.remove();
  if (Number(feed.querySelector("[data-seq]")?.dataset.seq) >= seq) return null;
  feed.querySelector(".empty")?.remove();
  card.classList.add("new");
  feed.prepend(card);
  return card;
}

function inSight(card) {
  const box = card.getBoundingClientRect();
  const frame = (card.closest("main") ?? feed).getBoundingClientRect();
  const top = Math.max(frame.top, 0);
  const bottom = Math.min(frame.bottom, innerHeight);
  const drawn = card.querySelector(".drawing");
  if (drawn && document.querySelector("dialog[open]")) return false;
  const needed = drawn ? box.height : Math.min(box.height, 100);
  return box.height > 0 && box.top >= top - 1 && box.top + needed <= bottom + SLIDE_PX;
}

function showTimes() {
  for (const time of all("time:empty")) {
    const at = new Date(time.dateTime);
    const today = at.toDateString() === new Date().toDateString();
    const format = today ? { timeStyle: "short" } : { day: "numeric", month: "short" };
    time.textContent = at.toLocaleString(document.documentElement.lang, format);
  }
}

const isTyping = () => Date.now() - typedAt < TYPING_MS;

// A night event, a map or fresh loot comes to the front by itself, unless someone is typing.
function followSpotlight() {
  const lit = all("[data-spotlight]");
  const element = lit.find((each) => !spotlights.includes(each.dataset.spotlight));
  spotlights = lit.map((each) => each.dataset.spotlight);
  if (!element || isTyping()) return false;
  showTab(element.closest("[data-pane]").dataset.pane);
  return true;
}

// The board may not be loaded yet, so its place keeps where to look.
function lookHere({ detail }) {
  const place = document.getElementById("board");
  if (!place) return;
  place.dataset.look = JSON.stringify(detail);
  if (place.closest("[hidden]") && !isTyping()) showTab("board");
}

export const shownPane = () => document.querySelector("[data-pane]:not([hidden])");

export function showTab(wanted, sheet, remember = "replaceState") {
  const tabs = all("[data-tab]");
  const name = (tabs.find((tab) => tab.dataset.tab === wanted) ?? tabs[0]).dataset.tab;
  for (const tab of tabs) tab.setAttribute("aria-current", tab.dataset.tab === name);
  for (const pane of all("[data-pane]")) pane.hidden = !pane.dataset.pane.split(" ").includes(name);
  document.body.dataset.shown = name;
  const choice = document.getElementById("sheet-choice");
  if (choice && sheet) choice.value = sheet;
  const hash = `#${[name, choice?.value].filter(Boolean).join("/")}`;
  if (hash !== location.hash) history[remember](null, "", hash);
  for (const back of all("input[name=next]")) back.value = location.pathname + hash;
  document.querySelector("main").scrollTop = 0;
  clearFlash({ whispers: name === "journal" });
  refreshOpened();
}

// The clipboard API is missing on plain http, which is how a home network is reached.
function copy(button) {
  const input = document.getElementById(button.dataset.copy);
  input.select();
  if (document.execCommand("copy")) notify(button.dataset.done);
}

function openDialog(dialog) {
  dialog.showModal();
  // On a touch screen, the keyboard would cover the dialog's buttons.
  if (matchMedia("(pointer: fine)").matches) dialog.querySelector("[data-focus] input")?.select();
}

function toggleForm(button) {
  const form = document.getElementById(button.getAttribute("aria-controls"));
  form.hidden = !form.hidden;
  button.setAttribute("aria-expanded", !form.hidden);
  if (!form.hidden) form.elements[0].focus();
}

function onClick(event) {
  const button = event.target.closest("button");
  if (event.target.matches("dialog")) event.target.close();
  if (!button) return;
  const { tab, goto, sheet, dialog } = button.dataset;
  if (tab ?? goto) showTab(tab ?? goto, null, "pushState");
  if (sheet) showTab("sheet", sheet, "pushState");
  if (dialog) openDialog(document.getElementById(dialog));
  if ("close" in button.dataset) button.closest("dialog").close();
  if ("unfolds" in button.dataset) toggleForm(button);
  if ("copy" in button.dataset) copy(button);
}

export function startScreen() {
  document.addEventListener("click", onClick);
  document.addEventListener("beforeinput", () => (typedAt = Date.now()));
  document.addEventListener("submit", () => (typedAt = 0));
  document.addEventListener("signal:look", lookHere);
  startOpened();
  document.addEventListener("htmx:after:swap", showTimes);
  const search = document.getElementById("search");
  search.addEventListener("input", () => {
    const searching = [...new FormData(search).values()].some((value) => value.trim());
    document.body.classList.toggle("searching", searching);
  });
  const followAddress = () => showTab(...location.hash.slice(1).split("/", 2));
  addEventListener("popstate", followAddress);
  followAddress();
  spotlights = all("[data-spotlight][data-when-new]").map((each) => each.dataset.spotlight);
  followSpotlight();
  showTimes();
}
