// Looping a track. A short one is held whole and loops with no gap; a long one would fill a phone, so it streams.

/** @typedef {import("./mixer.js").Voice} Voice */

export const LONGEST_HELD = 120; // seconds, which come to 46 MB
const SEAM = 0.005;
const EDGE = 24; // samples at each end, which ring once they have been resampled
const DIP = 0.08; // a time constant

/**
 * Bends the last moment of each channel to meet its first. A track that was cut to loop is left all but untouched.
 * @param {AudioBuffer} buffer
 */
function closeSeam(buffer) {
  const length = Math.min(buffer.length, Math.round(SEAM * buffer.sampleRate));
  for (let channel = 0; channel < buffer.numberOfChannels; channel++) {
    const samples = buffer.getChannelData(channel).subarray(EDGE, -EDGE);
    const end = samples.subarray(-length);
    const step = samples[0] - (2 * end[length - 1] - end[length - 2]);
    for (let n = 0; n < length; n++) end[n] += (step * (n + 1)) / length;
  }
}

/**
 * @param {Voice} voice
 * @param {ArrayBuffer} file
 */
export async function hold(voice, file) {
  const { context } = voice.input;
  const buffer = await context.decodeAudioData(file);
  if (voice.isOver) return;
  closeSeam(buffer);
  const edge = EDGE / buffer.sampleRate;
  const source = new AudioBufferSourceNode(context, {
    buffer,
    loop: true,
    loopStart: edge,
    loopEnd: buffer.duration - edge,
  });
  source.connect(voice.input);
  source.start();
  voice.stop = (when) => source.stop(when);
  voice.fadeIn();
}

/** An audio element. It is used again and again, since iOS lets only one that a tap has touched begin by itself. */
export class Deck {
  /** @type {Voice | undefined} */
  #voice;
  #timer = 0;

  /**
   * @param {AudioContext} context
   * @param {HTMLAudioElement} element
   */
  constructor(context, element) {
    this.element = element;
    this.seam = new GainNode(context);
    context.createMediaElementSource(element).connect(this.seam);
    element.loop = true;
    element.addEventListener("timeupdate", () => this.#dipAtSeam());
    element.addEventListener("playing", () => this.#voice?.fadeIn());
  }

  /** An element pauses for a moment as it starts over, which would click. */
  #dipAtSeam() {
    const { currentTime, duration } = this.element;
    this.seam.gain.setTargetAtTime(duration - currentTime < 10 * DIP ? 0 : 1, this.seam.context.currentTime, DIP);
  }

  /**
   * @param {Voice} voice
   * @param {(isNetwork: boolean) => void} failed
   */
  stream(voice, failed) {
    clearTimeout(this.#timer);
    this.#voice = voice;
    this.seam.disconnect();
    this.seam.connect(voice.input);
    this.element.onerror = () => failed(this.element.error?.code === MediaError.MEDIA_ERR_NETWORK);
    this.element.src = voice.name;
    voice.stop = (when) => {
      const left = when - this.seam.context.currentTime;
      if (this.#voice === voice) this.#timer = setTimeout(() => this.#eject(), 1000 * left);
    };
    this.resume();
  }

  #eject() {
    this.element.removeAttribute("src");
    this.element.load();
  }

  /** If the browser refuses, the next tap comes here again. */
  resume() {
    if (this.#voice?.isOver === false && this.element.paused) this.element.play().catch(() => {});
  }
}
