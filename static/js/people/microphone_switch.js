// The switch by which a player lends the microphone in a silence.
import { sayUnloaded } from "../table/notices.js";

export function start(part) {
  // Plain http on a home network has no microphone, and a GM who only looks lends none.
  if (!navigator.mediaDevices?.getUserMedia || document.querySelector(".banner.watching")) return;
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
