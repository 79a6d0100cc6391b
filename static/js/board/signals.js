// Sends a stream of values no faster than the server takes them, and always the last one.
import { sendSignal } from "../table/live.js";

const BETWEEN_MS = 80;
// While the finger rests, so that other screens can tell it from one that has gone.
const REPEAT_MS = 1000;

export function stream(name) {
  let timer;
  let sentAt = -Infinity;
  return function push(value, { last = false } = {}) {
    clearTimeout(timer);
    const wait = sentAt + BETWEEN_MS - performance.now();
    if (wait <= 0) {
      sentAt = performance.now();
      sendSignal(name, value);
      if (last) return;
    }
    timer = setTimeout(push, wait > 0 ? wait : REPEAT_MS, value, { last });
  };
}

export const rounded = ([x, y]) => ({ x: Math.round(x * 100) / 100, y: Math.round(y * 100) / 100 });
