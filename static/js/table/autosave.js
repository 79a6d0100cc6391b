// A <form data-autosave> sends each field alone when it changes, and otherwise follows the server.
import { defaultOf, draftName, isTyped, setValue, valueOf } from "./drafts.js";
import { run } from "./forms.js";
import { keep, recall } from "./kept.js";
import { unsentDraft } from "./outbox.js";

const PAUSE_MS = 1200;
const FIELDS = "[data-autosave] :is(input, select, textarea):not([type=hidden])";

const unsaved = new WeakSet();
const lastSent = new WeakMap();
// The text that an edit of some notes started from, so that it overwrites nobody else's.
const startedFrom = new WeakMap();
// While saves follow one another, the text that the first of them started from.
const lastStored = new WeakMap();
let pauseTimer, browsing;

const nameOf = (field) => `${draftName(field.form)}:${field.name}`;

function keepTyped(field) {
  if (isTyped(field)) keep(nameOf(field), { value: field.value, was: startedFrom.get(field) ?? field.defaultValue });
}

function forget(field) {
  unsaved.delete(field);
  startedFrom.delete(field);
  lastStored.delete(field);
  field.removeAttribute("aria-invalid");
  keep(nameOf(field), null);
}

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
    if (!lastStored.has(field)) lastStored.set(field, was);
  }
  const onDone = () => {
    field.removeAttribute("aria-invalid");
    if (field.type === "file" || valueOf(field) === value) unsaved.delete(field);
    if (was !== undefined && startedFrom.get(field) === lastStored.get(field)) startedFrom.set(field, value);
    if (was !== undefined) lastStored.set(field, value);
    if ("closes" in field.form.dataset) field.closest("dialog")?.close();
    field.animate({ borderColor: ["#7fd1a0", "#7fd1a0", ""] }, 900);
  };
  const discard = () => {
    forget(field);
    field.value = field.defaultValue;
  };
  const typing = isTyped(field) && { draft: nameOf(field), replaces: true, discard };
  const done = await run(field.form, fields, field.labels[0]?.textContent.trim() ?? "", { onDone, ...typing });
  if (field.type === "file") field.value = "";
  if (done) return;
  if (lastStored.has(field)) startedFrom.set(field, lastStored.get(field));
  if (typing && field.isConnected && recall(typing.draft)) keepTyped(field);
  field.setAttribute("aria-invalid", "true");
}

// A draft is saved as if its field had just been left. One that is on its way is only shown.
function restore(field) {
  const kept = recall(nameOf(field));
  const { value, was } = kept ?? unsentDraft(nameOf(field)) ?? {};
  if (value === undefined) return;
  const isNotes = field.matches("textarea");
  // A figure that has changed since is not put back. For notes, the server asks which text to keep.
  if (kept && (isNotes ? value.trim() === field.defaultValue : was !== field.defaultValue)) return forget(field);
  field.value = value;
  if (isNotes) startedFrom.set(field, kept ? was : value);
  if (!kept) return;
  unsaved.add(field);
  lastSent.delete(field);
  save(field);
}

const typedIn = (place) => [...place.querySelectorAll(FIELDS)].filter(isTyped);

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
  keepTyped(field);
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
  const stays = (unsaved.has(field) && !refused) || shown.trim() === stored;
  if (!stays) forget(field);
  const wanted = stays ? shown : stored;
  queueMicrotask(() => valueOf(field) === wanted || setValue(field, wanted));
}

export function startAutosave() {
  document.addEventListener("input", onInput);
  document.addEventListener("change", onChange);
  for (const type of ["keydown", "keyup", "pointerdown", "focusout"]) {
    document.addEventListener(type, onKey);
  }
  document.addEventListener("autosave:drawn", ({ target }) => typedIn(target).forEach(restore));
  document.addEventListener("draft:refused", ({ detail }) => typedIn(document).filter((field) => nameOf(field) === detail).forEach(restore));
  addEventListener("pagehide", () => typedIn(document).filter((field) => unsaved.has(field)).forEach(save));
  htmx.registerExtension("follow-server", { htmx_before_morph_node: followServer });
}
