// The GM's keys. The help dialog is their list: each row names its key, and what to press or focus.
import { say } from "./announcer.js";
import { digitOf } from "./dice.js";
import { focusOn, isShown, litIn } from "./focus.js";
import { isUnbuilt } from "./modules.js";
import { shownPane, showTab } from "./screen.js";

const PATIENCE = 120; // In frames of animation.
const TYPED_IN = "input:not([type=checkbox], [type=radio], [type=file], [type=range]), select, textarea";

const help = document.getElementById("shortcuts");
const rows = [...help.querySelectorAll("[data-key]")];
const rowFor = (name) => rows.find((row) => row.dataset.key === name);

// Letters and signs go by what the key writes, and digits by its place.
function rowOf(event) {
  const key = event.key.toLowerCase();
  const shift = event.shiftKey && /^[a-z]$/.test(key) ? "shift+" : "";
  if (event.altKey) return undefined;
  if (event.ctrlKey || event.metaKey) return rowFor(`ctrl+${shift}${key}`);
  return rowFor(shift + key) ?? rowFor(digitOf(event));
}

// A button is pressed from any tab, unless it is itself switched off.
function press(button) {
  if (!button || button.disabled || getComputedStyle(button).display === "none") return false;
  button.click();
  if (button.id === "real-dice") say(button.checked ? help.dataset.realDice : help.dataset.serverDice);
  return true;
}

function goTo(element) {
  const pane = element?.closest("[data-pane][hidden]");
  if (pane) showTab(pane.dataset.pane, null, "pushState");
  if (!element || !isShown(element)) return false;
  focusOn(element);
  element.scrollIntoView({ block: "nearest" });
  return true;
}

// What the game waits for comes before what the tab suggests.
const litButton = () => [document.querySelector(".alerts"), shownPane(), document.querySelector("main")].map(litIn).find(Boolean);

function obey({ dataset }) {
  if (dataset.press) return press(document.querySelector(dataset.press));
  return goTo("lit" in dataset ? litButton() : document.querySelector(dataset.go));
}

// Escape leaves a field as it is, so that the keys work again. A search is emptied first.
function leaveField(event) {
  const field = event.target;
  if (field.matches("#search *") && field.value) return;
  event.preventDefault();
  focusOn(field.parentElement);
}

async function onKey(event) {
  if (!document.getElementById("use-shortcuts").checked || document.querySelector("dialog[open]")) return;
  if (!event.key || event.defaultPrevented || event.repeat || event.isComposing) return;
  if (event.target.matches(TYPED_IN)) return event.key === "Escape" && leaveField(event);
  const row = rowOf(event);
  if (!row) return;
  event.preventDefault();
  // The tab that the last key opened may still be on its way.
  for (let frames = PATIENCE; frames-- && "lit" in row.dataset && isUnbuilt(shownPane()); ) await new Promise(requestAnimationFrame);
  if (!obey(row)) say(help.dataset.nothing);
}

// On the window, so that the board and the other tools have had the key first.
addEventListener("keydown", onKey);
