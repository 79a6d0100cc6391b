// A soft sound and a short buzz when this phone's turn comes, for those who have switched them on.
const NOTES_HZ = [587, 880];
const NOTE_GAP_S = 0.14;
const RING_S = 0.7;
const VOLUME = 0.15;
const BUZZ_MS = [90, 70, 90];

const sound = document.getElementById("turn-sound");
const vibration = document.getElementById("turn-vibration");
let audio;

// A browser allows sound only after a touch or a key, and takes it back when the phone sleeps.
function wakeAudio() {
  if (!sound.checked) return;
  audio ??= new AudioContext();
  return audio.resume();
}

function ring() {
  // A sound that was held back would come out at the next touch, perhaps in a silence.
  if (audio?.state !== "running") return;
  NOTES_HZ.forEach((frequency, n) => {
    const at = audio.currentTime + n * NOTE_GAP_S;
    const [note, envelope] = [new OscillatorNode(audio, { frequency }), new GainNode(audio, { gain: 0 })];
    envelope.gain.setValueAtTime(0, at).linearRampToValueAtTime(VOLUME, at + 0.02);
    envelope.gain.exponentialRampToValueAtTime(VOLUME / 1000, at + RING_S);
    note.connect(envelope).connect(audio.destination);
    note.start(at);
    note.stop(at + RING_S);
  });
}

function signal(...toggles) {
  if (document.querySelector("#silence, .banner.watching")) return;
  const wanted = toggles.filter((toggle) => toggle.checked);
  if (wanted.includes(sound)) ring();
  if (wanted.includes(vibration)) navigator.vibrate?.(BUZZ_MS);
}

// A sample.
export async function switchedOn(toggle) {
  await wakeAudio();
  signal(toggle);
}

document.addEventListener("turn:mine", () => signal(sound, vibration));
for (const type of ["pointerup", "keydown"]) document.addEventListener(type, wakeAudio);
