// Copies a GM's invitation. Plain HTTP has no clipboard API, so the selection is what is copied.
const link = document.getElementById("gm-link");
const button = document.getElementById("copy-gm-link");

link.addEventListener("focus", () => link.select());
link.form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target !== link) return;
  event.preventDefault(); // Or it would make another link.
  button.click();
});
button.addEventListener("click", () => {
  link.select();
  if (document.execCommand("copy")) button.textContent = button.dataset.done;
});
