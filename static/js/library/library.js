// The library's search and its editor. The server reads the draft at each pause, and answers with
// its mistakes, its preview and the entry to save. The draft outlives a reload.
import { isShown } from "../table/focus.js";
import { run } from "../table/forms.js";
import { keep, recall } from "../table/kept.js";
import { notify } from "../table/notices.js";
import { csrfToken } from "../table/outbox.js";
import { refreshOpened } from "../table/opened.js";

const PAUSE_MS = 250;
const DRAFT = "library";

const byId = (id) => document.getElementById(id);
let editor, timer, opener;
let latest = 0;
let edited = false;
let insisting = false; // Once Save was tried, even an empty field says what it lacks.

function typed() {
  const fields = [...byId("draft").elements].filter((f) => f.name && (f.type !== "radio" || f.checked));
  return Object.fromEntries(fields.map((f) => [f.name, f.type === "checkbox" ? String(f.checked) : f.value]));
}

// Resolves to nothing if it failed, or if a later draft has been sent since.
async function ask(fields) {
  clearTimeout(timer);
  const mine = ++latest;
  const options = { method: "POST", body: JSON.stringify(fields), headers: { "X-CSRFToken": csrfToken() } };
  const answer = await fetch("draft", options).then((response) => response.json()).catch(() => null);
  if (mine !== latest) return;
  if (answer && !answer.error) return answer;
  notify(answer?.error ?? document.querySelector(".banner.offline").textContent);
}

async function check() {
  const answer = await ask(typed());
  if (answer) show(answer);
  return answer;
}

// Rows are renumbered, so the form is replaced whole, and takes no typing meanwhile.
async function redraw(fields, focus) {
  const unfolded = [...editor.querySelectorAll("details[open]")].map((each) => each.id);
  const before = document.activeElement;
  editor.inert = true;
  const answer = await ask(fields);
  editor.inert = false;
  if (!answer) return before.focus();
  editor.innerHTML = answer.form;
  for (const id of unfolded) byId(id)?.setAttribute("open", "");
  byId("remove-entry")?.addEventListener("action:done", leave);
  show(answer);
  (focus() ?? byId("editor-title")).focus();
  if (edited) keepDraft();
}

function keepDraft() {
  edited = true;
  keep(DRAFT, typed());
}

// The nearest control on the way to a mistake.
function controlAt(path) {
  return byId(`at-${path}`) ?? (path.includes(".") ? controlAt(path.replace(/\.[^.]*$/, "")) : null);
}

const paragraph = (className, textContent) => Object.assign(document.createElement("p"), { className, textContent });

function show({ preview, mistakes, remarks }) {
  if (preview) byId("entry-preview").innerHTML = preview;
  byId("entry-preview").classList.toggle("outdated", !preview);
  for (const old of editor.querySelectorAll("#draft .error")) old.remove();
  for (const old of editor.querySelectorAll("[aria-invalid]")) old.removeAttribute("aria-invalid");
  const lines = mistakes.map(({ path, cause }) => {
    const control = controlAt(path);
    const label = (control?.labels?.[0] ?? control?.querySelector("legend"))?.textContent;
    const isWrong = insisting || control?.value;
    if (control && isWrong) {
      control.setAttribute("aria-invalid", "true");
      (control.closest(".field") ?? control).append(paragraph("error", cause));
    }
    return paragraph(isWrong ? "sum bad" : "sum", label ? `${label} — ${cause}` : cause);
  });
  byId("entry-mistakes").replaceChildren(...lines, ...remarks.map((text) => paragraph("sum ember", text)));
}

async function save(event) {
  if (event.target.id !== "draft") return;
  event.preventDefault();
  const button = byId("save-entry");
  if (button.hasAttribute("aria-busy")) return;
  if (!edited && typed()[":key"]) return leave();
  button.setAttribute("aria-busy", "true");
  insisting = true;
  const [sent, answer] = [typed(), await check()];
  const wrong = editor.querySelector("[aria-invalid]");
  for (let fold = wrong; (fold = fold?.parentElement.closest("details")); ) fold.open = true;
  (wrong?.matches("fieldset") ? wrong.querySelector("button") : wrong)?.focus();
  if (answer && !answer.mistakes.length) {
    const fields = [["kind", answer.kind], ["data", answer.data], ["was", sent[":was"]]];
    // What was typed while it was on its way is not saved yet, so the editor stays.
    const onDone = () => (byId("draft") && JSON.stringify(typed()) === JSON.stringify(sent) ? leave() : null);
    await run(byId("draft"), fields, sent.name, { onDone, action: "save_content", draft: DRAFT });
  }
  button.removeAttribute("aria-busy");
}

function leave() {
  clearTimeout(timer);
  latest++;
  edited = insisting = false;
  keep(DRAFT, null);
  editor.replaceChildren();
  (opener && isShown(opener) ? opener : byId("library-search")).focus();
}

const firstIn = (part) => part?.querySelector("input:not([type=hidden]), select, textarea, button");

function reshape(order) {
  const [verb, path] = order.split(" ");
  const focus = () => {
    if (verb === "copy") return firstIn(byId("draft"));
    const list = verb === "add" ? byId(`at-${path}`) : controlAt(path.replace(/\.\d+$/, ""));
    const added = verb === "add" && [...list.querySelectorAll(":scope > .part")].at(-1);
    return added ? firstIn(added) : list?.querySelector(":scope > .add-part");
  };
  keepDraft();
  redraw({ ...typed(), do: order }, focus);
}

async function onClick({ target }) {
  const button = target.closest("button");
  if (!target.closest("#library-new > summary")) byId("library-new").open = false;
  const { write, key = "", shelf, do: order, leave: leaves } = button?.dataset ?? {};
  if (write) {
    opener = button;
    await redraw({ ":shelf": write, ":key": key }, () => (key ? null : firstIn(byId("draft"))));
    document.querySelector("main").scrollTop = 0;
  } else if (shelf !== undefined) {
    byId("library-shelf").value = shelf;
    refreshOpened();
  } else if (order) reshape(order);
  else if (leaves !== undefined && (!edited || confirm(editor.dataset.discard))) leave();
}

function onInput({ target }) {
  if (editor.contains(target) && target.id !== "both-languages") {
    keepDraft();
    clearTimeout(timer);
    if ("redraws" in target.dataset) redraw({ ...typed(), do: "redraw" }, () => byId(target.id));
    else timer = setTimeout(check, PAUSE_MS);
  }
}

function reopenDraft() {
  const kept = recall(DRAFT);
  edited = Boolean(kept);
  if (kept) redraw({ ...kept, do: "redraw" }, () => null);
}

export function start(element) {
  editor = element;
  const pane = editor.closest(".pane");
  pane.addEventListener("click", onClick);
  pane.addEventListener("input", onInput);
  pane.addEventListener("submit", save);
  document.addEventListener("draft:refused", ({ detail }) => detail === DRAFT && reopenDraft());
  reopenDraft();
}
