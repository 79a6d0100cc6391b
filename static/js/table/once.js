// A form outside the table is not sent again while its answer is on its way.
const PATIENCE_MS = 10000;
const sent = new Set();

addEventListener("submit", (event) => {
  const form = event.target;
  if (sent.has(form)) return event.preventDefault();
  sent.add(form);
  setTimeout(() => sent.delete(form), PATIENCE_MS);
});
addEventListener("pageshow", () => sent.clear());
