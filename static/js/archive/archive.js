// The import form of the list of campaigns: a file past the limit is not sent, nor one file twice.
const form = document.getElementById("import-campaign");
const file = form.elements.archive;
const button = form.querySelector("button");
const wait = form.querySelector("[role=status]");

file.addEventListener("change", () => {
  file.setCustomValidity(file.files[0]?.size > Number(file.dataset.limit) ? file.dataset.tooLarge : "");
  file.reportValidity();
});

function setBusy(busy) {
  button.disabled = busy;
  wait.hidden = !busy;
}

form.addEventListener("submit", () => setBusy(true));
addEventListener("pageshow", () => setBusy(false));
