// A <button data-popup="address"> shows that fragment in a dialog: a rule, a correction, a preview.
import { loadModulesOf } from "./modules.js";
import { notify, sayUnloaded } from "./notices.js";
import { refreshOpened } from "./opened.js";

const popup = document.getElementById("popup");
const body = document.getElementById("popup-body");

export async function openPopup(address) {
  const response = await fetch(address).catch(() => null);
  if (!response?.ok) return notify(document.querySelector(".banner.offline").textContent);
  return showPopup(await response.text());
}

export async function showPopup(html) {
  const fetched = Object.assign(document.createElement("template"), { innerHTML: html });
  const focused = body.contains(document.activeElement) && document.activeElement.id;
  if (!(await loadModulesOf(fetched.content).catch(() => null))) return sayUnloaded();
  body.replaceChildren(fetched.content);
  htmx.process(body);
  document.dispatchEvent(new Event("popup:filled"));
  if (!popup.open) popup.showModal();
  const again = focused && body.querySelector(`[type=checkbox][id="${focused}"]`);
  if (!again) popup.scrollTop = 0;
  (again || body).focus();
  refreshOpened();
}

function openFinder(event) {
  const finder = document.getElementById("finder");
  if (!finder || document.getElementById("keypad").open) return;
  event.preventDefault();
  if (finder.open) return finder.close();
  finder.querySelector("input").value = "";
  finder.showModal();
  import("./finder.js").then(({ opened }) => opened(), sayUnloaded);
}

export function startPopup() {
  document.addEventListener("keydown", (event) => (event.ctrlKey || event.metaKey) && /^k$/i.test(event.key) && !event.shiftKey && openFinder(event));
  document.addEventListener("click", (event) => event.target.closest("[data-find]") && openFinder(event));
  document.addEventListener("click", ({ target }) => {
    const address = target.closest("[data-popup]")?.dataset.popup;
    if (address) openPopup(address);
  });
}
