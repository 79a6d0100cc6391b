// A timed event that has just happened opens its passage: once, and not again at a reload.
const KEY = "timed-events-opened";

export function start(button) {
  const opened = JSON.parse(sessionStorage.getItem(KEY) ?? "[]");
  if (opened.includes(button.dataset.happening)) return;
  sessionStorage.setItem(KEY, JSON.stringify([button.dataset.happening, ...opened].slice(0, 20)));
  button.click();
}
