// An element with data-module="name" is run by that module, which is fetched only once it is there.
// With data-when-seen it waits until its tab is opened, and so does the markup in its <template>.
import { sayUnloaded } from "./notices.js";

const started = new WeakSet();
const arrived = new Map();

async function load({ dataset: { module: name } }) {
  if (!arrived.has(name)) arrived.set(name, await import(`../${name}.js`));
  return arrived.get(name);
}

// Markup that is shown after this starts at once, before a tap or a key can reach it.
export const loadModulesOf = (markup) => Promise.all([...markup.querySelectorAll("[data-module]")].map(load));

export const isUnbuilt = (element) => element.closest("[data-pane]")?.querySelector("[data-unbuilt]");

function startNew() {
  for (const element of document.querySelectorAll("[data-module]")) {
    const waits = "whenSeen" in element.dataset;
    if (started.has(element) || (waits && (element.closest("[hidden]") || isUnbuilt(element)))) continue;
    started.add(element);
    if (waits) element.append(element.querySelector("template").content);
    load(element).then(({ start }) => start(element), sayUnloaded);
  }
}

export function startModules() {
  startNew();
  const changes = { childList: true, subtree: true, attributeFilter: ["hidden"] };
  new MutationObserver(startNew).observe(document.body, changes);
}
