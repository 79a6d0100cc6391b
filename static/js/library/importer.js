// The library's import. Whatever is chosen or pasted is previewed, and only a preview has the button.
import { clearNotice, notify } from "../table/notices.js";
import { csrfToken } from "../table/outbox.js";
import { chosenFiles, takeDrops } from "../story/adventure_tab.js";

const TYPING_MS = 400;

export function start(form) {
  const { file, text, name } = form.elements;
  const preview = form.querySelector("#import-preview");
  const chosen = form.querySelector("[data-chosen]");
  const naming = form.querySelector("[data-naming]");
  let timer, request;
  let files = []; // Each with its path.
  let typed = {}; // The figures that stat blocks lack, by creature.

  function outdate() {
    clearTimeout(timer);
    request?.abort();
    preview.setAttribute("aria-busy", "true");
    preview.querySelector(".main")?.setAttribute("disabled", "");
  }

  function show(html) {
    const { id, selectionStart } = preview.contains(document.activeElement) ? document.activeElement : {};
    const scrolled = preview.querySelector(".gaps [role=group]")?.scrollTop;
    preview.innerHTML = html;
    preview.querySelector(".gaps [role=group]")?.scrollTo(0, scrolled);
    const field = id && document.getElementById(id);
    if (field) {
      field.focus({ preventScroll: true });
      field.setSelectionRange(selectionStart, selectionStart);
    }
    preview.removeAttribute("aria-busy");
    const table = preview.querySelector("[data-name]");
    naming.hidden = !table && !name.value;
    if (table && !name.value) name.placeholder = table.dataset.name;
  }

  function refuse(cause) {
    show("");
    notify(cause, { refusal: true });
  }

  async function refresh() {
    outdate();
    const picked = files[0]?.[1];
    chosen.hidden = !picked;
    chosen.firstChild.textContent = files.length > 1 ? form.dataset.files.replace("{count}", files.length) : (picked?.name ?? "");
    // Set aside, and not emptied, while a file is chosen.
    form.querySelector("[data-pasted]").hidden = text.disabled = Boolean(picked);
    if (!picked && !text.value.trim()) return show("");
    const { size } = new Blob(picked ? files.map(([, each]) => each) : [text.value]);
    if (/\.(dd2|u|df2)vtt$/i.test(picked?.name)) return refuse(form.dataset.battleMap);
    if (size > Number(form.dataset.mostBytes)) return refuse(form.dataset.tooLarge);
    const { signal } = (request = new AbortController());
    const { failed } = document.getElementById("words").dataset;
    try {
      const options = { method: "POST", headers: { "X-CSRFToken": csrfToken() }, signal };
      const response = await fetch("packs/preview", { ...options, body: new FormData(form) });
      if (!response.ok) return refuse(`${failed} (HTTP ${response.status})`);
      show(await response.text());
      if (picked && document.activeElement === file) preview.scrollIntoView({ block: "nearest" });
    } catch {
      if (!signal.aborted) refuse(failed);
    }
  }

  function take(chosenNow) {
    // A vault's pictures are of no use here, and would not fit in one request.
    const texts = chosenNow.filter(([, each]) => !/^(image|audio|video)\//.test(each.type));
    [files, typed, name.value] = [texts.length ? texts : chosenNow, {}, ""];
    if (files.length) clearNotice();
    refresh();
  }

  function dropFile() {
    file.value = "";
    take([]);
  }

  takeDrops(form, async (listing) => take(await listing));
  // Several files go end to end as one, since a request holds only a hundred.
  form.addEventListener("formdata", ({ formData }) => {
    formData.delete("file");
    if (files.length === 1) formData.set("file", files[0][1]);
    if (files.length > 1) {
      formData.set("file", new File(files.map(([, each]) => each), "files"));
      formData.set("listing", JSON.stringify(files.map(([path, { size }]) => [path, size])));
    }
    if (Object.keys(typed).length) formData.set("figures", JSON.stringify(typed));
  });

  form.addEventListener("input", ({ target }) => {
    if (target === file) return take(chosenFiles(file.files));
    const gap = target.closest("[data-gap]")?.dataset.gap;
    if (gap) typed = { ...typed, [gap]: { ...typed[gap], [target.dataset.figure]: target.value } };
    clearNotice();
    outdate();
    timer = setTimeout(refresh, TYPING_MS);
  });
  // Or a file that is chosen again, once mended, would not be read again.
  file.addEventListener("click", () => files.length && dropFile());
  chosen.lastChild.addEventListener("click", () => {
    dropFile();
    file.focus();
  });
  // With no button, Enter in the name would send what has not been previewed.
  form.addEventListener("submit", (event) => {
    if (event.submitter) return;
    event.preventDefault();
    event.stopPropagation();
  });
  form.addEventListener("action:done", () => {
    if (!files.length) text.value = "";
    dropFile();
    file.focus({ preventScroll: true });
  });
  refresh();
}
