// The buttons of the recap and of the sheets to print.
document.querySelector("[data-print]").addEventListener("click", () => print());

// The clipboard API is missing on plain http. If this way fails too, the text stays selected.
document.querySelector("[data-copy]")?.addEventListener("click", ({ currentTarget: button }) => {
  const markdown = document.getElementById("markdown");
  markdown.hidden = false;
  markdown.select();
  if (!document.execCommand("copy")) return markdown.focus();
  markdown.hidden = true;
  button.focus();
  document.querySelector("[role=status]").textContent = button.dataset.copy;
});
