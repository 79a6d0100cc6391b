// Brief things said over the page: a refusal, a warning, a result that landed out of sight.
const FLASH_MS = 4500;
const REACTION_MS = 700;
const NOTICE_MS = 6000;
const layer = document.querySelector(".notices");
let flashTimer, noticeTimer;

export function fromTemplate(id) {
  return document.getElementById(id).content.firstElementChild.cloneNode(true);
}

// A refusal stays until it is dismissed or the next action is sent; anything else fades.
export function notify(text, { refusal = false, retry = null } = {}) {
  const toast = fromTemplate("notice-template");
  toast.classList.toggle("bad", refusal);
  toast.querySelector("p").textContent = text;
  toast.querySelector("[data-dismiss]").addEventListener("click", clearNotice);
  if (retry) {
    const button = toast.querySelector("[data-retry]");
    Object.assign(button, { hidden: false, textContent: retry.label });
    button.addEventListener("click", retry.run);
  }
  clearNotice();
  // An open dialog makes the rest of the page inert.
  (document.querySelector("dialog[open]") ?? document.body).append(layer);
  document.getElementById("notice").append(toast);
  if (!refusal) noticeTimer = setTimeout(clearNotice, NOTICE_MS);
}

export function clearNotice() {
  clearTimeout(noticeTimer);
  document.getElementById("notice").replaceChildren();
}

export function announce(card) {
  const parts = [...card.querySelectorAll(".title, .said, .aloud, .result")];
  document.getElementById("announcer").textContent = parts.map((p) => p.textContent).join(". ");
}

export function flash(card) {
  const copy = card.cloneNode(true);
  copy.removeAttribute("data-seq");
  copy.querySelector("form")?.remove();
  // A tap already on its way still lands beneath; a later one puts the card away.
  setTimeout(() => copy.classList.add("settled"), REACTION_MS);
  copy.addEventListener("click", clearFlash);
  document.getElementById("flash").replaceChildren(copy);
  clearTimeout(flashTimer);
  flashTimer = setTimeout(clearFlash, FLASH_MS);
}

export function clearFlash() {
  document.getElementById("flash").replaceChildren();
}

document.addEventListener("close", () => document.body.append(layer), true);
