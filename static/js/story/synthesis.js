// Ambiences with no file: filtered noise that swells slowly, and short sounds at random moments.
const NOISE_S = 7;

const between = (low, high) => low + Math.random() * (high - low);

// `swells` are slow waves, as [hertz, depth], on its `gain` or its `pitch`. `bursts` come `every` so many seconds.
const AMBIENCES = {
  rain: {
    beds: [
      { type: "bandpass", pitch: 3800, Q: 0.4, gain: 0.16, swells: { gain: [[0.11, 0.03]] } },
      { type: "lowpass", pitch: 420, Q: 0.5, gain: 0.3 },
    ],
    bursts: { every: [0.03, 0.2], pitch: [1800, 6000], Q: 5, gain: [0.1, 0.5], lasts: 0.015 },
  },
  wind: {
    beds: [
      { type: "bandpass", pitch: 420, Q: 2.5, gain: 0.9, swells: { pitch: [[0.07, 140], [0.19, 70]], gain: [[0.09, 0.35], [0.23, 0.2]] } },
      { type: "lowpass", pitch: 160, Q: 0.7, gain: 0.6 },
    ],
  },
  fire: {
    beds: [{ type: "lowpass", pitch: 190, Q: 0.6, gain: 0.8, swells: { gain: [[0.6, 0.15], [1.7, 0.1]] } }],
    bursts: { every: [0.02, 0.45], pitch: [900, 5200], Q: 1.5, gain: [0.1, 0.9], lasts: 0.006 },
  },
  cave: {
    beds: [{ type: "bandpass", pitch: 95, Q: 4, gain: 2.2, swells: { pitch: [[0.05, 14]], gain: [[0.08, 0.6]] } }],
    bursts: { every: [1.2, 5], pitch: [900, 2100], Q: 45, gain: [4, 9], lasts: 0.012, echo: 0.31 },
  },
  sea: {
    beds: [{ type: "lowpass", pitch: 750, Q: 0.5, gain: 0.4, swells: { pitch: [[0.11, 420]], gain: [[0.11, 0.25], [0.043, 0.1]] } }],
  },
};

let noise;

function noiseOf(audio) {
  if (!noise) {
    noise = audio.createBuffer(1, NOISE_S * audio.sampleRate, audio.sampleRate);
    noise.copyToChannel(noise.getChannelData(0).map(() => between(-1, 1)), 0);
  }
  return new AudioBufferSourceNode(audio, { buffer: noise, loop: true });
}

// Gives the sources that it has started.
function startBed({ type, pitch, Q, gain, swells = {} }, output) {
  const audio = output.context;
  const [source, filter, level] = [noiseOf(audio), new BiquadFilterNode(audio, { type, frequency: pitch, Q }), new GainNode(audio, { gain })];
  source.connect(filter).connect(level).connect(output);
  source.start(0, between(0, NOISE_S));
  const waves = Object.entries(swells).flatMap(([what, list]) =>
    list.map(([frequency, depth]) => {
      const wave = new OscillatorNode(audio, { frequency });
      wave.connect(new GainNode(audio, { gain: depth })).connect(what === "gain" ? level.gain : filter.frequency);
      wave.start();
      return wave;
    }),
  );
  return [source, ...waves];
}

function withEcho(seconds, output) {
  const audio = output.context;
  const [input, delay] = [new GainNode(audio), new DelayNode(audio, { delayTime: seconds })];
  input.connect(output);
  input.connect(delay).connect(new GainNode(audio, { gain: 0.42 })).connect(input);
  return input;
}

// They are planned a little ahead, since a tab in the background has slow timers.
function startBursts({ every, pitch, Q, gain, lasts, echo }, output) {
  const audio = output.context;
  const into = echo ? withEcho(echo, output) : output;
  let at = 0;
  const plan = () => {
    for (at = Math.max(at, audio.currentTime); at < audio.currentTime + 2; at += between(...every)) {
      const [source, level] = [noiseOf(audio), new GainNode(audio, { gain: 0 })];
      const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency: between(...pitch), Q });
      level.gain.setValueAtTime(between(...gain), at).setTargetAtTime(0, at, lasts);
      source.connect(level).connect(filter).connect(into);
      source.start(at, between(0, NOISE_S), lasts * 10);
    }
  };
  plan();
  return setInterval(plan, 1000);
}

export function synthesise(name, output) {
  const { beds, bursts } = AMBIENCES[name];
  const sources = beds.flatMap((bed) => startBed(bed, output));
  const timer = bursts && startBursts(bursts, output);
  const stop = () => {
    clearInterval(timer);
    for (const source of sources) source.stop();
  };
  return { stop };
}
