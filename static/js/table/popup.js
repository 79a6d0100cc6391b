// A <button data-popup="address"> shows that fragment in a dialog: a rule, a correction, a preview.
import { loadModulesOf } from "./modules.js";
import { notify, sayUnloaded } from "./notices.js";
import { refreshOpened } from "./opened.js";

const popup = document.getElementById("popup");
const body = document.getElementById("popup-body");

export async function openPopup(address) {
  const response = await fetch(address).catch(() => null);
  if (!response?.ok) return notify(document.querySelector(".banner.offline").textContent);
  const fetched = Object.assign(document.createElement("template"), { innerHTML: await response.text() });
  if (!(await loadModulesOf(fetched.content).catch(() => null))) return sayUnloaded();
  body.replaceChildren(fetched.content);
  htmx.process(body);
  document.dispatchEvent(new Event("popup:filled"));
  if (!popup.open) popup.showModal();
  popup.scrollTop = 0;
  body.focus();
  refreshOpened();
}

export function startPopup() {
  document.addEventListener("click", ({ target }) => {
    const address = target.closest("[data-popup]")?.dataset.popup;
    if (address) openPopup(address);
  });
}
