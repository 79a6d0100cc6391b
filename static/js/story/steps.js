// The menu that writes a step, at the cursor or around the selected words, and lists the text's mistakes.
import { sayUnloaded } from "../table/notices.js";
import { csrfToken } from "../table/outbox.js";

const TYPING_MS = 600;
const plain = (text) => text.replace(/[[\]|]/g, "").replace(/\s+/g, " ").trim();

async function mistakesIn(text) {
  const response = await fetch("steps/check", { method: "POST", body: text, headers: { "X-CSRFToken": csrfToken() } });
  return response.ok ? (await response.json()).mistakes : [];
}

// Each row of the form says how its value is joined to the others.
function stepOf(form) {
  const parts = [...form.querySelectorAll("[data-template]")].map((row) => {
    const field = row.querySelector("[data-value]");
    const value = field.type === "checkbox" && !field.checked ? "" : plain(field.value);
    const count = row.querySelector("[data-count]")?.value;
    return value && row.dataset.template.replace("{}", () => (count ? `${count} ${value}` : value));
  });
  return `/${form.dataset.word} ${parts.join("").replace(/^[, ]+/, "").replace(/:,/g, ":")}`.trim();
}

// Through the browser's own editing where it has it, so that Ctrl+Z takes it back.
function replace(area, start, end, text) {
  area.focus();
  area.setSelectionRange(start, end);
  if (document.execCommand("insertText", false, text)) return;
  area.setRangeText(text, start, end, "end");
  area.dispatchEvent(new Event("input", { bubbles: true }));
}

function writeInto(area, step, label, isCondition) {
  const { value, selectionStart: start, selectionEnd: end } = area;
  const lineStart = value.lastIndexOf("\n", start - 1) + 1;
  if (isCondition) {
    const at = lineStart + value.slice(lineStart).match(/^(?:[>#\s]|[-*+] |\d+[.)] |\[!\w+\][-+]?)*/)[0].split("\n")[0].length;
    return replace(area, at, at, `[[${step}]] `);
  }
  const [, before, , after] = value.slice(start, end).match(/^(\s*)(.*?)(\s*)$/s);
  const pipe = /^\s*\|/.test(value.slice(lineStart)) ? "\\|" : "|";
  replace(area, start, end, `${before}[[${step}${label && pipe + label}]]${after}`);
}

// A textarea does not scroll to a selection, but it does to its cursor when it takes the focus.
function select(area, written) {
  const start = area.value.indexOf(written);
  if (start < 0) return;
  area.setSelectionRange(start, start);
  area.focus();
  area.setSelectionRange(start, start + written.length);
}

function listMistakes(area, list) {
  let timer;
  async function check() {
    const text = area.value;
    const mistakes = text.includes("[[/") ? await mistakesIn(text).catch(() => []) : [];
    if (text !== area.value) return;
    list.replaceChildren(
      ...mistakes.map(({ written, message }) => {
        const button = Object.assign(document.createElement("button"), { type: "button", className: "step-mistake" });
        button.append(Object.assign(document.createElement("b"), { textContent: written.slice(0, 80) }), message);
        button.addEventListener("click", () => select(area, written));
        return button;
      }),
    );
  }
  area.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(check, TYPING_MS);
  });
  check();
}

export function start(menu) {
  const find = (selector) => menu.querySelector(selector);
  const [details, choices] = [find("details"), find("[data-choices]")];
  const area = menu.dataset.target ? document.getElementById(menu.dataset.target) : null;
  const selected = () => (area ? area.value.slice(area.selectionStart, area.selectionEnd) : (menu.dataset.words ?? "")).trim();
  const label = () => plain(find("[data-label]")?.value ?? "");
  let asked;

  function preview() {
    const form = find("[data-word]");
    if (!form) return;
    find("[data-preview]").textContent = `[[${stepOf(form)}${label() && `|${label()}`}]]`;
    find("[data-refusal]").textContent = "";
  }

  async function draw(kind) {
    const query = (asked = new URLSearchParams({ kind, words: plain(selected()).slice(0, 200) }));
    const html = await fetch(`part/steps?${query}`).then((response) => response.text(), sayUnloaded);
    if (!html || query !== asked) return;
    const hadFocus = choices.contains(document.activeElement);
    choices.innerHTML = html;
    if (find("[data-label]")) find("[data-label]").value = plain(selected());
    if (!area && selected()) find("[data-label-field]")?.setAttribute("hidden", "");
    preview();
    // Under a tall text, it would open out of sight.
    if (area) details.scrollIntoView({ block: "nearest" });
    if (hadFocus) (find("[data-value]") ?? find("[data-write], [data-kind]")).focus();
  }

  async function write() {
    const form = find("[data-word]");
    const [step, isCondition] = [stepOf(form), "condition" in form.dataset];
    const [mistake] = await mistakesIn(`[[${step}]]`).catch(() => []);
    if (!form.isConnected) return;
    if (mistake) return void (find("[data-refusal]").textContent = mistake.message);
    const words = label();
    choices.replaceChildren();
    if (!area) {
      menu.dispatchEvent(new CustomEvent("step-written", { bubbles: true, detail: { step, isCondition } }));
      return draw("");
    }
    details.open = false;
    writeInto(area, step, words, isCondition);
  }

  function addRow(row) {
    const copy = row.cloneNode(true);
    for (const input of copy.querySelectorAll("input")) input.value = "";
    row.after(copy);
    copy.querySelector("[data-value]").focus();
    preview();
  }

  choices.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button?.matches("[data-kind]")) draw(button.dataset.kind);
    else if (button?.matches("[data-another]")) addRow(button.closest("[data-template]"));
    else if (button?.matches("[data-write]")) write();
  });
  // The menu may stand in the editor's form, which must neither hear its fields nor be sent by them.
  choices.addEventListener("input", (event) => {
    event.stopPropagation();
    preview();
  });
  choices.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    event.preventDefault();
    write();
  });
  details.addEventListener("toggle", () => details.open && draw(""));
  if (details.open) draw("");
  if (area) listMistakes(area, find("[data-mistakes]"));
}
