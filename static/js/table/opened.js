// What is open on this page, which the server keeps up to date: the GM's tabs, long lists, fragments.
//   data-fragment  its address. A form adds its fields to it
//   data-include   names a field to add, or what holds several
//   data-into      names the element that takes the answer, if it is another
//   data-ticks     inside it, the answer says what is ticked, even where the user had chosen
const MOST_FOLLOWED = 12; // As on the server.
const LONGEST_QUERY = 6000;
const TYPING_MS = 200;
const FOLDED = "[hidden], details:not([open]), dialog:not([open])";

const all = (selector) => [...document.querySelectorAll(selector)];
const fragments = new Map(); // By element: its address, and once it is drawn, its digest.
const wholeLists = new Set();
const nearby = new IntersectionObserver((seen) => seen.forEach((each) => each.isIntersecting && showAll(each.target)));
let followed = [];
let number = 0;
let drawing = Promise.resolve();
let told, nextTab, typingTimer;

// Changes to the page are made one at a time, in order.
export const inTurn = (draw) => (drawing = drawing.then(draw).catch(reportError));

// The server leaves out the rows that the page already has.
function keptRows(_comment, id, count) {
  let [row, html] = [document.getElementById(id), ""];
  for (; count--; row = row.nextElementSibling) html += row.outerHTML;
  return html;
}

export function swap(target, html, style) {
  const text = html.replace(/<!--keep (\S+) (\d+)-->/g, keptRows);
  return htmx.swap({ text, target, swap: style, sourceElement: document.body });
}

function addressOf(element) {
  const [name, fixed] = element.dataset.fragment.split("?");
  const { include } = element.dataset;
  const included = include ? all(`${include}[name], ${include} [name]`).map((field) => [field.name, field.value]) : [];
  return `${name}?${new URLSearchParams([...new URLSearchParams(fixed), ...(element.elements ? new FormData(element) : included)])}`;
}

// Unless the user has chosen otherwise meanwhile. What is drawn may change the form's own fields.
async function drawFragment(element, state, { digest, html }) {
  // The same frame's panels may have removed it, as they do the attack card once no foe is left.
  if (!digest || !element.isConnected) return;
  if (fragments.get(element) !== state || addressOf(element) !== state.address) return;
  const { into } = element.dataset;
  const swapped = swap(into ? element.querySelector(into) : element, html, "innerMorph");
  // At once, as htmx has already morphed: a tap made while it settles must stay.
  for (const box of element.querySelectorAll("[data-ticks] input")) box.checked = box.defaultChecked;
  for (const option of element.querySelectorAll("[data-ticks] [selected]")) option.selected = true;
  Object.assign(state, { digest, address: addressOf(element) });
  await swapped;
}

// If that fails, it is followed all the same, and comes with a frame.
async function fetchFragment(element, address) {
  const state = { address };
  fragments.set(element, state);
  const read = async (response) => ({ digest: response.headers.get("Fragment-Digest") ?? "", html: await response.text() });
  const answer = await fetch(`part/${address}`, { signal: AbortSignal.timeout(8000) }).then(read).catch(() => ({ digest: "" }));
  await inTurn(() => drawFragment(element, state, answer));
  state.digest ??= "";
  refreshOpened();
}

export async function drawFragments(frame) {
  const pushed = frame.number === String(number) ? frame.fragments.map((each) => [followed[each.at], each]) : [];
  await Promise.all(pushed.map(([[element, state], each]) => drawFragment(element, state, each)));
  if (!frame.cards && !frame.panels) return;
  for (const [element, state] of fragments) if (state.isLeftOut) fragments.delete(element);
}

const drawn = () => [...fragments].filter(([, { digest }]) => digest !== undefined);
const shownTabs = () => all("[data-pane]:not([hidden])").map((pane) => pane.dataset.pane);
const tabs = () => (document.body.matches(".gm") ? [...new Set([...shownTabs(), nextTab])].filter(Boolean).sort() : []);
const summary = () => String([tabs(), [...wholeLists], drawn().map(([, { address }]) => address)]);

// For the server, after the cursor. Fragments that it sent before it heard this are dropped.
export function openedQuery() {
  const query = new URLSearchParams([["number", ++number], ...tabs().map((tab) => ["tab", tab]), ...[...wholeLists].map((name) => ["whole", name])]);
  followed = [];
  for (const [element, state] of drawn()) {
    const part = `${state.digest}:${state.address}`;
    state.isLeftOut = followed.length === MOST_FOLLOWED || `${query}${encodeURIComponent(part)}`.length > LONGEST_QUERY;
    state.isTold = true;
    if (state.isLeftOut) continue;
    query.append("part", part);
    followed.push([element, state]);
  }
  told = summary();
  return `&${query}`;
}

export function refreshOpened() {
  const open = all("[data-fragment]").filter((element) => !element.closest(FOLDED));
  for (const element of fragments.keys()) if (!open.includes(element)) fragments.delete(element);
  for (const element of open) {
    const address = addressOf(element);
    if (fragments.get(element)?.address !== address) fetchFragment(element, address);
  }
  nearby.disconnect();
  for (const more of all("[data-more]")) {
    nearby.observe(more);
    if (more.closest("details") && !more.closest(FOLDED)) wholeLists.add(panelOf(more));
  }
  if (told !== summary() || drawn().some(([, { isTold }]) => !isTold)) document.dispatchEvent(new Event("opened:changed"));
}

// For a script that has changed what a fragment drew.
export function refetchFragments() {
  fragments.clear();
  refreshOpened();
}

const panelOf = (element) => element.closest(".panel").id.replace("panel-", "");

export function showAll(more) {
  wholeLists.add(panelOf(more));
  refreshOpened();
}

export function startOpened() {
  document.addEventListener("toggle", refreshOpened, true);
  document.addEventListener("input", ({ target }) => {
    clearTimeout(typingTimer);
    typingTimer = setTimeout(refreshOpened, target.type === "search" ? TYPING_MS : 0);
  });
  // A tab is asked for as soon as it is pressed, so it is usually there by the release.
  document.addEventListener("pointerdown", ({ target }) => {
    nextTab = target.closest("[data-tab]")?.dataset.tab;
    if (nextTab) refreshOpened();
  });
  document.addEventListener("click", ({ target }) => (target.matches("[data-more]") ? showAll(target) : refreshOpened()));
}
