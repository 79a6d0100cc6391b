// The library's import. Whatever is chosen or pasted is previewed, and only a preview has the button.
import { clearNotice, notify } from "../table/notices.js";
import { csrfToken } from "../table/outbox.js";

const TYPING_MS = 400;

export function start(form) {
  const { file, text, name } = form.elements;
  const preview = form.querySelector("#import-preview");
  const chosen = form.querySelector("[data-chosen]");
  const naming = form.querySelector("[data-naming]");
  let timer, request;

  function outdate() {
    clearTimeout(timer);
    request?.abort();
    preview.setAttribute("aria-busy", "true");
    preview.querySelector(".main")?.setAttribute("disabled", "");
  }

  function show(html) {
    preview.innerHTML = html;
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
    const [picked] = file.files;
    chosen.hidden = !picked;
    chosen.firstChild.textContent = picked?.name ?? "";
    // Set aside, and not emptied, while a file is chosen.
    form.querySelector("[data-pasted]").hidden = text.disabled = Boolean(picked);
    if (!picked && !text.value.trim()) return show("");
    const { size } = picked ?? new Blob([text.value]);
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

  function dropFile() {
    file.value = name.value = "";
    refresh();
  }

  form.addEventListener("input", ({ target }) => {
    if (target === file) name.value = "";
    clearNotice();
    outdate();
    timer = setTimeout(refresh, target === file ? 0 : TYPING_MS);
  });
  // Or a file that is chosen again, once mended, would not be read again.
  file.addEventListener("click", () => file.files.length && dropFile());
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
    if (!file.files.length) text.value = "";
    dropFile();
    file.focus({ preventScroll: true });
  });
  refresh();
}
