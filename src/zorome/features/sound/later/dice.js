// Dice on a wooden table. No two throws are alike.
import { between, hiss, ring, scatter } from "./grains.js";

const MOST_HEARD = 5;
const SECONDS = 0.9;
const PEAK = 0.28;

/**
 * One die: each bounce comes sooner and softer, as a click of the die and a knock of the wood.
 * @returns {Generator<import("./grains.js").Grain>}
 */
function* bounces() {
  const [pitch, pan] = [between(2100, 3100), between(0.25, 0.75)];
  let [at, gap] = [between(0.005, 0.09), between(0.11, 0.16)];
  for (let force = 1; force > 0.1; force *= between(0.62, 0.8)) {
    yield { at, pan, lasts: 0.004, level: force * 0.6, wave: hiss };
    yield { at, pan, lasts: 0.022, level: force * 0.6, wave: ring(pitch * between(0.9, 1.1)) };
    yield { at, pan, lasts: 0.012, level: force * 0.3, wave: ring(pitch * between(1.7, 2.1)) };
    yield { at, pan, lasts: 0.035, level: force * 0.35, wave: ring(between(650, 950)) };
    yield { at, pan, lasts: 0.06, level: force * 0.3, wave: ring(between(210, 260)) };
    at += gap;
    gap *= between(0.62, 0.78);
  }
}

/**
 * @param {BaseAudioContext} context
 * @param {AudioNode} out
 * @param {number} count
 */
export function throwDice(context, out, count) {
  const dice = Array.from({ length: Math.min(count, MOST_HEARD) }, () => [...bounces()]);
  const buffer = scatter(context, SECONDS, dice.flat());
  const peaks = [0, 1].map((side) =>
    buffer.getChannelData(side).reduce((most, one) => Math.max(most, Math.abs(one)), 0),
  );
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(new GainNode(context, { gain: PEAK / Math.max(...peaks) })).connect(out);
  source.start();
}
