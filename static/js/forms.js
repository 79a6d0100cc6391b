// Every <form data-action> is sent through the outbox. A button's own data-action comes first.
//   data-autosave  see autosave.js
//   data-clear     empties the fields once sent, and gives them back if it is refused
//   data-fold      closes the <details> around it once done
//   data-closes    closes the <dialog> around it once done
//   data-then      names the tab to show once done
//   data-repeats   takes quick taps as meant, and not as a double tap
//   data-dice      takes real dice when that switch is on
import { askFaces, usesRealDice } from "./dice.js";
import { clearNotice, notify } from "./notices.js";
import { send } from "./outbox.js";
import { refetchFragments, showTab } from "./screen.js";

const DOUBLE_TAP_MS = 450;
const FINGER_PX = 24;
const KEPT = "[type=hidden], [type=radio], [name=audience], [data-keep], button";

const repeats = new WeakMap();
let lastTap;

export const valueOf = (field) => (field.type === "checkbox" ? String(field.checked) : field.value);

export function setValue(field, value) {
  if (field.type === "checkbox") field.checked = value === "true";
  else field.value = value;
}

export function defaultOf(field) {
  if (field.type === "checkbox") return String(field.defaultChecked);
  if (!field.options) return field.defaultValue;
  return (field.querySelector("[selected]") ?? field.options[0])?.value ?? "";
}

const facesIn = (fields) => fields.filter(([n, v]) => n === "faces" && v !== "").map(([, v]) => v);

// Resolves to true if the action was done. `onDone` also hears of a retry that the user asks for.
export async function run(form, fields, label, onDone, action = form.dataset.action) {
  const again = (more) => run(form, [...fields, ...more], label, onDone, action);
  const named = (name) => form.querySelector(`[name="${name}"]`);
  clearNotice();
  for (const [name] of fields) named(name)?.removeAttribute("aria-invalid");
  const answer = await send(action, fields, label);
  if (!answer) return false;
  if (answer.needs) {
    const faces = await askFaces(answer.needs, answer.asking, facesIn(fields));
    return Boolean(faces) && again(faces.map((face) => ["faces", face]));
  }
  if (answer.error) {
    const retry = answer.retry && { label: answer.retry, run: () => again([["anyway", "true"]]) };
    notify(answer.error, { refusal: true, retry });
    named(answer.field)?.setAttribute("aria-invalid", "true");
    return false;
  }
  onDone?.();
  const blind = !answer.entries.length && fields.some(([name]) => ["audience", "prompt"].includes(name));
  const said = blind ? document.getElementById("words").dataset.blind : form.dataset.done;
  if (answer.warnings.length || said) notify(answer.warnings.join(" ") || said);
  return true;
}

async function onSubmit(event) {
  const form = event.target;
  if (!form.dataset.action) return;
  event.preventDefault();
  if ("autosave" in form.dataset) return putKeyboardAway();
  const { submitter } = event;
  const previous = repeats.get(form);
  if (previous && previous.submitter === submitter && !("repeats" in form.dataset)) return;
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
  const label = text ?? submitter?.textContent.trim() ?? "";
  // Read now: by the time it is done, a morph may have made this form another one.
  const { then } = form.dataset;
  const done = await run(form, fields, label, () => putAway(form, then), submitter?.dataset.action);
  submitter?.removeAttribute("aria-busy");
  if (!done) giveBack(typed);
  if (typed.length && "fragment" in form.dataset) refetchFragments();
  await settled;
  if (repeats.get(form) === attempt) repeats.delete(form);
}

// Enter has already saved the field. Only a keyboard drawn on the screen is now in the way.
function putKeyboardAway() {
  if (matchMedia("(pointer: coarse)").matches) document.activeElement.blur();
}

function putAway(form, tab) {
  if (tab) showTab(tab, null, "pushState");
  form.dispatchEvent(new Event("action:done"));
  if ("closes" in form.dataset) form.closest("dialog")?.close();
  const details = "fold" in form.dataset && form.closest("details");
  if (!details) return;
  if (details.contains(document.activeElement)) details.querySelector("summary").focus();
  details.open = false;
  // A whole card has folded: back to the fight that it was opened from.
  if (details.matches(".fold")) details.closest("main").scrollTop = 0;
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

function onInput({ target }) {
  repeats.delete(target.form);
  lastTap = undefined;
}

// By the second tap the button may have become another one, so go by where the finger is.
function onClick(event) {
  const button = event.target.closest("button");
  if (button?.type !== "submit" || !button.form?.dataset.action || !event.detail) return;
  if ("repeats" in button.form.dataset) return;
  const { clientX: x, clientY: y, timeStamp: at } = event;
  const near = lastTap && Math.hypot(x - lastTap.x, y - lastTap.y) < FINGER_PX;
  if (near && at - lastTap.at < DOUBLE_TAP_MS) event.preventDefault();
  else lastTap = { x, y, at };
}

export function startForms() {
  document.addEventListener("submit", onSubmit);
  document.addEventListener("input", onInput);
  document.addEventListener("click", onClick, true);
  document.addEventListener("focusin", ({ target }) => target.type === "number" && target.select());
}
