// Ctrl K's list. The server finds and ranks, and each result says what choosing it does, in order:
//   goto, sheet, dialog, popup, open-part   as on any button
//   action, fields         sends that action, with the fields of that query string
//   fill, with             types these words in that field
//   reach                  unfolds that element, and goes to it
//   press                  presses that button, so that its form's settings hold
import { focusOn } from "./focus.js";
import { run } from "./forms.js";
import { notify } from "./notices.js";
import { showTab } from "./screen.js";

const TYPING_MS = 80;
const PATIENCE_MS = 5000;
const AS_A_BUTTON = ["goto", "sheet", "dialog", "popup", "open-part"];

const dialog = document.getElementById("finder");
const [input, list, status] = ["input", "[role=listbox]", "[role=status]"].map((part) => dialog.querySelector(part));
let timer, listed, isEntered;
let asked = 0;

const wayOf = (option, name) => option.getAttribute(`data-found-${name}`);
const offline = () => document.querySelector(".banner.offline").textContent;
const active = () => list.querySelector("[aria-selected=true]");

function select(option) {
  active()?.setAttribute("aria-selected", "false");
  if (!option) return input.removeAttribute("aria-activedescendant");
  option.setAttribute("aria-selected", "true");
  input.setAttribute("aria-activedescendant", option.id);
  option.scrollIntoView({ block: "nearest" });
}

function show(options, words) {
  list.replaceChildren(...options);
  list.hidden = !options.length;
  input.setAttribute("aria-expanded", !list.hidden);
  status.textContent = words;
  // With nothing typed, a stray Enter must do nothing.
  select(input.value.trim() && options[0]);
}

async function search() {
  clearTimeout(timer);
  const [mine, typed] = [++asked, input.value];
  const html = await fetch(`part/found?${new URLSearchParams({ search: typed })}`).then((response) => response.ok && response.text()).catch(() => null);
  if (mine !== asked || !dialog.open || typed !== input.value) return;
  const found = html && Object.assign(document.createElement("template"), { innerHTML: html }).content.firstElementChild;
  show(found ? [...found.children] : [], found ? found.dataset.status : offline());
  listed = typed;
  // Enter came before the results. It may open the first, but do nothing that was not seen.
  if (isEntered && active() && !wayOf(active(), "press") && !wayOf(active(), "action")) choose(active());
  isEntered = false;
}

// A tab, a sheet or a dialog may still be on its way.
async function arrival(selector) {
  for (const until = Date.now() + PATIENCE_MS; Date.now() < until; ) {
    await new Promise(requestAnimationFrame);
    const element = document.querySelector(selector);
    if (element) return element;
  }
}

function reach(element) {
  // Some cards change tabs with the screen's width.
  const pane = element.closest("[data-pane][hidden]");
  if (pane) showTab(pane.dataset.pane);
  for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  focusOn(element.querySelector(":scope > summary") ?? element);
  element.scrollIntoView({ block: "nearest" });
}

async function choose(option) {
  for (const each of document.querySelectorAll("dialog[open]")) each.close();
  const way = (name) => wayOf(option, name);
  const button = Object.assign(document.createElement("button"), { type: "button", hidden: true });
  for (const name of AS_A_BUTTON.filter(way)) button.setAttribute(`data-${name}`, way(name));
  document.body.appendChild(button).click();
  button.remove();
  if (way("action")) {
    const fields = [...new URLSearchParams(way("fields"))];
    await run(document.createElement("form"), fields, option.querySelector("b").textContent, { action: way("action") });
  }
  const selector = way("fill") ?? way("reach") ?? way("press");
  if (!selector) return;
  const element = await arrival(selector);
  if (!element || element.disabled) return notify(element || document.body.dataset.link !== "offline" ? dialog.dataset.gone : offline());
  if (way("press")) return element.click();
  reach(element);
  if (!way("fill")) return;
  for (const filter of element.parentElement.querySelectorAll("[type=hidden]")) filter.value = "";
  element.value = way("with");
  element.dispatchEvent(new Event("input", { bubbles: true }));
}

function onKey(event) {
  if (event.isComposing) return;
  const options = [...list.children];
  const at = options.indexOf(active());
  if (event.key === "ArrowDown") select(options[(at + 1) % options.length]);
  else if (event.key === "ArrowUp") select(options.at(Math.max(at, 0) - 1));
  else if (event.key !== "Enter") return;
  else if (listed !== input.value) isEntered = true;
  else if (active()) choose(active());
  event.preventDefault();
}

document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL("../../css/finder.css", import.meta.url) }));
input.addEventListener("keydown", onKey);
input.addEventListener("input", () => {
  isEntered = false;
  clearTimeout(timer);
  timer = setTimeout(search, TYPING_MS);
});
list.addEventListener("click", ({ target }) => target.closest("[role=option]") && choose(target.closest("[role=option]")));
list.addEventListener("mousedown", (event) => event.target !== list && event.preventDefault()); // The focus stays in the field.

// The dialog is already open, so that no key was lost while this code arrived.
export function opened() {
  [listed, isEntered] = [undefined, false];
  show([], "");
  search();
}
