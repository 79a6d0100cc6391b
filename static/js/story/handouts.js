// A handout comes to the front when it is shown, once, even on a phone that was asleep just then.
import { keep, recall } from "../table/kept.js";
import { clearFlash } from "../table/notices.js";
import { openPopup } from "../table/popup.js";

const RECENT_MS = 30 * 60 * 1000;
const PATIENCE_MS = 1000;
const MOST_REMEMBERED = 50;
let waiting;

// Not over a message being typed, or dice being entered.
function isBusy() {
  const field = document.activeElement;
  const typing = field.matches("textarea, input:is([type=text], :not([type]))") && field.value;
  return typing || document.hidden || document.querySelector("dialog[open]:not(#popup)");
}

function bringForward(list) {
  clearTimeout(waiting);
  const { showing, shownAt } = list.dataset;
  const opened = recall("showings") ?? [];
  if (!list.isConnected || opened.includes(showing) || Date.now() - Date.parse(shownAt) > RECENT_MS) return;
  if (isBusy()) {
    waiting = setTimeout(() => bringForward(list), PATIENCE_MS);
    return;
  }
  keep("showings", [showing, ...opened].slice(0, MOST_REMEMBERED));
  openPopup(`part/note?id=${list.dataset.latest}`).then(() => clearFlash());
}

export function start(list) {
  new MutationObserver(() => bringForward(list)).observe(list, { attributeFilter: ["data-showing"] });
  bringForward(list);
}
