// A <form data-autosave> sends each field alone when it changes, and otherwise follows the server.
import { defaultOf, run, setValue, valueOf } from "./forms.js";

const PAUSE_MS = 1200;
const FIELDS = "[data-autosave] :is(input, select, textarea):not([type=hidden])";

const unsaved = new WeakSet();
const lastSent = new WeakMap();
// The text that an edit of some notes started from, so that it overwrites nobody else's.
const startedFrom = new WeakMap();
let pauseTimer, browsing;

async function save(field) {
  const value = field.type === "file" ? field.files[0] : valueOf(field);
  if (value === undefined || lastSent.get(field) === value) return;
  lastSent.set(field, value);
  const subject = field.form.querySelectorAll("[type=hidden]");
  const fields = [...[...subject].map((each) => [each.name, each.value]), [field.name, value]];
  const was = startedFrom.get(field);
  if (was !== undefined) {
    fields.push(["was", was]);
    startedFrom.set(field, value);
  }
  const saved = () => {
    field.removeAttribute("aria-invalid");
    if (field.type === "file" || valueOf(field) === value) unsaved.delete(field);
    if (was !== undefined && startedFrom.get(field) === was) startedFrom.set(field, value);
    field.animate({ borderColor: ["#7fd1a0", "#7fd1a0", ""] }, 900);
  };
  const done = await run(field.form, fields, field.labels[0]?.textContent.trim() ?? "", saved);
  if (field.type === "file") field.value = "";
  if (done) return;
  if (was !== undefined) startedFrom.set(field, was);
  field.setAttribute("aria-invalid", "true");
}

function onInput({ target: field }) {
  if (!field.matches(FIELDS)) return;
  if (field.matches("textarea")) {
    if (!startedFrom.has(field)) startedFrom.set(field, field.defaultValue);
    // A phone may be locked with the cursor still in the notes.
    clearTimeout(pauseTimer);
    pauseTimer = setTimeout(() => save(field), PAUSE_MS);
  }
  unsaved.add(field);
  lastSent.delete(field);
  field.removeAttribute("aria-invalid");
}

function onChange({ target: field }) {
  if (!field.matches(FIELDS) || field === browsing) return;
  clearTimeout(pauseTimer);
  save(field);
}

// Arrow keys change a closed list at each step. Only where they stop is meant.
// Of an Enter that chooses in an open list, the page hears only the release.
function onKey({ target: field, key, type }) {
  if (!field.matches("[data-autosave] select")) return;
  if (type === "keyup" && key !== "Enter") return;
  if (type === "keydown" && key !== "Enter") browsing = field;
  else if (browsing === field) {
    browsing = undefined;
    if (unsaved.has(field)) save(field);
  }
}

// A morph changes what a field says by default. What it shows is decided here.
function followServer(_element, { oldNode: field, newNode }) {
  if (!field.matches(FIELDS) || field.type === "file") return;
  const [shown, stored] = [valueOf(field), defaultOf(newNode)];
  if (stored === defaultOf(field)) return;
  const refused = field.hasAttribute("aria-invalid") && !field.matches("textarea");
  const keep = (unsaved.has(field) && !refused) || shown.trim() === stored;
  if (!keep) {
    unsaved.delete(field);
    startedFrom.delete(field);
    field.removeAttribute("aria-invalid");
  }
  const wanted = keep ? shown : stored;
  queueMicrotask(() => valueOf(field) === wanted || setValue(field, wanted));
}

export function startAutosave() {
  document.addEventListener("input", onInput);
  document.addEventListener("change", onChange);
  for (const type of ["keydown", "keyup", "pointerdown", "focusout"]) {
    document.addEventListener(type, onKey);
  }
  htmx.registerExtension("follow-server", { htmx_before_morph_node: followServer });
}
