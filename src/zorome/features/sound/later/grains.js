// Small sounds, written sample by sample: a drop, a crack, a bubble, a die on a table.

/** @typedef {(time: number) => number} Wave */
/** @typedef {{at: number, lasts: number, level: number, pan: number, wave: Wave}} Grain */

const ATTACK = 0.0003;

/** @type {(low: number, high: number) => number} */
export const between = (low, high) => low + (high - low) * Math.random();

/** @type {Wave} */
export const hiss = () => between(-1, 1);

/**
 * @param {number} pitch in Hz
 * @param {number} [rise] by how many times its pitch it would climb in a second
 * @returns {Wave}
 */
export const ring =
  (pitch, rise = 0) =>
  (time) =>
    Math.cos(2 * Math.PI * pitch * time * (1 + (rise * time) / 2));

/**
 * Each grain dies away to nothing. One that runs past the end goes on at the start, so a loop has no seam.
 * @param {BaseAudioContext} context
 * @param {number} seconds
 * @param {Grain[]} grains
 */
export function scatter(context, seconds, grains) {
  const rate = context.sampleRate;
  const buffer = context.createBuffer(2, Math.round(seconds * rate), rate);
  const [left, right] = [buffer.getChannelData(0), buffer.getChannelData(1)];
  for (const { at, lasts, level, pan, wave } of grains) {
    const [start, length] = [Math.round(at * rate), lasts * rate];
    const [toLeft, toRight] = [level * Math.sqrt(1 - pan), level * Math.sqrt(pan)];
    for (let n = 0; n < length; n++) {
      const rest = 1 - n / length;
      const sample = wave(n / rate) * Math.min(1, n / rate / ATTACK) * rest * rest * rest;
      left[(start + n) % left.length] += sample * toLeft;
      right[(start + n) % left.length] += sample * toRight;
    }
  }
  return buffer;
}
