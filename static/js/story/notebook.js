// The notebook's pages. A new search starts again from the first of each list.
import { refreshOpened } from "../table/opened.js";

export function start(notebook) {
  const query = notebook.querySelector("#notebook-query");
  query.addEventListener("input", () => {
    for (const number of query.querySelectorAll("[type=hidden]")) number.value = "";
  });
  notebook.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-list] button");
    if (!button) return;
    const { list } = button.parentElement.dataset;
    query.querySelector(`[name=${list}]`).value = button.value;
    document.getElementById(`notebook-${list}`).scrollIntoView({ block: "nearest" });
    refreshOpened();
  });
  // Its markup has only just been put on the page, and may have a draft to get back.
  document.dispatchEvent(new Event("popup:filled"));
  refreshOpened();
}
