// Runs before the page is shown, so that nothing is lost while the rest of the code arrives.

// A player's socket opens while the page is being read, and live.js takes it over.
if ("opensSocket" in document.currentScript.dataset) {
  window.earlySocket = new WebSocket(new URL(`live?language=${document.documentElement.lang}`, location.href.replace("http", "ws")));
}

// An action that nothing has taken yet would otherwise reload the page. It is sent once it can be.
addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || !form.dataset.action) return;
  event.preventDefault();
  addEventListener("DOMContentLoaded", () => form.requestSubmit(submitter));
});

// The page opens on the tab that its address names.
addEventListener("click", ({ target }) => {
  const tab = target.closest("[data-tab]");
  if (tab && !document.body.dataset.shown) history.replaceState(null, "", `#${tab.dataset.tab}`);
});

// The server keeps UTC. A field named "zone" tells it in which time zone to date a recap or a journal.
addEventListener("formdata", ({ target: form, formData }) => {
  if (form.querySelector("[type=hidden][name=zone]")) formData.set("zone", Intl.DateTimeFormat().resolvedOptions().timeZone);
}, true);

// On a first visit the fonts wait for the page's code and its live link, so that they never delay the first tap.
const FONTS_AFTER_MS = 600;
function useFonts() {
  document.documentElement.classList.add("fonts");
}
try {
  if (localStorage.getItem("has-fonts")) useFonts();
  else document.fonts.addEventListener("loadingdone", () => localStorage.setItem("has-fonts", "true"));
} catch {
  // Storage is blocked: every visit counts as the first.
}
addEventListener("load", () => setTimeout(useFonts, FONTS_AFTER_MS));
