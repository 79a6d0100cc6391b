// What is on screen: tabs, dialogs, and frames from the server applied in order.
import { announce } from "./announcer.js";
import { clearFlash, clearScene, flash, isOwnResult, notify } from "./notices.js";
import { drawFragments, inTurn, refreshOpened, startOpened, swap } from "./opened.js";

const SLIDE_PX = 8; // A new card slides in from a little lower.
const FEED_PAGE = 31; // With its button.
const TYPING_MS = 5000;
const MOVES_ON = "[data-kind=title_shown], [data-kind=turn], [data-kind=march]";
const REWRITES = "[data-kind=undo], [data-kind=corrected], :has(.changed, .label.ember)";

const feed = document.getElementById("feed");
const all = (selector) => [...document.querySelectorAll(selector)];
const isGM = document.body.matches(".gm");
// Too narrow for two columns of tabs, which then take turns. As in gm.css and player_wide.css.
const narrow = matchMedia(isGM ? "(max-width: 77.5em)" : "(max-width: 63.99em)");
// The journal is a tab too.
const tiny = matchMedia(isGM ? "(max-width: 37.5em), (max-width: 56.25em) and (max-height: 56em)" : "(max-width: 45.99em)");
let front; // The tab that was opened last.
let beside; // The one that is open in the other column.
let spotlights = [];
let fight = { isOn: false, isOnMap: false };
let typedAt = 0;

export const drawFrame = (frame) => inTurn(() => draw(frame));

async function draw(frame) {
  if (frame.panels) await swap(document.body, frame.panels, "none");
  // An open tab may be gone, with the map that it showed.
  if (front && [front, beside].some((name) => name && !document.querySelector(`[data-tab="${name}"]`))) showTab(front);
  if (frame.feed) await replaceFeed(frame.feed);
  const added = (frame.cards ?? []).map(placeCard).filter(Boolean);
  await drawFragments(frame);
  refreshOpened();
  showTimes();
  followFight();
  const moved = followSpotlight();
  announce(added);
  if (!added.length) return;
  if (moved || added.some((card) => card.matches(MOVES_ON))) clearScene();
  // Whoever plays on has finished reading back. One who corrects may have more to correct there.
  if (isOwnResult() && !added.some((card) => card.matches(REWRITES))) feed.scrollTop = 0;
  // With the journal in view, only a result that has gone past its top is worth covering the table.
  const isFollowing = isGM && inSight(added.at(-1));
  const isMissed = (card) => !inSight(card) && (!isFollowing || card.matches(":has(.result), [data-kind=say], [data-kind=sketch]"));
  const unseen = added.filter((card) => isMissed(card) && !(moved && card.matches(".sky")));
  // The dock already says whose turn it is. A pause has its banner, and a flash would show who asked.
  flash(unseen.filter((card) => !card.matches("[data-kind=turn], [data-kind=pause], [data-kind=step]")));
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
  const fresh = lit.filter((each) => !spotlights.includes(each.dataset.spotlight));
  const hasEnded = spotlights.length > lit.length;
  spotlights = lit.map((each) => each.dataset.spotlight);
  if (hasEnded) backToStage();
  if (!fresh.length || isTyping()) return false;
  showTab(fresh[0].closest("[data-pane]").dataset.pane);
  if (!isGM) fresh.findLast((each) => each.matches(".now"))?.scrollIntoView({ block: "nearest" });
  return true;
}

function backToStage() {
  if (document.body.dataset.shown === "play" && !isTyping()) scrollBack("main, .middle");
}

// A fight brings a player's attack into view, or on a wide screen the map that it is on.
function followFight() {
  const isOn = !isGM && Boolean(document.querySelector("#stage.fighting"));
  const isOnMap = isOn && !narrow.matches && Boolean(document.getElementById("board"));
  if (isOn !== fight.isOn) backToStage();
  if (isOnMap && !fight.isOnMap) showTab("board");
  fight = { isOn, isOnMap };
}

// The board may not be loaded yet, so its place keeps where to look.
function lookHere({ detail }) {
  const place = document.getElementById("board");
  if (!place) return;
  place.dataset.look = JSON.stringify(detail);
  if (place.closest("[hidden]") && !isTyping()) showTab("board");
}

const paneOf = (name) => document.querySelector(`[data-pane~="${name}"]`);
const isLeft = (name) => paneOf(name).matches(".held > *, .hand > *");
export const shownPane = () => paneOf(front);

function shownTabs() {
  return [front, ...(narrow.matches ? [] : [beside]), ...(tiny.matches ? [] : ["journal"])];
}

function isInSight({ dataset }, shown) {
  const company = (narrow.matches ? dataset.with : dataset.wide) ?? "";
  return `${dataset.pane} ${company}`.split(" ").some((name) => shown.includes(name));
}

// A narrow screen has the bag on the sheet. A journal that is always in sight changes no column.
function playersTab(wanted) {
  if (wanted === "bag" && narrow.matches) return "sheet";
  return wanted === "journal" && !tiny.matches ? front : wanted;
}

// The address is "#tab/sheet/tab beside", less what goes without saying.
function remember(how) {
  const isUsual = !beside || (!isGM && narrow.matches) || paneOf(beside).matches(":first-child");
  const parts = [front, document.getElementById("sheet-choice")?.value, isUsual ? "" : beside];
  const hash = `#${parts.join("/").replace(/\/+$/, "")}`;
  if (hash !== location.hash) history[how](null, "", hash);
  for (const back of all("input[name=next]")) back.value = location.pathname + hash;
}

const scrollBack = (selector) => document.body.dataset.shown && all(selector).forEach((each) => (each.scrollTop = 0));

export function showTab(wanted, sheet, how = "replaceState", other = beside) {
  const names = all("[data-pane]").map((pane) => pane.dataset.pane);
  const hasButton = (name) => all("[data-tab]").some((tab) => tab.dataset.tab === name);
  const isOffered = (name) => hasButton(name) && (name !== "journal" || tiny.matches);
  const [former, tab] = [front, isGM ? wanted : playersTab(wanted)];
  front = isOffered(tab) ? tab : names[0];
  beside = [former, other, ...names].find((name) => isOffered(name) && name !== "journal" && isLeft(name) !== isLeft(front));
  const shown = shownTabs();
  for (const button of all("[data-tab]")) button.setAttribute("aria-current", shown.includes(button.dataset.tab));
  for (const pane of all("[data-pane]")) pane.hidden = !isInSight(pane, shown);
  // For styles and scripts: what the main column shows, if it is in sight, and the one on its left.
  const [main, held] = narrow.matches ? [front, ""] : isLeft(front) ? [beside, front] : [front, beside];
  if (main !== document.body.dataset.shown || main === wanted) scrollBack("main, .middle");
  if (held !== (document.body.dataset.held ?? held)) scrollBack(".hand");
  Object.assign(document.body.dataset, { shown: main, held });
  const choice = document.getElementById("sheet-choice");
  if (choice && sheet && sheet !== choice.value) [choice.value, paneOf("sheet").scrollTop] = [sheet, 0];
  remember(how);
  clearFlash({ whispers: front === "journal" });
  if (main === "play" && document.querySelector("#stage .told")) clearScene();
  refreshOpened();
}

function followWidth() {
  showTab(front === "journal" ? (isGM ? beside : "play") : front);
  followFight();
}

function followAddress() {
  const [tab, sheet, other] = location.hash.slice(1).split("/");
  front = undefined;
  showTab(tab, sheet, "replaceState", other ?? null);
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
  if (button.matches("#menu :is([data-dialog], [data-popup], [data-goto])")) button.closest("dialog").close();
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
  for (const change of ["htmx:after:swap", "popup:filled"]) document.addEventListener(change, showTimes);
  const search = document.getElementById("search");
  search.addEventListener("input", () => {
    const searching = [...new FormData(search).values()].some((value) => value.trim());
    document.body.classList.toggle("searching", searching);
  });
  for (const width of [narrow, tiny]) width.addEventListener("change", followWidth);
  addEventListener("popstate", followAddress);
  followAddress();
  spotlights = all("[data-spotlight][data-when-new]").map((each) => each.dataset.spotlight);
  followFight();
  followSpotlight();
  showTimes();
}
