// What a level from 0 to 100 means, on the phone that measures it and on the GM's screen.
const FLOOR_DB = -75;
const CEILING_DB = -15;
const LOUD = 55; // −42 dB of full scale, meant to fall between a whisper and a voice.

export const isLoud = (level) => level >= LOUD;

export function levelOf(samples) {
  const power = samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length;
  const share = (10 * Math.log10(power) - FLOOR_DB) / (CEILING_DB - FLOOR_DB);
  return Math.round(100 * Math.min(1, Math.max(0, share)));
}

// Without a level, the bar is hidden.
export function paint(bar, level) {
  bar.hidden = level === undefined;
  bar.value = level ?? 0;
  bar.classList.toggle("loud", isLoud(level));
}
