// What is typed in a <form data-action> is kept in this browser until it is sent, and is put back
// when that form is next drawn. The choices made beside it are kept with it, and never alone.
import { AUDIENCES } from "./audience.js";
import { keep, recall } from "./kept.js";
import { showAll } from "./opened.js";

const TYPES = ["text", "search", "number", "time", "textarea"];
const CHOICES = ["select-one", "checkbox", "radio"];
// An audience has its own memory, and an attack's choices follow the fight.
const NOT_DRAFTED = `${AUDIENCES}, #attack-choices *, #attack-parts *`;

const drawnAs = new WeakMap();

export const isTyped = (field) => TYPES.includes(field.type);
const isTicked = (field) => ["checkbox", "radio"].includes(field.type);
export const valueOf = (field) => (isTicked(field) ? String(field.checked) : field.value);

export function setValue(field, value) {
  if (isTicked(field)) field.checked = value === "true";
  else field.value = value;
}

export function defaultOf(field) {
  if (isTicked(field)) return String(field.defaultChecked);
  if (!field.options) return field.defaultValue;
  return (field.querySelector("[selected]") ?? field.options[0])?.value ?? "";
}

// A form with no id is known by its action and by what it acts on.
export function draftName(form) {
  const id = form.getAttribute("id");
  const subject = id ? [] : [...form.querySelectorAll("[type=hidden]")].map((field) => field.value);
  return ["draft", id ?? form.dataset.action, ...subject].join(":");
}

const isDrafted = (field) => field.name && (isTyped(field) || CHOICES.includes(field.type)) && !field.matches(NOT_DRAFTED);
const fieldsOf = (form) => [...form.elements].filter(isDrafted);
const keyOf = (field) => (isTicked(field) ? `${field.name}=${field.value}` : field.name);
const editedIn = (form) => fieldsOf(form).filter((field) => valueOf(field) !== defaultOf(field));

export function keepDraft(form) {
  const edited = editedIn(form);
  const values = Object.fromEntries(edited.map((field) => [keyOf(field), valueOf(field)]));
  keep(draftName(form), edited.some(isTyped) ? values : null);
}

// What has been typed since stays: in a line of text, after what comes back.
export function putBack(field, value) {
  if (field.options && ![...field.options].some((option) => option.value === value)) return;
  if (valueOf(field) === defaultOf(field)) setValue(field, value);
  else if (field.type === "text" && field.value !== value) field.value = `${value} ${field.value}`;
}

export function fill(form, values) {
  const fields = fieldsOf(form).filter((field) => Object.hasOwn(values, keyOf(field)));
  for (const field of fields) {
    putBack(field, values[keyOf(field)]);
    // A bonus that came back out of sight would change the next roll unnoticed.
    for (let fold = field; (fold = fold.parentElement?.closest("details")); ) fold.open = true;
  }
  fields.find(isTyped)?.dispatchEvent(new Event("input", { bubbles: true }));
}

export const formOf = (name) => [...document.forms].find((form) => drawnAs.get(form) === name);

// A morph may turn one form into another, so a form is new when its name is.
function restoreDrafts() {
  for (const form of document.querySelectorAll("form[data-action]")) {
    const name = draftName(form);
    if (drawnAs.get(form) === name) continue;
    // The draft may tick a box at the end of a long list.
    const more = recall(name) && !drawnAs.has(form) && form.querySelector("[data-more]");
    if (more) {
      showAll(more);
      continue;
    }
    drawnAs.set(form, name);
    if ("autosave" in form.dataset) form.dispatchEvent(new Event("autosave:drawn", { bubbles: true }));
    else if (recall(name)) fill(form, recall(name));
  }
}

const keepsDrafts = (form) => form?.dataset.action && !("autosave" in form.dataset);

export function startDrafts() {
  document.addEventListener("input", ({ target }) => keepsDrafts(target.form) && isDrafted(target) && keepDraft(target.form));
  for (const type of ["htmx:after:swap", "popup:filled"]) document.addEventListener(type, restoreDrafts);
  restoreDrafts();
  // On a slow link, typing may have begun before this code arrived.
  for (const form of document.forms) if (keepsDrafts(form) && editedIn(form).some(isTyped)) keepDraft(form);
}
