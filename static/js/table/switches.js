// A switch with data-kept is remembered by this browser, under its id.
//   data-starts  names a module, which is fetched only once the switch is on
//   data-needs   names what `navigator` must have for the switch to be offered
import { sayUnloaded } from "./notices.js";

function remember(toggle) {
  try {
    toggle.checked = (localStorage.getItem(toggle.id) ?? String(toggle.defaultChecked)) === "true";
    toggle.addEventListener("change", () => localStorage.setItem(toggle.id, toggle.checked));
  } catch {
    // Storage is blocked: the switch lasts until the page closes.
  }
}

export function startSwitches() {
  for (const toggle of document.querySelectorAll("[data-kept]")) {
    const { starts, needs } = toggle.dataset;
    const load = () => starts && toggle.checked && import(`../${starts}.js`).catch(sayUnloaded);
    if (needs) toggle.closest("label").hidden = !navigator[needs];
    remember(toggle);
    load();
    toggle.addEventListener("change", async () => (await load())?.switchedOn?.(toggle));
  }
}
