// The players' microphone levels, on the GM's <progress data-level-of="SEAT_ID"> bars.
import { paint } from "./loudness.js";

const STALE_MS = 2000;
const levels = new Map();
const timers = new Map();

function set(seat, level) {
  levels.set(seat, level);
  for (const bar of document.querySelectorAll(`progress[data-level-of="${seat}"]`)) paint(bar, level);
}

export function showLevel({ seat, value }) {
  set(seat, value);
  clearTimeout(timers.get(seat));
  timers.set(seat, setTimeout(() => set(seat, undefined), STALE_MS));
}

// The server draws every bar hidden: paint its copy before it is morphed in, so that none blinks.
function keepLevel(_element, { newNode: bar }) {
  if (bar.dataset?.levelOf) paint(bar, levels.get(bar.dataset.levelOf));
}

htmx.registerExtension("keep-level", { htmx_before_morph_node: keepLevel });
