// Every <form data-action> is sent through the outbox.
//   data-autosave  sends each field alone, when it changes
//   data-clear     empties the fields once sent, and gives them back if it is refused
//   data-fold      closes the <details> around it once done
//   data-dice      takes real dice when that switch is on
import { askFaces, usesRealDice } from "./dice.js";
import { clearNotice, notify } from "./notices.js";
import { send } from "./outbox.js";
import { refetchFragments } from "./screen.js";

const DOUBLE_TAP_MS = 450;
const FINGER_PX = 24;
const PAUSE_MS = 1200;
// An audience that fell back to "public" unnoticed would leak the next roll.
const KEPT = "[type=hidden], [type=radio], [name=audience], [data-keep], button";

const unsaved = new WeakSet();
const lastSent = new WeakMap();
const repeats = new WeakMap();
let lastTap, pauseTimer;

const valueOf = (field) => (field.type === "checkbox" ? String(field.checked) : field.value);

function setValue(field, value) {
  if (field.type === "checkbox") field.checked = value === "true";
  else field.value = value;
}

function defaultOf(field) {
  if (field.type === "checkbox") return String(field.defaultChecked);
  if (!field.options) return field.defaultValue;
  return (field.querySelector("[selected]") ?? field.options[0])?.value ?? "";
}

// Resolves to true if the action was done.
async function run(form, fields, label) {
  clearNotice();
  for (const field of form.elements) field.removeAttribute("aria-invalid");
  const answer = await send(form.dataset.action, fields, label);
  if (!answer) return false;
  if (answer.needs) {
    const faces = await askFaces(answer.needs);
    return Boolean(faces) && run(form, [...fields, ...faces.map((face) => ["faces", face])], label);
  }
  if (answer.error) {
    const again = () => run(form, [...fields, ...Object.entries(answer.retry.fields)], label);
    notify(answer.error, { refusal: true, retry: answer.retry && { ...answer.retry, run: again } });
    form.querySelector(`[name="${answer.field}"]`)?.setAttribute("aria-invalid", "true");
    return false;
  }
  const blind = !answer.entries.length && fields.some(([name]) => name === "audience");
  const said = blind ? document.getElementById("words").dataset.blind : form.dataset.done;
  if (answer.warnings.length || said) notify(answer.warnings.join(" ") || said);
  return true;
}

async function onSubmit(event) {
  const form = event.target;
  if (!form.dataset.action) return;
  event.preventDefault();
  if ("autosave" in form.dataset) return document.activeElement.blur();
  const { submitter } = event;
  const previous = repeats.get(form);
  if (previous && previous.submitter === submitter) return;
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;

  const forPreview = [...form.querySelectorAll("[data-preview-only]")].map((field) => field.name);
  const fields = [...new FormData(form)].filter(([name]) => !forPreview.includes(name));
  if (submitter?.name) fields.push([submitter.name, submitter.value]);
  if ("dice" in form.dataset && usesRealDice()) fields.push(["faces", ""]);
  const text = form.querySelector("[name=text], [name=expression]")?.value;
  const typed = "clear" in form.dataset ? clear(form) : [];

  const attempt = { submitter };
  repeats.set(form, attempt);
  const settled = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS));
  submitter?.setAttribute("aria-busy", "true");
  const done = await run(form, fields, text ?? submitter?.textContent.trim() ?? "");
  submitter?.removeAttribute("aria-busy");
  if (!done) giveBack(typed);
  else if ("fold" in form.dataset) fold(form.closest("details"));
  if (typed.length && "fragment" in form.dataset) refetchFragments();
  await settled;
  if (repeats.get(form) === attempt) repeats.delete(form);
}

function fold(details) {
  if (details.contains(document.activeElement)) details.querySelector("summary").focus();
  details.open = false;
}

function clear(form) {
  const fields = [...form.elements].filter((f) => !f.matches(KEPT) && valueOf(f) !== defaultOf(f));
  const typed = fields.map((field) => [field, valueOf(field)]);
  for (const field of fields) setValue(field, defaultOf(field));
  return typed;
}

function giveBack(typed) {
  for (const [field, value] of typed) {
    if (valueOf(field) === defaultOf(field)) setValue(field, value);
    else if (field.type === "text") field.value = `${value} ${field.value}`;
  }
}

async function autosave(field) {
  const { form } = field;
  const value = field.type === "file" ? field.files[0] : valueOf(field);
  if (value === undefined || lastSent.get(field) === value) return;
  lastSent.set(field, value);
  const subject = [...form.querySelectorAll("[type=hidden]")].map((each) => [each.name, each.value]);
  const label = field.labels[0]?.textContent.trim() ?? "";
  const done = await run(form, [...subject, [field.name, value]], label);
  if (field.type === "file") field.value = "";
  if (lastSent.get(field) !== value) return;
  if (!done) return lastSent.delete(field);
  if (field.type === "file" || valueOf(field) === value) unsaved.delete(field);
  field.animate({ borderColor: ["#7fd1a0", "#7fd1a0", ""] }, 900);
}

function onInput({ target }) {
  repeats.delete(target.form);
  lastTap = undefined;
  if (!target.form?.matches("[data-autosave]")) return;
  unsaved.add(target);
  lastSent.delete(target);
  // A phone may be locked with the cursor still in the notes.
  clearTimeout(pauseTimer);
  if (target.matches("textarea")) pauseTimer = setTimeout(() => autosave(target), PAUSE_MS);
}

function onChange({ target }) {
  if (!target.form?.matches("[data-autosave]")) return;
  clearTimeout(pauseTimer);
  autosave(target);
}

// By the second tap the button may have become another one, so go by where the finger is.
function onClick(event) {
  const button = event.target.closest("button");
  if (button?.type !== "submit" || !button.form?.dataset.action || !event.detail) return;
  const { clientX: x, clientY: y, timeStamp: at } = event;
  const near = lastTap && Math.hypot(x - lastTap.x, y - lastTap.y) < FINGER_PX;
  if (near && at - lastTap.at < DOUBLE_TAP_MS) event.preventDefault();
  else lastTap = { x, y, at };
}

// A morph changes what a field says by default, not what it shows once someone has touched it.
function followServer(_element, { oldNode: field, newNode }) {
  if (!field.matches("[data-autosave] :is(input, select, textarea):not([type=hidden], [type=file])")) {
    return true;
  }
  if (unsaved.has(field)) return false;
  const typing = field === document.activeElement && field.matches(":read-write");
  const value = defaultOf(newNode);
  if (value !== defaultOf(field) && !(typing && field.value.trim() === value)) {
    queueMicrotask(() => setValue(field, value));
  }
  return true;
}

// A private message must not become public because its reader left the list.
function keepReader(_element, { oldNode: select, newNode }) {
  if (select.id !== "say-to" || [...newNode.options].some((o) => o.value === select.value)) return;
  newNode.append(select.selectedOptions[0].cloneNode(true));
}

export function startForms() {
  document.addEventListener("submit", onSubmit);
  document.addEventListener("input", onInput);
  document.addEventListener("change", onChange);
  document.addEventListener("click", onClick, true);
  document.addEventListener("focusin", ({ target }) => target.type === "number" && target.select());
  htmx.registerExtension("follow-server", { htmx_before_morph_node: followServer });
  htmx.registerExtension("keep-reader", { htmx_before_morph_node: keepReader });
}
