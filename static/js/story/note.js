// An edit of a note remembers the revision that it began from. That is kept with its draft, so a
// draft that comes back later does not overwrite what another device has saved meanwhile.
export function start(form) {
  const { text, was, private: hidden } = form.elements;
  form.addEventListener("input", () => {
    const isEdited = text.value !== text.defaultValue || hidden.checked !== hidden.defaultChecked;
    was.value = isEdited ? was.value || form.dataset.revision : "";
  });
}
