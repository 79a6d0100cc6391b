// Who sees a roll or a message must never fall back to "everyone" unnoticed: the choice is shared
// by every form of its kind, outlives the tab, and outlives the person or creature that it names.
import { keep, recall } from "./kept.js";

export const AUDIENCES = "select[name=audience], [type=radio][name=audience], select[data-message], #box fieldset input";
const KINDS = { request_roll: "request", start_duel: "duel" };

const chosen = () => recall("audiences") ?? {};
const kindOf = (field) => (field.closest("[data-message]") ? "message" : (KINDS[field.form?.dataset.action] ?? "roll"));
const offers = (select, value) => [...select.options].some((option) => option.value === value);
const labelOf = (field) => (field.selectedOptions?.[0] ?? field.parentElement).textContent;

// In the box, a row of radio buttons. A player who has gone keeps theirs.
function tick(row, value, recipient) {
  const radios = [...row.elements];
  let radio = radios.find((each) => each.value === value);
  if (!radio && radios[0].name === "to") {
    const label = row.appendChild(Object.assign(radios[0].parentElement.cloneNode(true), { id: "" }));
    [radio, label.lastChild.data] = [Object.assign(label.firstChild, { value, defaultChecked: false }), recipient];
  }
  radio ??= radios[1]; // The GM has no "blind", which for the GM is the same as "gm".
  if (radio.checked) return;
  radio.checked = true;
  document.dispatchEvent(new Event("audience:changed"));
}

function apply() {
  const choices = chosen();
  const recipient = choices.recipient ?? "?";
  for (const field of document.querySelectorAll(AUDIENCES)) {
    const value = choices[kindOf(field)];
    if (value === undefined) continue;
    if (field.matches("#box *")) tick(field.closest("fieldset"), value, recipient);
    // A duel is secret by default, and goes back to that.
    else if (!field.options) field.checked ||= field.value === value && value !== "all";
    else if (offers(field, value)) field.value = value;
    else if (field.name === "to") field.add(new Option(recipient, value, false, true));
    else field.value = "gm";
  }
  const banner = document.getElementById("audiences");
  for (const part of banner.children) {
    const secret = document.querySelector(part.dataset.repeatsList)?.querySelector("option:checked:not(:first-child), label:not(:first-of-type) :checked");
    part.hidden = !secret;
    const label = secret ? (secret.text ?? labelOf(secret)) : "";
    if (part.lastChild.textContent !== label) part.lastChild.textContent = label;
  }
  banner.hidden = [...banner.children].every((part) => part.hidden);
}

function onInput({ target }) {
  if (!target.matches(AUDIENCES)) return;
  const recipient = target.name === "to" && { recipient: labelOf(target) };
  keep("audiences", { ...chosen(), ...recipient, [kindOf(target)]: target.value });
  apply();
}

// The server then refuses the stale choice, and says why.
function keepChoice(_element, { oldNode: select, newNode }) {
  if (!select.matches("#say-as") || offers(newNode, select.value)) return;
  const { value } = select;
  newNode.append(select.selectedOptions[0].cloneNode(true));
  queueMicrotask(() => (select.value = value));
}

// From what is kept: the quiet form has no such field, and a morph may just have reset the box's.
function addAudiences({ target, formData }) {
  if (target.dataset.action !== "chat") return;
  const { roll = "all", message } = chosen();
  formData.set("rolls", roll);
  if (target.elements.read_as && !formData.has("read_as")) formData.set("read_as", "guess");
  if (message && target.elements.to) formData.set("to", message);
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
  document.addEventListener("formdata", addAudiences, true);
  document.addEventListener("htmx:after:swap", apply);
  document.addEventListener("popup:filled", apply);
  addEventListener("storage", apply);
  htmx.registerExtension("keep-choice", { htmx_before_morph_node: keepChoice });
}
