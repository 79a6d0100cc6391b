// Away from the table, a name being typed survives a reload. There is no seat to keep it for, so
// only this tab does, and never from a form that holds a password.
const FIELDS = "form:not(:has([type=password])) input[name]:is([type=text], :not([type])):not([readonly])";
// This cookie changes at each sign-in, so one account is not shown another's draft.
const visitor = document.cookie.match(/csrftoken=(.{8})/)?.[1];

try {
  for (const field of document.querySelectorAll(FIELDS)) {
    const name = `draft:${visitor}:${location.pathname}:${field.name}`;
    const kept = sessionStorage.getItem(name);
    if (kept && field.value === field.defaultValue) {
      field.value = kept;
      field.closest("details")?.setAttribute("open", "");
    }
    field.addEventListener("input", () => sessionStorage.setItem(name, field.value));
    field.form.addEventListener("submit", () => sessionStorage.removeItem(name));
  }
} catch {
  // Storage is blocked.
}
