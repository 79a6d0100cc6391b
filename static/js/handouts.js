// A handout comes to the front when it is shown, once, even on a phone that was asleep just then.
import { keep, recall } from "./kept.js";
import { clearFlash } from "./notices.js";
import { openPopup } from "./popup.js";

const RECENT_MS = 30 * 60 * 1000;
const PATIENCE_MS = 1000;
let waiting;

// Not over a message being typed, or dice being entered.
function isBusy() {
  const field = document.activeElement;
  const typing = field.matches("textarea, input:is([type=text], :not([type]))") && field.value;
  return typing || document.hidden || document.querySelector("dialog[open]:not(#popup)");
}

function bringForward(list) {
  clearTimeout(waiting);
  const shownAt = Date.parse(list.dataset.shownAt);
  if (!list.isConnected || shownAt <= recall("handout") || Date.now() - shownAt > RECENT_MS) return;
  if (isBusy()) {
    waiting = setTimeout(() => bringForward(list), PATIENCE_MS);
    return;
  }
  keep("handout", shownAt);
  openPopup(`part/note?id=${list.dataset.latest}`).then(() => clearFlash());
}

export function start(list) {
  new MutationObserver(() => bringForward(list)).observe(list, { attributeFilter: ["data-shown-at"] });
  bringForward(list);
}
