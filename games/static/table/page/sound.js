/** The table's few sounds, synthesised so that there is nothing to download, and its buzzes. */

import { preferences } from "../../site/js/preferences.js";

/** A note is a pitch in hertz (0 is a card's swish), and a start and a length in seconds. */
const SOUNDS = {
  card: [[0, 0, 0.07]],
  gain: [
    [0, 0, 0.07],
    [880, 0.03, 0.18],
  ],
  refuse: [
    [165, 0, 0.09],
    [147, 0.09, 0.12],
  ],
  win: [523, 659, 784, 1047, 1319].map((pitch, at) => [pitch, at * 0.11, 0.7]),
};

/** Milliseconds on and off in turn. */
const BUZZES = { card: [8], gain: [16], refuse: [25, 60, 25], win: [30, 80, 30, 80, 120] };
const MAJOR_SCALE = [0, 2, 4, 5, 7, 9, 11, 12]; // In semitones.

/** @type {AudioContext | undefined} */
let context;

/** @param {keyof typeof SOUNDS} name @param {number} steps Up the scale, as a chain grows. */
export function sound(name, steps = 0) {
  if (preferences.haptics) navigator.vibrate?.(BUZZES[name]);
  if (!preferences.sound) return;
  context ??= new AudioContext();
  context.resume();
  const detune = 100 * MAJOR_SCALE[Math.min(steps, MAJOR_SCALE.length - 1)];
  for (const [pitch, delay, length] of SOUNDS[name]) {
    const start = context.currentTime + delay;
    const fade = new GainNode(context, { gain: pitch ? 0.1 : 0.3 });
    fade.gain.setTargetAtTime(0, start, length / 4);
    const source = pitch
      ? new OscillatorNode(context, { type: "triangle", frequency: pitch, detune })
      : noise(context, length);
    const muffle = new BiquadFilterNode(context, { type: "lowpass", frequency: 2600 });
    source.connect(muffle).connect(fade).connect(context.destination);
    source.start(start);
    source.stop(start + length);
  }
}

/** @param {AudioContext} audio @param {number} seconds */
function noise(audio, seconds) {
  const buffer = audio.createBuffer(1, audio.sampleRate * seconds, audio.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  return new AudioBufferSourceNode(audio, { buffer });
}
