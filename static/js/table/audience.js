// Who sees a roll or a message must never fall back to "everyone" unnoticed: the choice is shared
// by every form of its kind, outlives the tab, and outlives the person or creature that it names.
import { keep, recall } from "./kept.js";

export const AUDIENCES = "select[name=audience], [type=radio][name=audience], [data-message]";
const NAMING_SOMEONE = "#say-to, #tray-creature";
const KINDS = { request_roll: "request", start_duel: "duel" };

const chosen = () => recall("audiences") ?? {};
const kindOf = (field) => ("message" in field.dataset ? "message" : (KINDS[field.form?.dataset.action] ?? "roll"));
const offers = (select, value) => [...select.options].some((option) => option.value === value);

function apply() {
  const choices = chosen();
  for (const field of document.querySelectorAll(AUDIENCES)) {
    const value = choices[kindOf(field)];
    if (value === undefined) continue;
    // A duel is secret by default, and goes back to that.
    if (!field.options) field.checked ||= field.value === value && value !== "all";
    else if (offers(field, value)) field.value = value;
    else if (field.name === "to") field.add(new Option(choices.recipient ?? "?", value, false, true));
    // The GM's tray has no "blind", which for the GM is the same as "gm".
    else field.value = "gm";
  }
  const banner = document.getElementById("audiences");
  for (const part of banner.children) {
    const select = document.querySelector(part.dataset.repeatsList);
    part.hidden = !select?.selectedIndex;
    const label = part.hidden ? "" : select.selectedOptions[0].text;
    if (part.lastChild.textContent !== label) part.lastChild.textContent = label;
  }
  banner.hidden = [...banner.children].every((part) => part.hidden);
}

function onInput({ target }) {
  if (!target.matches(AUDIENCES)) return;
  const recipient = target.name === "to" && { recipient: target.selectedOptions[0].text };
  keep("audiences", { ...chosen(), ...recipient, [kindOf(target)]: target.value });
  apply();
}

// The server then refuses the stale choice, and says why.
function keepChoice(_element, { oldNode: select, newNode }) {
  if (!select.matches(NAMING_SOMEONE) || offers(newNode, select.value)) return;
  const { value } = select;
  newNode.append(select.selectedOptions[0].cloneNode(true));
  queueMicrotask(() => (select.value = value));
}

// A roll typed in the message box is as secret as one from the tray.
function addRollAudience({ target, formData }) {
  if (target.dataset.action === "chat") formData.set("rolls", chosen().roll ?? "all");
}

export function startAudience() {
  try {
    // A tab left open since an earlier version has its choice here.
    keep("audiences", recall("audiences") ?? JSON.parse(sessionStorage.getItem(`audiences:${document.body.dataset.seat}`)));
  } catch {
    // Storage is blocked.
  }
  apply();
  document.addEventListener("input", onInput);
  document.addEventListener("formdata", addRollAudience, true);
  document.addEventListener("htmx:after:swap", apply);
  document.addEventListener("popup:filled", apply);
  addEventListener("storage", apply);
  htmx.registerExtension("keep-choice", { htmx_before_morph_node: keepChoice });
}
