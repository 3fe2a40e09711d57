// The three layers with their volumes, and the fades. Every level is a gain node: iOS ignores an element's volume.
import { startAmbience } from "./ambiences.js";
import { throwDice } from "./dice.js";

/** @typedef {"music" | "ambience" | "dice"} Layer */
/** @typedef {(when: number) => void} Stop */

const FADE = 0.6; // a time constant, so a fade is all but done in two seconds
export const FADED = 7 * FADE;
// Music that is as loud as a file can be still leaves room for the rest.
const HEADROOM = { music: 0.45, ambience: 1, dice: 1 };

/** One sound, which fades in and can be faded out at any point of that. */
export class Voice {
  /** @type {Stop} */
  stop = () => {};
  isOver = false;

  /**
   * @param {AudioNode} out
   * @param {string} name
   */
  constructor(out, name) {
    this.name = name;
    this.input = new GainNode(out.context, { gain: 0 });
    this.input.connect(out);
  }

  fadeIn() {
    if (!this.isOver) this.input.gain.setTargetAtTime(1, this.input.context.currentTime, FADE);
  }

  fadeOut() {
    const now = this.input.context.currentTime;
    this.isOver = true;
    this.input.gain.setTargetAtTime(0, now, FADE);
    this.stop(now + FADED);
  }
}

export class Mixer {
  /** @type {Voice | undefined} */
  #ambience;
  #thrown = -1;

  /** @param {BaseAudioContext} context */
  constructor(context) {
    this.context = context;
    const bus = () => new GainNode(context, { gain: 0 });
    this.buses = { music: bus(), ambience: bus(), dice: bus() };
    for (const one of Object.values(this.buses)) one.connect(context.destination);
  }

  /** @param {(layer: Layer) => number} volume from 0 to 1, as the ear takes it */
  mix(volume) {
    for (const layer of /** @type {Layer[]} */ (Object.keys(this.buses))) {
      this.buses[layer].gain.setTargetAtTime(HEADROOM[layer] * volume(layer) ** 2, this.context.currentTime, 0.02);
    }
  }

  /** @param {string} name "" for none */
  surround(name) {
    if (name === (this.#ambience?.name ?? "")) return;
    this.#ambience?.fadeOut();
    this.#ambience = name ? new Voice(this.buses.ambience, name) : undefined;
    if (!this.#ambience) return;
    this.#ambience.stop = startAmbience(this.context, this.#ambience.input, name);
    this.#ambience.fadeIn();
  }

  /**
   * Rolls that arrive together, as when a phone wakes, are heard as one.
   * @param {number} count of dice
   */
  roll(count) {
    if (!count || this.context.currentTime < this.#thrown + 0.3) return;
    this.#thrown = this.context.currentTime;
    throwDice(this.context, this.buses.dice, count);
  }
}
