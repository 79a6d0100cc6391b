// Even under `touch-action: none`, Chromium turns a brisk drag into a fling that nobody sees, and
// spends the next tap on stopping it.
export function preventFlings(surface) {
  surface.addEventListener("touchmove", (event) => event.cancelable && event.preventDefault(), { passive: false });
}
