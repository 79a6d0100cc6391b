// Whatever is dropped, chosen or pasted is previewed, and only a preview has the button that imports.
import { keep, recall } from "../table/kept.js";
import { pollNow } from "../table/live.js";
import { clearNotice, notify } from "../table/notices.js";
import { newKey, post, sendInChunks } from "../table/uploads.js";
import { chosenFiles, dropped, openPart, takeDrops } from "./adventure_tab.js";

const TYPING_MS = 500;
const DRAFT = "adventure-pasted";
const TICKS = "[name=foes], [name=people], [name=maps]";

export function start(form) {
  const words = form.dataset;
  const find = (selector) => form.querySelector(selector);
  const [preview, progress, error] = ["[data-preview]", "[data-progress]", "[role=alert]"].map(find);
  const { text } = form.elements;
  let source, work, timer;

  function say(state, share) {
    progress.hidden = !state;
    progress.querySelector("span").textContent = state ?? "";
    if (share === undefined) progress.querySelector("progress").removeAttribute("value");
    else progress.querySelector("progress").value = share;
    for (const button of preview.querySelectorAll(".main")) button.disabled = Boolean(state);
  }

  // One thing at a time: the latest choice wins.
  async function attempt(job) {
    work?.abort();
    const { signal } = (work = new AbortController());
    error.hidden = true;
    try {
      await job({ signal, onWaiting: () => say(words.waiting) });
    } catch ({ message }) {
      if (signal.aborted) return;
      Object.assign(error, { hidden: false, textContent: message });
      if (form.closest("dialog[open]")) error.scrollIntoView({ block: "nearest" });
      else notify(message, { refusal: true });
    }
    say(null);
  }

  // A multipart body, as accents would triple in any other.
  function fields() {
    const body = new FormData(form);
    for (const name of ["text", "like", "keep_edits"]) body.delete(name);
    for (const box of preview.querySelectorAll("[name=foes]:checked")) {
      body.append("like", box.closest("li").querySelector("[name=like]").value.trim() || "-");
    }
    body.set("keep_edits", find("[name=keep_edits]")?.checked ?? true);
    for (const [name, value] of Object.entries(source)) body.set(name, value);
    return body;
  }

  async function showPreview(watch, changed) {
    say(words.reading);
    const body = fields();
    // Another adventure to update has its own title and scenes.
    for (const name of changed?.name === "adventure" ? ["title", "level"] : []) body.delete(name);
    const { html } = await post("adventure/preview", body, watch);
    // What was ticked, or typed beside a name, stays.
    const boxes = () => new Map([...preview.querySelectorAll(TICKS)].map((box) => [`${box.name} ${box.value}`, box]));
    const former = boxes();
    preview.innerHTML = html;
    for (const [name, box] of boxes()) if (former.has(name)) (box.closest("li") ?? box).replaceWith(former.get(name).closest("li") ?? former.get(name));
    if (changed) document.getElementById(changed.id)?.focus();
  }

  function forget() {
    work?.abort();
    clearTimeout(timer);
    source = null;
    preview.replaceChildren();
    say(null);
  }

  function takeFiles(listing) {
    forget();
    attempt(async (watch) => {
      say(words.sending);
      const files = await listing.catch(() => Promise.reject(new Error(words.unreadable)));
      const whole = new Blob(files.map(([, file]) => file));
      if (!whole.size) throw new Error(words.empty);
      if (whole.size > Number(words.mostBytes)) throw new Error(words.tooLarge);
      const onProgress = (share) => say(words.sending, share);
      const upload = await sendInChunks("adventure/upload", whole, { ...watch, onProgress, unreadable: words.unreadable });
      source = { upload, listing: JSON.stringify(files.map(([path, file]) => [path, file.size])) };
      await showPreview(watch);
      find("[data-sources]").open = false;
      preview.focus({ preventScroll: true });
    });
  }

  function takeText() {
    forget();
    keep(DRAFT, text.value || null);
    if (!text.value.trim()) return;
    source = { text: text.value };
    timer = setTimeout(() => attempt(showPreview), TYPING_MS);
  }

  async function finish(watch) {
    say(words.importing);
    preview.inert = true;
    const headers = { "Idempotency-Key": newKey() };
    const sending = post("act/import_adventure", fields(), { onWaiting: watch.onWaiting, headers });
    const isUpdate = form.elements.adventure?.value;
    const { entries, warnings } = await sending.finally(() => (preview.inert = false));
    if (source.text) keep(DRAFT, null);
    form.closest("dialog")?.close();
    pollNow();
    if (!isUpdate) openPart(entries.find((entry) => entry.part).part);
    notify(warnings.join(" ") || words.imported);
  }

  takeDrops(form, takeFiles);
  text.addEventListener("input", takeText);
  form.addEventListener("change", ({ target }) => {
    if (target.type === "file" && target.files.length) {
      takeFiles(Promise.resolve(chosenFiles(target.files)));
      target.value = ""; // Or the same file, once mended, could not be chosen again.
    } else if (target.matches("[name=level], [name=adventure], [name=keep_edits], [name=kit]")) {
      attempt((watch) => showPreview(watch, target));
    }
  });
  preview.addEventListener("input", ({ target }) => {
    if (target.name === "like" && target.value) target.closest("li").querySelector("[name=foes]").checked = true;
  });
  preview.addEventListener("click", ({ target }) => {
    for (const box of target.closest("[data-all]")?.closest("section").querySelectorAll(TICKS) ?? []) box.checked = true;
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    clearNotice();
    if (source && progress.hidden) attempt(finish);
  });
  text.value = recall(DRAFT) ?? "";
  if (dropped.length) takeFiles(dropped.splice(0).pop());
  else if (text.value) takeText();
}
