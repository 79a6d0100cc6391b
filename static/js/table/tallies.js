// A request to several and its answers are entries of their own, each with its readers, its undo and
// its correction. Here those that this seat has are gathered in one card, which counts the passes.
import { isOwnResult } from "./notices.js";

const feed = document.getElementById("feed");
const seqOf = (node) => Number((node.dataset.seq ? node : node.querySelector("[data-seq]"))?.dataset.seq ?? 0);

// The feed runs from the newest entry to the oldest, and so does a tally.
function place(node) {
  const older = [...feed.children].find((each) => each !== node && seqOf(each) < seqOf(node));
  feed.insertBefore(node, older ?? null);
}

function count(tally) {
  const rows = [...tally.querySelectorAll("[data-passed]")];
  const asked = [...tally.querySelectorAll("[data-asked]")];
  const answered = rows.map((row) => row.dataset.who);
  for (const name of asked) name.hidden = answered.includes(name.textContent);
  const passed = rows.filter((row) => row.dataset.passed === "true").length;
  const sum = tally.querySelector("[data-sum]");
  const words = rows.length ? sum.dataset.sum.replace("{passed}", passed).replace("{asked}", Math.max(asked.length, rows.length)) : "";
  if (sum.textContent !== words) sum.textContent = words;
  sum.classList.toggle("good", passed > 0);
}

function gather() {
  const gathered = new Set();
  for (const heading of feed.querySelectorAll(".entry:not(.undone):has([data-sum])")) {
    const cards = [...feed.querySelectorAll(`.entry:not(.undone)[data-group="${heading.dataset.group}"]`)];
    cards.sort((first, second) => seqOf(second) - seqOf(first));
    const tally = heading.closest(".tally") ?? Object.assign(document.createElement("div"), { className: "card tally" });
    tally.classList.toggle("secret", heading.matches(".secret"));
    if (cards.some((card, at) => tally.children[at] !== card)) {
      // Whoever has just rolled sees their dice.
      if (!tally.contains(cards[0]) && cards[0] !== heading && isOwnResult() && !document.body.matches(".gm")) unfold(cards[0]);
      tally.prepend(...cards);
      place(tally);
    }
    for (const card of cards) gathered.add(card);
  }
  for (const card of feed.querySelectorAll(".tally > .entry")) if (!gathered.has(card)) place(card);
  for (const tally of feed.querySelectorAll(".tally")) tally.firstChild ? count(tally) : tally.remove();
}

function unfold(card) {
  const brief = card.querySelector(".brief");
  brief.setAttribute("aria-expanded", brief.getAttribute("aria-expanded") !== "true");
}

export function startTallies() {
  const observer = new MutationObserver(() => {
    gather();
    observer.takeRecords();
  });
  gather();
  observer.observe(feed, { childList: true, subtree: true });
  feed.addEventListener("click", ({ target }) => target.closest(".brief") && unfold(target.closest(".entry")));
}
