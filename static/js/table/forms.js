// Every <form data-action> is sent through the outbox. A button's own data-action comes first.
//   data-autosave  see autosave.js
//   data-clear     empties the fields once sent, and gives them back if it is refused
//   data-fold      closes the <details> around it once done
//   data-closes    closes the <dialog> around it once done
//   data-then      names the tab to show once done
//   data-repeats   takes quick taps as meant, and not as a double tap
//   data-dice      takes real dice when that switch is on
//   data-refreshes is sent at each change, and answered with a new preview of itself
import { usesRealDice } from "./dice.js";
import { defaultOf, draftName, fill, formOf, keepDraft, putBack, setValue, valueOf } from "./drafts.js";
import { clearNotice, notify, sayUnloaded } from "./notices.js";
import { refreshOpened } from "./opened.js";
import { send } from "./outbox.js";
import { showPopup } from "./popup.js";
import { showTab } from "./screen.js";

const DOUBLE_TAP_MS = 450;
const FINGER_PX = 24;
const ANYWAY = ["anyway", "true"];
const KEPT = "[type=hidden], [type=radio], [name=audience], [data-keep], button";

const repeats = new WeakMap();
let lastTap;

// Resolves to true if the action was done. `onDone` also hears of a retry that the user asks for, and
// `discard` is offered beside a refusal. The outbox takes the other options.
export async function run(form, fields, label, options) {
  const { action = form.dataset.action, onDone, discard } = options;
  const named = (name) => form.querySelector(`[name="${name}"]`);
  clearNotice();
  for (const [name] of fields) named(name)?.removeAttribute("aria-invalid");
  const answer = await send(action, fields, label, options);
  if (!answer) return false;
  if (answer.preview) return showPopup(answer.preview).then(() => false);
  if (answer.error) {
    const insist = () => run(form, [...fields, ANYWAY], label, { ...options, action });
    notify(answer.error, { refusal: true, retry: answer.retry && { label: answer.retry, run: insist }, discard });
    named(answer.field)?.setAttribute("aria-invalid", "true");
    return false;
  }
  onDone?.();
  sayDone(answer, fields, form.dataset.done);
  return true;
}

function sayDone(answer, fields, words) {
  const blind = !answer.entries.length && fields.some(([name]) => ["audience", "prompt"].includes(name));
  const said = blind ? document.getElementById("words").dataset.blind : words;
  if (answer.warnings.length || said) notify(answer.warnings.join(" ") || said);
}

// The answer to an action whose own page has closed.
export function resume(job, answer) {
  const { action, fields, label, draft, typed, sequel } = job;
  if (answer && !answer.error) {
    if (sequel) import(`../${sequel.module}.js`).then((module) => module.resume(job, answer), sayUnloaded);
    return sayDone(answer, fields);
  }
  if (typed && formOf(draft)) fill(formOf(draft), typed);
  if (!answer) return;
  if (answer.preview) return showPopup(answer.preview);
  const insist = async () => {
    clearNotice();
    resume(job, await send(action, [...fields, ANYWAY], label, job));
  };
  notify(`${label} · ${answer.error}`, { refusal: true, retry: answer.retry && { label: answer.retry, run: insist } });
  document.dispatchEvent(new CustomEvent("draft:refused", { detail: draft }));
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
  const onDone = () => putAway(form, then);
  const draft = draftName(form);
  const done = await run(form, fields, label, { onDone, draft, action: submitter?.dataset.action });
  submitter?.removeAttribute("aria-busy");
  if (!done && typed.length) giveBack(form, typed);
  refreshOpened();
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
  if (details.matches(".fold")) details.closest("main")?.scrollTo(0, 0);
}

function clear(form) {
  const fields = [...form.elements].filter((f) => !f.matches(KEPT) && valueOf(f) !== defaultOf(f));
  const typed = fields.map((field) => [field, valueOf(field)]);
  for (const field of fields) setValue(field, defaultOf(field));
  return typed;
}

function giveBack(form, typed) {
  for (const [field, value] of typed) putBack(field, value);
  keepDraft(form);
  typed[0][0].dispatchEvent(new Event("input", { bubbles: true }));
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
  document.addEventListener("change", ({ target }) => target.closest("[data-refreshes]")?.requestSubmit());
  document.addEventListener("click", onClick, true);
  document.addEventListener("focusin", ({ target }) => target.type === "number" && target.select());
}
