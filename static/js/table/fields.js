// A tap on [data-edits="selector"] puts the cursor in that field, as soon as the tap has opened
// its fold, sheet or tab. So the GM changes a number where they read it.
const PATIENCE_MS = 3000;

async function reach(tapped) {
  const scope = tapped.closest("details") ?? document;
  for (const until = Date.now() + PATIENCE_MS; Date.now() < until; ) {
    await new Promise(requestAnimationFrame);
    const field = scope.querySelector(tapped.dataset.edits);
    if (!field?.offsetParent) continue;
    field.focus();
    return field.select();
  }
}

export function start() {
  document.addEventListener("click", (event) => {
    const tapped = event.target.closest("[data-edits]");
    if (!tapped) return;
    if (tapped.closest("summary")?.parentElement.open) event.preventDefault();
    reach(tapped);
  });
}
