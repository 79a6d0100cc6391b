// The tools of a silence: the folded message box, and the microphone's switch.
import { sayUnloaded } from "./notices.js";

function offerWriting(button) {
  const form = document.getElementById(button.getAttribute("aria-controls"));
  button.addEventListener("click", () => {
    form.hidden = !form.hidden;
    button.setAttribute("aria-expanded", !form.hidden);
    if (!form.hidden) form.elements.text.focus();
  });
}

function offerMicrophone(part) {
  const toggle = part.querySelector("input");
  part.hidden = false;
  toggle.addEventListener("change", async () => {
    try {
      (await import("./microphone.js")).follow(part);
    } catch {
      toggle.checked = false;
      sayUnloaded();
    }
  });
}

export function start(tools) {
  offerWriting(tools.querySelector("[aria-controls]"));
  const microphone = tools.querySelector("#microphone");
  // Plain http on a home network has no microphone, and a GM who only looks lends none.
  const usable = navigator.mediaDevices?.getUserMedia && !document.querySelector(".banner.watching");
  if (microphone && usable) offerMicrophone(microphone);
}
