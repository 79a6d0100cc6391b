// A note's editor. Nothing reaches readers before Save; until then the draft is kept in this browser.
import { keep, recall } from "../table/kept.js";
import { clearNotice, notify } from "../table/notices.js";
import { csrfToken, send } from "../table/outbox.js";
import { openPopup } from "../table/popup.js";

const PREVIEW_AFTER_MS = 250;
const SEQUEL = { module: "story/note_editor" };

// With no caption: a file's name may say more than the players should know.
const pictureIn = (answer) => `![](${answer.entries[0].address})`;

class Editor {
  constructor(form) {
    this.form = form;
    this.fields = form.elements;
    const { title, text, was } = this.fields;
    this.saved = { title: title.defaultValue, text: text.defaultValue, was: was.value };
    this.find = (selector) => form.querySelector(selector);
  }

  typed() {
    const { title, text, was } = this.fields;
    return { title: title.value, text: text.value, was: was.value };
  }

  get draftName() {
    return `note:${this.fields.note.value}`;
  }

  differs({ title, text }) {
    return title !== this.saved.title || text !== this.saved.text;
  }

  fill(values) {
    for (const [name, value] of Object.entries(values)) this.fields[name].value = value;
    this.find("[data-draft]").hidden = !this.differs(values);
    this.changed();
  }

  // A draft that another tab, or a later opening, has written is not this one's to forget.
  get ownsDraft() {
    return JSON.stringify(recall(this.draftName)) === JSON.stringify(this.draft);
  }

  keepDraft(draft) {
    if (draft || this.ownsDraft) keep(this.draftName, draft);
    this.draft = draft;
  }

  changed() {
    this.keepDraft(this.differs(this.typed()) ? this.typed() : null);
    clearTimeout(this.previewTimer);
    this.previewTimer = setTimeout(() => this.preview(), PREVIEW_AFTER_MS);
  }

  async preview() {
    const text = this.fields.text.value;
    if (text === this.previewed) return;
    try {
      const response = await fetch("note/preview", {
        method: "POST",
        body: new URLSearchParams({ text }),
        headers: { "X-CSRFToken": csrfToken() },
      });
      const html = await response.text();
      if (!response.ok || text !== this.fields.text.value) return;
      this.find("[data-preview]").innerHTML = html;
      this.previewed = text;
    } catch {
      // Offline, which the page's banner says. The next keystroke tries again.
    }
  }

  // The preview keeps pace with the text, roughly.
  follow() {
    const [text, preview] = [this.fields.text, this.find("[data-preview]")];
    const share = text.scrollTop / (text.scrollHeight - text.clientHeight || 1);
    preview.scrollTop = share * (preview.scrollHeight - preview.clientHeight);
  }

  async save({ stay = false, anyway = false } = {}) {
    if (!this.form.reportValidity()) return;
    // A second save needs the first one's answer: the note's id and its revision.
    if (this.saving) return void (this.nextSave = { stay });
    const sent = this.typed();
    const fields = Object.entries({ ...sent, note: this.fields.note.value, anyway: String(anyway) });
    clearNotice();
    this.saving = sent;
    const leavingDraft = this.ownsDraft ? { draft: this.draftName, sequel: SEQUEL } : {};
    const answer = await send("save_note", fields, sent.title, leavingDraft);
    const { nextSave } = this;
    this.saving = this.nextSave = null;
    if (!answer) return;
    if (answer.error) return this.refused(answer, stay);
    const { note, revision } = answer.entries[0];
    this.keepDraft(null);
    this.fields.note.value = note;
    this.saved = { ...sent, was: revision };
    this.fields.was.value = revision;
    this.find("[data-draft]").hidden = true;
    this.changed();
    if (nextSave && this.differs(this.typed())) return this.save(nextSave);
    const done = !stay && !this.differs(this.typed()) && this.form.closest("dialog[open]");
    if (done) openPopup(`part/note?id=${note}`);
    else notify(this.form.dataset.saved);
  }

  refused({ error, field, retry }, stay) {
    // It was removed meanwhile: saving again makes a new note of it.
    if (field === "note") this.fields.note.value = "";
    const again = retry && { label: retry, run: () => this.save({ stay, anyway: true }) };
    notify(error, { refusal: true, retry: again });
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
export function resume({ draft: name, sequel: { into, typed } }, answer) {
  if (into) {
    const draft = recall(into) ?? typed;
    return keep(into, { ...draft, text: `${draft.text}\n\n${pictureIn(answer)}`.trimStart() });
  }
  const [typedSince, { note, revision }] = [recall(name), answer.entries[0]];
  keep(name, null);
  if (typedSince) keep(`note:${note}`, { ...typedSince, was: revision });
}

export function start(form) {
  const editor = new Editor(form);
  const { title, text } = form.elements;
  const draft = recall(editor.draftName);
  if (draft && editor.differs(draft)) editor.fill(draft);
  editor.preview();
  text.selectionStart = text.selectionEnd = text.value.length;
  if (!form.contains(document.activeElement)) (title.value ? text : title).focus();

  form.addEventListener("input", () => editor.changed());
  text.addEventListener("scroll", () => editor.follow());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    editor.save();
  });
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target === title) text.focus();
    else if (event.key === "s" && (event.ctrlKey || event.metaKey)) editor.save({ stay: true });
    else return;
    event.preventDefault();
  });
  editor.find("[data-discard]").addEventListener("click", () => {
    if (confirm(form.dataset.discarding)) editor.fill(editor.saved);
  });
  editor.find("[type=file]").addEventListener("change", ({ target }) => {
    editor.addPictures([...target.files]);
    target.value = "";
  });
  for (const type of ["paste", "drop"]) {
    form.addEventListener(type, (event) => {
      const { files, types } = event.clipboardData ?? event.dataTransfer;
      // A word processor copies its text along with a picture of it.
      if (!files.length || (type === "paste" && types.includes("text/rtf"))) return;
      event.preventDefault();
      editor.addPictures([...files]);
    });
  }
  form.addEventListener("dragover", (event) => event.preventDefault());
  watchDialog(form.closest("dialog"), editor);
}

function watchDialog(dialog, editor) {
  const isOpen = () => editor.form.isConnected;
  const closing = new AbortController();
  const { signal } = closing;
  // A selection dragged out of the text ends as a click beside the dialog, which would close it.
  dialog.addEventListener("click", (event) => isOpen() && event.target === dialog && event.stopPropagation(), { signal });
  const keepUnsaved = () => {
    const isOnItsWay = JSON.stringify(editor.saving) === JSON.stringify(editor.typed());
    if (!isOpen() || isOnItsWay || !editor.differs(editor.typed())) return;
    editor.changed();
    notify(editor.form.dataset.kept);
  };
  addEventListener("pagehide", keepUnsaved, { signal });
  dialog.addEventListener("close", () => {
    keepUnsaved();
    closing.abort();
  }, { signal });
}
