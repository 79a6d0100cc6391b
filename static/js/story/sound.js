// Plays what the #speaker panel lists. Each file is kept where the server's clock says it should be.
import { withStorage } from "../table/kept.js";
import { synthesise } from "./synthesis.js";

const FADE_S = 1.5;
const CHECK_MS = 2000;
const MOST_DRIFT_S = 0.35;
const VOICES = 4; // On each of two channels, one fades out while the next fades in.
const CLOCK_SAMPLES = 3;

const panel = document.getElementById("panel-sound");
const isPhone = matchMedia("(pointer: coarse), (max-width: 40em)").matches && document.body.matches(".phone");
const isWatching = document.querySelector(".banner.watching");
const kept = withStorage((store) => JSON.parse(store.getItem("sound")));
const wish = { on: !isPhone, volume: 70, ...kept, ...(isWatching && { on: false }) };

const playing = new Map(); // By channel.
let audio, master, clockOffset;
let spareVoices = [];

// Safari lets an element play by itself only once it has been loaded during a tap.
function wake() {
  if (!wish.on) return;
  if (!audio) {
    audio = new AudioContext();
    master = new GainNode(audio, { gain: 0 });
    master.connect(audio.destination);
    audio.onstatechange = follow;
    spareVoices = Array.from({ length: VOICES }, newVoice);
  }
  audio.resume();
  for (const { element } of spareVoices) element.load();
  follow();
}

function newVoice() {
  const element = Object.assign(new Audio(), { loop: true });
  return { element, source: audio.createMediaElementSource(element) };
}

// The quickest answer is the most exact.
async function readServersClock() {
  const samples = [];
  for (let n = 0; n < CLOCK_SAMPLES; n++) {
    const sent = Date.now();
    const answer = await fetch("sound/now").then((response) => response.json()).catch(() => null);
    if (answer?.now) samples.push([Date.now() - sent, answer.now - (sent + Date.now()) / 2]);
  }
  clockOffset = samples.sort(([a], [b]) => a - b)[0]?.[1] ?? clockOffset;
  follow();
}

function playFile({ value: key, dataset }, output) {
  const voice = spareVoices.pop() ?? newVoice();
  const { element, source } = voice;
  const keepInStep = () => {
    const { duration, currentTime, error } = element;
    if (error) return error.code === error.MEDIA_ERR_NETWORK || isDue() ? element.load() : undefined;
    if (element.paused) element.play().catch(() => {});
    if (!Number.isFinite(duration) || !duration || element.seeking || clockOffset === undefined) return;
    const due = (Math.max(0, Date.now() + clockOffset - dataset.since) / 1000) % duration;
    const drift = Math.abs(due - currentTime);
    if (Math.min(drift, duration - drift) > MOST_DRIFT_S && element.readyState > 0) element.currentTime = due;
  };
  // A file that never arrived looks like one that cannot be read, so each reconnection tries again.
  let wasOffline = false;
  const isDue = () => {
    const [before, now] = [wasOffline, document.body.dataset.link === "offline"];
    wasOffline = now;
    return before && !now;
  };
  element.onloadedmetadata = keepInStep;
  element.onerror = async () => {
    if (!dataset.unplayable || document.body.dataset.link === "offline") return;
    (await import("../table/notices.js")).notify(dataset.unplayable);
  };
  element.src = `sound/${key}`;
  source.connect(output);
  keepInStep();
  const stop = () => {
    source.disconnect();
    element.onerror = element.onloadedmetadata = null;
    element.removeAttribute("src");
    element.load();
    spareVoices.push(voice);
  };
  return { stop, keepInStep };
}

function begin(track, name) {
  const gain = new GainNode(audio, { gain: 0 });
  gain.connect(master);
  gain.gain.setTargetAtTime(1, audio.currentTime, FADE_S / 3);
  // A later frame may make this element another track's.
  const sound = "file" in track.dataset ? playFile(track.cloneNode(), gain) : synthesise(track.value, gain);
  return { name, gain, ...sound };
}

function end({ gain, stop }, seconds) {
  gain.gain.cancelScheduledValues(0).setTargetAtTime(0, audio.currentTime, seconds / 4);
  setTimeout(() => {
    stop();
    gain.disconnect();
  }, seconds * 1000);
}

function follow() {
  const isAudible = wish.on && audio?.state === "running";
  const isSilence = panel.querySelector("#track-silence");
  const listed = isAudible ? [...panel.querySelectorAll("data[data-channel]")] : [];
  const wanted = new Map(listed.map((track) => [track.dataset.channel, track]));
  const nameOf = (track) => track && `${track.value} ${track.dataset.since}`;
  for (const [channel, sound] of playing) {
    if (sound.name === nameOf(wanted.get(channel))) continue;
    end(sound, isSilence || !isAudible ? 0.02 : FADE_S);
    playing.delete(channel);
  }
  for (const [channel, track] of wanted) {
    if (playing.has(channel)) playing.get(channel).keepInStep?.();
    else playing.set(channel, begin(track, nameOf(track)));
  }
  master?.gain.setTargetAtTime(isSilence ? 0 : (wish.volume / 100) ** 2, audio.currentTime, 0.01);
  const control = panel.querySelector("details");
  control?.classList.toggle("audible", isAudible);
  control?.classList.toggle("waiting", wish.on && !isAudible);
}

function onControl({ target }) {
  if (target.type === "range") wish.volume = Number(target.value);
  else wish.on = target.checked;
  withStorage((store) => store.setItem("sound", JSON.stringify(wish)));
  if (target.type !== "range") wake();
  follow();
}

export function start(speaker) {
  speaker.querySelector("[type=checkbox]").checked = wish.on;
  speaker.querySelector("[type=range]").value = wish.volume;
  wake();
  follow();
  readServersClock();
}

panel.addEventListener("input", onControl);
new MutationObserver(follow).observe(panel, { childList: true, subtree: true, attributeFilter: ["value", "data-since"] });
setInterval(follow, CHECK_MS);
document.addEventListener("visibilitychange", () => document.hidden || !playing.size || readServersClock());
for (const type of ["pointerup", "keydown"]) {
  document.addEventListener(type, ({ target, key }) => {
    if (key === "Escape" || !panel.contains(target)) panel.querySelector("details")?.removeAttribute("open");
    wake();
  });
}
