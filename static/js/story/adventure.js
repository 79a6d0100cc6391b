// The GM's reading column: which scene is open and at which line, its outline, and its editor.
// Anything with data-open-part (and perhaps data-block) opens that passage here.
import { keep, recall } from "../table/kept.js";
import { refreshOpened } from "../table/opened.js";
import { showTab } from "../table/screen.js";
import { shutCard, startCards } from "./button_cards.js";

const MOST_STEPS_BACK = 20;
const byId = (id) => document.getElementById(id);

let pane, scene, editor, contents;
let place = recall("adventure") ?? {}; // The part, and the block that is `offset` px under the top.
let wanted; // A place whose scene has yet to arrive.
let ownScroll, seeksTheScene;
const trail = [];

const article = () => scene.querySelector("[data-scene]");
const blockOf = ({ block, part }) => scene.querySelector(`[data-ids~="${CSS.escape(block ?? "")}"]`) ?? scene.querySelector(`[data-part="${CSS.escape(part ?? "")}"]`);
const top = () => pane.getBoundingClientRect().top + (scene.querySelector(".script-bar")?.offsetHeight ?? 0);
const isThere = (goal) => blockOf(goal) || article()?.dataset.parts.includes(goal.part);
const isInSight = () => scene.offsetParent && article();

function ask({ part = "", block = "", near = "" }) {
  const query = new URLSearchParams({ part, block, near });
  scene.dataset.fragment = `adventure-scene?${query}`;
  byId("adventure-outline").dataset.fragment = `adventure-outline?${query}`;
  refreshOpened();
}

function noteTheLine() {
  if (!isInSight() || wanted || pane.scrollTop === ownScroll) return;
  ownScroll = undefined;
  const block = pane.scrollTop > 0 && [...scene.querySelectorAll("[data-ids]")].find((each) => each.getBoundingClientRect().bottom > top());
  const line = block && { part: block.dataset.part, block: block.dataset.ids.split(" ")[0], offset: block.getBoundingClientRect().top - top() };
  place = { near: article().dataset.near, ...(line || { part: article().dataset.scene }) };
  keep("adventure", place);
}

// Whatever has grown or shrunk above it, the line that was being read stays where it was.
function returnToTheLine() {
  if (!isInSight() || wanted) return;
  const block = (place.block || place.part !== article().dataset.scene) && blockOf(place);
  const distance = block ? block.getBoundingClientRect().top - top() - (place.offset ?? 0) : -pane.scrollTop;
  if (Math.abs(distance) >= 1) pane.scrollTop += distance;
  ownScroll = pane.scrollTop;
}

function onDrawn() {
  scene.classList.toggle("has-a-way-back", trail.length > 0);
  if (!article()) return;
  const { scene: id, near, asked } = article().dataset;
  if (wanted && (isThere(wanted.place) || asked === `${wanted.place.part}/${wanted.place.block ?? ""}`)) {
    const { place: goal, takesFocus } = wanted;
    [place, wanted] = [{ ...(isThere(goal) ? goal : { part: id }), near }, undefined];
    keep("adventure", place);
    if (takesFocus) mark(blockOf(place) ?? article(), place.block && !place.offset);
  } else if (!wanted && !(place.part && isThere(place))) {
    // The server chose this scene. From now on, only this GM turns the page.
    place = { part: id, near };
    ask(place);
  }
  returnToTheLine();
}

function mark(element, isSought) {
  element.tabIndex = -1;
  element.focus({ preventScroll: true });
  if (isSought) element.animate([{ background: getComputedStyle(element).getPropertyValue("--glow") }, {}], 1500);
}

function open(goal) {
  shutCard();
  show(scene);
  wanted = { place: goal, takesFocus: true };
  if (!isThere(goal)) ask({ near: article()?.dataset.scene, ...goal });
  onDrawn();
}

function show(part) {
  for (const each of [scene, editor, contents]) each.hidden = each !== part;
  refreshOpened();
  if (part === scene) returnToTheLine();
  else pane.scrollTop = 0;
}

function edit(button) {
  const query = new URLSearchParams({ part: article().dataset.scene });
  const block = button.closest("#button-card")?.dataset.block ?? place.block;
  if (block) query.set("block", block);
  shutCard();
  editor.replaceChildren(Object.assign(document.createElement("div"), { className: "stack" }));
  editor.firstChild.dataset.fragment = `scene-editor?${query}`;
  show(editor);
}

function toggleContents() {
  shutCard();
  const opens = contents.hidden;
  byId("adventure-outline").replaceChildren();
  byId("adventure-search").value = "";
  seeksTheScene = opens;
  show(opens ? contents : scene);
  if (!opens) scene.querySelector("[data-contents]")?.focus({ preventScroll: true });
  else contents.querySelector(matchMedia("(pointer: fine)").matches ? "input" : "button").focus();
}

function findTheSceneInTheOutline() {
  const line = seeksTheScene && contents.querySelector("[aria-current]");
  if (!line) return;
  seeksTheScene = false;
  pane.scrollTop += line.getBoundingClientRect().top - pane.getBoundingClientRect().top - pane.clientHeight / 2;
}

function onClick({ target }) {
  const button = target.closest("[data-open-part], #adventure :is([data-back], [data-contents], [data-edit-scene])");
  if (!button) return;
  const { openPart: part, block } = button.dataset;
  if ("back" in button.dataset) return open(trail.pop());
  if ("contents" in button.dataset) return toggleContents();
  if ("editScene" in button.dataset) return edit(button);
  button.closest("dialog")?.close();
  if (pane.hidden) showTab("adventure", null, "pushState");
  if ("turn" in button.dataset) trail.length = 0;
  else if (place.part && (place.part !== part || place.block !== block)) trail.splice(0, trail.push(place) - MOST_STEPS_BACK);
  open({ part, block });
}

export function start(root) {
  pane = root.closest("[data-pane]");
  [scene, editor, contents] = ["scene", "editor", "contents"].map((name) => byId(`adventure-${name}`));
  if (place.part) wanted = { place };
  ask(place);
  startCards(root, pane);
  new MutationObserver(onDrawn).observe(scene, { childList: true, subtree: true, attributeFilter: ["data-asked"] });
  new ResizeObserver(returnToTheLine).observe(scene);
  new MutationObserver(findTheSceneInTheOutline).observe(contents, { childList: true, subtree: true });
  pane.addEventListener("scroll", noteTheLine, { passive: true });
  document.addEventListener("click", onClick);
  root.addEventListener("keydown", ({ key }) => key === "Escape" && !contents.hidden && toggleContents());
  document.addEventListener("editor:closed", ({ detail }) => {
    editor.replaceChildren();
    if (detail?.part && !article()?.dataset.parts.includes(detail.part)) open({ part: detail.part });
    else show(scene);
  });
}
