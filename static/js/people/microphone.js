// Measures how loud it is around this phone. The sound goes nowhere: only a number is sent.
import { sendSignal } from "../table/live.js";
import { isLoud, levelOf, paint } from "./loudness.js";

const MEASURE_MS = 100;
const MEASURES_PER_SIGNAL = 3;
const FALL = 6; // The bar rises at once and sinks by this much per measure, or it would flicker.
const WARNING_MS = 1200; // Long enough to be read after one syllable.
// Left on, these would lift a whisper to the level of a voice.
const UNTREATED = { autoGainControl: false, noiseSuppression: false, echoCancellation: false };

let listening; // Aborted to let go of everything.

// Listen or stop, as the switch in `part` says.
export function follow(part) {
  if (!part.querySelector("input").checked) listening?.abort();
  else if (!listening || listening.signal.aborted) listen(part, (listening = new AbortController()));
}

async function listen(part, controller) {
  const { signal } = controller;
  const stop = () => controller.abort();
  // The player may take a while to allow it, and all may be over by then.
  const atEnd = (release) => (signal.aborted ? release() : signal.addEventListener("abort", release));
  const [toggle, trouble] = [part.querySelector("input"), part.querySelector("[data-trouble]")];
  trouble.hidden = true;
  atEnd(() => (toggle.checked = false));

  const stopIfOver = () => (document.hidden || !part.isConnected || !part.closest("#silence")) && stop();
  const watcher = new MutationObserver(stopIfOver);
  watcher.observe(document.body, { childList: true, subtree: true, attributeFilter: ["id"] });
  document.addEventListener("visibilitychange", stopIfOver, { signal });
  atEnd(() => watcher.disconnect());
  stopIfOver();
  if (signal.aborted) return;

  try {
    const stream = await navigator.mediaDevices.getUserMedia({ audio: UNTREATED });
    for (const track of stream.getTracks()) {
      track.addEventListener("ended", stop);
      atEnd(() => track.stop());
    }
    if (signal.aborted) return;
    const audio = new AudioContext();
    atEnd(() => audio.close());
    const analyser = new AnalyserNode(audio, { fftSize: 8192 });
    audio.createMediaStreamSource(stream).connect(analyser);
    atEnd(measure(part, analyser));
    // A phone left on the table would lock itself, which ends the measuring.
    navigator.wakeLock?.request().then((lock) => atEnd(() => lock.release()), () => {});
  } catch (error) {
    trouble.textContent = error.name === "NotAllowedError" ? part.dataset.denied : part.dataset.failed;
    trouble.hidden = false;
    stop();
  }
}

// Returns the function that stops it.
function measure(part, analyser) {
  const [bar, warning] = [part.querySelector("progress"), part.querySelector("[data-too-loud]")];
  const samples = new Float32Array(analyser.fftSize);
  const unsent = [];
  let loudAt = 0;
  const timer = setInterval(() => {
    analyser.getFloatTimeDomainData(samples);
    const level = levelOf(samples);
    paint(bar, Math.max(level, bar.value - FALL));
    if (isLoud(level)) loudAt = Date.now();
    warning.hidden = Date.now() - loudAt > WARNING_MS;
    if (unsent.push(level) === MEASURES_PER_SIGNAL) sendSignal("level", Math.max(...unsent.splice(0)));
  }, MEASURE_MS);
  return () => {
    clearInterval(timer);
    paint(bar, undefined);
    warning.hidden = true;
  };
}
