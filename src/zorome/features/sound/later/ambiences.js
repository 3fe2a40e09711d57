// The ambiences. Each is a few loops and slow swells of unrelated lengths, so it does not repeat and needs no timer.
import { between, hiss, ring, scatter } from "./grains.js";

/** @typedef {import("./grains.js").Grain} Grain */

/** The nodes of one ambience. */
class Patch {
  /** @type {AudioScheduledSourceNode[]} */
  sources = [];

  /** @param {BaseAudioContext} context */
  constructor(context) {
    this.context = context;
  }

  /** @param {AudioBuffer} buffer */
  loop(buffer) {
    const source = new AudioBufferSourceNode(this.context, { buffer, loop: true });
    this.sources.push(source);
    return source;
  }

  /** @param {number} seconds */
  noise(seconds) {
    const rate = this.context.sampleRate;
    const buffer = this.context.createBuffer(2, Math.round(seconds * rate), rate);
    // The same power in each band, whatever the device's rate.
    const level = Math.sqrt(rate / 48000);
    for (const side of [0, 1]) {
      const samples = buffer.getChannelData(side);
      for (let n = 0; n < samples.length; n++) samples[n] = level * (2 * Math.random() - 1);
    }
    return this.loop(buffer);
  }

  /**
   * @param {number} seconds
   * @param {number} perSecond
   * @param {(at: number, pan: number) => Grain | Grain[]} make
   */
  grains(seconds, perSecond, make) {
    const made = Array.from({ length: seconds * perSecond }, () => make(between(0, seconds), between(0.1, 0.9)));
    return this.loop(scatter(this.context, seconds, made.flat()));
  }

  /**
   * @param {number} frequency
   * @param {OscillatorType} [type]
   */
  tone(frequency, type = "sine") {
    const source = new OscillatorNode(this.context, { frequency, type });
    this.sources.push(source);
    return source;
  }

  /**
   * Moves each setting up and down by as much as its depth, all of them together.
   * @param {number} seconds about how long one swell takes
   * @param {[AudioParam, number][]} settings
   */
  swell(seconds, ...settings) {
    const waves = [1, 0.43, 2.31].map((pace) => this.tone((pace / seconds) * between(0.9, 1.1)));
    for (const [setting, depth] of settings) {
      const scale = this.level(depth / waves.length);
      for (const wave of waves) wave.connect(scale);
      scale.connect(setting);
    }
  }

  /**
   * @param {BiquadFilterType} type
   * @param {number} frequency
   */
  filter(type, frequency, Q = 0.5) {
    return new BiquadFilterNode(this.context, { type, frequency, Q });
  }

  /** @param {number} gain */
  level(gain) {
    return new GainNode(this.context, { gain });
  }
}

/** Most are faint, and a few are near. */
const nearness = () => 0.1 + 0.9 * Math.random() ** 3;

/** @type {Record<string, (patch: Patch) => AudioNode[]>} */
const LAYERS = {
  rain(p) {
    const sheet = p.level(0.24);
    p.swell(11, [sheet.gain, 0.07]);
    const patter = p.grains(9, 220, (at, pan) => {
      return { at, pan, lasts: between(0.002, 0.008), level: nearness(), wave: ring(between(1500, 6500)) };
    });
    const drips = p.grains(13, 4, (at, pan) => {
      return { at, pan, lasts: 0.03, level: 0.7 * nearness(), wave: ring(between(900, 2200), 12) };
    });
    const wash = p
      .noise(7.3)
      .connect(p.filter("bandpass", 1500, 0.35))
      .connect(p.filter("lowpass", 7000));
    return [wash.connect(sheet), patter, drips];
  },

  wind(p) {
    const [rush, whistle] = [p.filter("bandpass", 380, 1.6), p.filter("bandpass", 820, 16)];
    const [gust, howl, air] = [p.level(1), p.level(1.1), p.noise(8.9).connect(p.filter("lowpass", 1400))];
    p.swell(7, [rush.frequency, 230], [gust.gain, 0.75], [whistle.frequency, 330], [howl.gain, 1.1]);
    return [air.connect(rush).connect(gust), air.connect(whistle).connect(howl)];
  },

  fire(p) {
    const [flames, sap, air] = [p.level(1.1), p.level(0.025), p.noise(7.9)];
    p.swell(0.6, [flames.gain, 0.7]);
    p.swell(2.3, [sap.gain, 0.025]);
    /** @type {(at: number, pan: number) => Grain[]} */
    const crackle = (at, pan) =>
      Array.from({ length: between(1, 5) }, (_, n) => {
        return { at: at + n * between(0.01, 0.04), pan, lasts: between(0.002, 0.02), level: nearness(), wave: hiss };
      });
    const cracks = [11, 17].map((seconds) => p.grains(seconds, 5, crackle).connect(p.filter("lowpass", 7000)));
    const roar = air.connect(p.filter("lowpass", 320)).connect(flames);
    return [roar, air.connect(p.filter("bandpass", 4000, 0.8)).connect(sap), ...cracks];
  },

  water(p) {
    const flow = p.level(0.45);
    p.swell(3.7, [flow.gain, 0.2]);
    // A bubble rings higher as it nears the surface, and a small one rings higher and shorter than a large one.
    /** @type {(at: number, pan: number) => Grain} */
    const bubble = (at, pan) => {
      const pitch = 380 * 2 ** between(0, 2.2);
      return { at, pan, lasts: 42 / pitch, level: 0.6 * nearness(), wave: ring(pitch, pitch * between(0.008, 0.025)) };
    };
    const stream = p
      .noise(6.7)
      .connect(p.filter("bandpass", 750, 0.9))
      .connect(p.filter("lowpass", 2500));
    return [stream.connect(flow), p.grains(7, 40, bubble), p.grains(11, 40, bubble)];
  },

  // Its overtones carry it on a phone, whose speaker cannot play the note itself.
  drone(p) {
    const dark = p.filter("lowpass", 330, 3);
    p.swell(13, [dark.frequency, 150]);
    for (const [pitch, level] of [
      [55, 1],
      [55.17, 0.45],
      [82.5, 0.5],
      [110.3, 0.35],
      [116.5, 0.15],
    ]) {
      p.tone(pitch, "sawtooth").connect(p.level(level)).connect(dark);
    }
    return [dark];
  },
};

// These make the five alike in loudness, which tests/browser/test_sound_levels.py measures.
/** @type {Record<string, number>} */
const LEVELS = { rain: 0.15, wind: 0.21, fire: 0.22, water: 0.16, drone: 0.047 };

/**
 * Starts one, and returns what stops it at a given time.
 * @param {BaseAudioContext} context
 * @param {AudioNode} out
 * @param {string} name
 * @returns {(when: number) => void}
 */
export function startAmbience(context, out, name) {
  const patch = new Patch(context);
  const floor = patch.filter("highpass", 35);
  for (const layer of LAYERS[name](patch)) layer.connect(floor);
  floor.connect(patch.level(LEVELS[name])).connect(out);
  for (const source of patch.sources) source.start();
  return (when) => {
    for (const source of patch.sources) source.stop(when);
  };
}
