// Brings what this device plays into line with what the table is playing.
import { FADED, Mixer, Voice } from "./mixer.js";
import { Deck, hold, LONGEST_HELD } from "./music.js";

export class Player extends Mixer {
  /** @type {Voice | undefined} */
  #music;
  #decks;
  #complain;
  #unplayable = "";
  #resting = 0;

  /**
   * @param {AudioContext} context
   * @param {HTMLAudioElement[]} elements two, so that one can fade out under the other
   * @param {() => void} complain that a track cannot be played
   */
  constructor(context, elements, complain) {
    super(context);
    this.live = context;
    this.#decks = elements.map((element) => new Deck(context, element));
    this.#complain = complain;
  }

  /**
   * What is playing already goes on undisturbed, and music that was cut off is tried again.
   * @param {string} ambience
   * @param {string} address of the music, or ""
   * @param {number} seconds its length, or 0 if that is not known
   */
  cue(ambience, address, seconds) {
    clearTimeout(this.#resting);
    this.surround(ambience);
    if (address === (this.#music?.name ?? "")) return;
    this.#music?.fadeOut();
    this.#music = address ? new Voice(this.buses.music, address) : undefined;
    if (this.#music) this.#start(this.#music, seconds);
  }

  /**
   * @param {Voice} voice
   * @param {number} seconds
   */
  async #start(voice, seconds) {
    /** @param {boolean} isNetwork */
    const failed = (isNetwork, triesAgain = isNetwork) => {
      if (voice.isOver) return;
      if (!isNetwork && this.#unplayable !== voice.name) this.#complain();
      if (!isNetwork) this.#unplayable = voice.name;
      if (!triesAgain) return;
      voice.fadeOut();
      this.#music = undefined;
    };
    if (!seconds || seconds > LONGEST_HELD) {
      // To an element, a server that is out of reach from the start looks like a file that it cannot play.
      this.#decks.reverse()[0].stream(voice, (isNetwork) => failed(isNetwork, true));
      return;
    }
    try {
      await hold(voice, await (await fetch(voice.name)).arrayBuffer());
    } catch (error) {
      failed(error instanceof TypeError);
    }
  }

  /** After a sleep, a call or a refusal to begin without a tap. */
  resume() {
    for (const deck of this.#decks) deck.resume();
  }

  /** Lets the device's audio sleep, once all has faded. */
  rest() {
    this.#resting = setTimeout(() => this.live.suspend(), 1000 * FADED);
  }
}
