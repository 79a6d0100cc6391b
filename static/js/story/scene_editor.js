// A scene's editor. Until it is saved, the text is a draft in this browser, with what it began from.
import { keep, recall } from "../table/kept.js";
import { clearNotice, notify } from "../table/notices.js";
import { send } from "../table/outbox.js";
import { openPopup } from "../table/popup.js";
import { post } from "../table/uploads.js";
import { openPart, takeDrops } from "./adventure_tab.js";

const PREVIEW_AFTER_MS = 300;
const SEQUEL = { module: "story/scene_editor" };

// With no caption: a file's name may say more than the players should know.
const pictureIn = (answer) => `![](${answer.entries[0].address})`;

// Where the next save goes, now that this text is stored.
const savedAs = (text, { entries: [{ adventure, parts }] }) => ({ adventure, parts: parts.join(" "), was: text });

class Editor {
  constructor(form) {
    this.form = form;
    this.fields = form.elements;
    this.find = (selector) => form.querySelector(selector);
    this.draftName = form.dataset.draft;
    this.opened = this.typed();
    this.savedText = this.opened.text;
  }

  typed() {
    return Object.fromEntries(["adventure", "title", "parts", "until", "was", "text"].map((name) => [name, this.fields[name].value]));
  }

  get isChanged() {
    return this.fields.text.value !== this.savedText;
  }

  fill(values) {
    for (const [name, value] of Object.entries(values)) this.fields[name].value = value;
    this.changed();
  }

  // A draft that another tab, or a later opening, has written is not this one's to forget.
  get ownsDraft() {
    return JSON.stringify(recall(this.draftName)) === JSON.stringify(this.draft);
  }

  changed() {
    const draft = this.isChanged ? this.typed() : null;
    if (draft || this.ownsDraft) keep(this.draftName, draft);
    this.draft = draft;
    clearTimeout(this.previewTimer);
    this.previewTimer = setTimeout(() => this.preview(), PREVIEW_AFTER_MS);
  }

  async preview() {
    const [text, into] = [this.fields.text.value, this.find("[data-preview]")];
    if (text === this.previewed || !into.offsetParent) return;
    this.previewing?.abort();
    const { signal } = (this.previewing = new AbortController());
    const body = new URLSearchParams({ text, part: this.fields.parts.value.split(" ")[0] });
    const answer = await post("adventure/draft", body, { signal }).catch(() => null);
    if (answer) [into.innerHTML, this.previewed] = [answer.html, text];
  }

  async save({ stay = false } = {}) {
    // A second save needs the first one's answer: where the text now stands.
    if (this.saving) return void (this.nextSave = { stay });
    const { parts, ...sent } = this.typed();
    if (parts && !this.isChanged) return stay ? undefined : this.close();
    const fields = [...Object.entries(sent), ...parts.split(" ").filter(Boolean).map((id) => ["parts", id])];
    clearNotice();
    this.saving = true;
    const leavingDraft = this.ownsDraft ? { draft: this.draftName, sequel: SEQUEL } : {};
    const answer = await send("save_scene", fields, this.form.ariaLabel, leavingDraft);
    const { nextSave } = this;
    this.saving = this.nextSave = null;
    if (!answer) return;
    if (answer.field === "adventure") this.fill({ adventure: "" });
    if (answer.error) return notify(answer.error, { refusal: true });
    this.savedText = sent.text;
    this.find("[data-restored]").hidden = true;
    this.fill(savedAs(sent.text, answer));
    this.opened = { ...this.typed(), text: sent.text };
    if (nextSave) await this.save(nextSave);
    else if (!stay && !this.isChanged) this.close();
    if (answer.warnings.length) notify(answer.warnings.join(" "), { refusal: true });
    else if (stay) notify(this.form.dataset.saved);
  }

  close() {
    const [dialog, [part]] = [this.form.closest("dialog"), this.fields.parts.value.split(" ")];
    if (!this.form.isConnected) return;
    if (this.isChanged && !dialog) notify(this.form.dataset.kept);
    if (!dialog) return this.form.dispatchEvent(new CustomEvent("editor:closed", { bubbles: true, detail: { part } }));
    dialog.close();
    if (part) openPart(part);
  }

  async addPictures(files) {
    for (const file of files) {
      this.find("[data-uploading]").hidden = false;
      const sequel = { ...SEQUEL, into: this.draftName, typed: this.typed() };
      const answer = await send("add_picture", [["picture", file]], file.name, { sequel });
      this.find("[data-uploading]").hidden = true;
      if (answer?.error) notify(`${file.name} · ${answer.error}`, { refusal: true });
      else if (answer) this.insert(pictureIn(answer));
    }
  }

  insert(paragraph) {
    const { text } = this.fields;
    const at = text.selectionEnd;
    const before = text.value.slice(0, at);
    const gap = !before || before.endsWith("\n\n") ? "" : before.endsWith("\n") ? "\n" : "\n\n";
    text.setRangeText(`${gap}${paragraph}\n\n`, at, at, "end");
    this.changed();
  }
}

// A save or a picture has landed after its page closed: the draft catches up with it.
export function resume({ draft: name, fields, sequel: { into, typed } }, answer) {
  if (into) {
    const draft = recall(into) ?? typed;
    return keep(into, { ...draft, text: `${draft.text}\n\n${pictureIn(answer)}`.trimStart() });
  }
  const typedSince = recall(name);
  if (typedSince) keep(name, { ...typedSince, ...savedAs(Object.fromEntries(fields).text, answer) });
}

function takePictures(form, editor) {
  editor.find("[type=file]").addEventListener("change", ({ target }) => {
    editor.addPictures([...target.files]);
    target.value = "";
  });
  takeDrops(form, async (listing) => editor.addPictures((await listing).map(([, file]) => file)));
  form.addEventListener("paste", (event) => {
    const { files, types } = event.clipboardData;
    // A word processor copies its text along with a picture of it.
    if (!files.length || types.includes("text/rtf")) return;
    event.preventDefault();
    editor.addPictures([...files]);
  });
}

function watchDialog(dialog, editor) {
  const closing = new AbortController();
  const { signal } = closing;
  // A selection dragged out of the text ends as a click beside the dialog, which would close it.
  dialog.addEventListener("click", (event) => editor.form.isConnected && event.target === dialog && event.stopPropagation(), { signal });
  dialog.addEventListener("close", () => {
    if (editor.form.isConnected && editor.isChanged && !editor.saving) notify(editor.form.dataset.kept);
    closing.abort();
  }, { signal });
}

export function start(form) {
  const editor = new Editor(form);
  const { text, title } = form.elements;
  const draft = recall(editor.draftName);
  if (draft) editor.fill(draft);
  editor.find("[data-restored]").hidden = !editor.isChanged;
  editor.changed();
  const cursor = editor.fields.parts.value ? Number(form.dataset.cursor) : text.value.length;
  text.setSelectionRange(cursor, cursor);
  // After a dialog has taken the focus for itself.
  requestAnimationFrame(() => (title.type === "text" && !title.value ? title : text).focus());

  form.addEventListener("input", () => editor.changed());
  form.addEventListener("submit", (event) => {
    if (event.target !== form) return;
    event.preventDefault();
    editor.save();
  });
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target === title) text.focus();
    else if (event.key === "s" && (event.ctrlKey || event.metaKey)) editor.save({ stay: true });
    else return;
    event.preventDefault();
  });
  form.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button?.matches("[data-leave]")) editor.close();
    if (button?.dataset.arranges) editor.save().then(() => editor.isChanged || openPopup(button.dataset.arranges));
    if (button?.matches("[data-previews]")) {
      button.ariaPressed = form.classList.toggle("previewing");
      editor.preview();
    }
    if (button?.matches("[data-discard]") && confirm(form.dataset.discarding)) {
      editor.fill(editor.opened);
      editor.find("[data-restored]").hidden = true;
    }
  });
  takePictures(form, editor);
  if (form.closest("dialog")) watchDialog(form.closest("dialog"), editor);
}
