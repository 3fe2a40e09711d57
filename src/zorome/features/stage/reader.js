// One stage's message window, as one reader goes through it.
import { pageFor } from "./bookmark.js";

/** @typedef {import("./bookmark.js").Book} Book */
/** @typedef {{book?: Book, at: number, column: number, finished: boolean}} Place */

/** @type {(root: Element, selector: string) => HTMLElement[]} */
const all = (root, selector) => [...root.querySelectorAll(selector)].filter((one) => one instanceof HTMLElement);

export class Reader {
  /**
   * @param {HTMLElement} region
   * @param {Place | null} place where the reader was before a reload
   */
  constructor(region, place = null) {
    this.region = region;
    /** @type {Place} */
    this.place = place ?? { at: 0, column: 0, finished: true };
  }

  get leaves() {
    return all(this.region, ".leaf");
  }

  /** @returns {HTMLElement | undefined} */
  get leaf() {
    return this.leaves[this.place.at];
  }

  /** How many pages the open leaf takes at this size. */
  get columns() {
    const words = this.leaf?.querySelector(".leaf-words");
    return words?.clientWidth ? Math.round(words.scrollWidth / words.clientWidth) : 1;
  }

  get hasMore() {
    return this.place.at < this.leaves.length - 1 || this.place.column < this.columns - 1;
  }

  /** After the server has drawn. Returns whether another leaf is open. */
  follow() {
    const { dataset } = all(this.region, ".theatre")[0] ?? this.region;
    const { leaves, place } = this;
    const book = {
      story: leaves.filter((leaf) => !leaf.dataset.typed).map((leaf) => leaf.textContent ?? ""),
      typed: leaves.at(-1)?.dataset.typed ?? "",
      news: Number(dataset.news ?? 0),
      paced: "paced" in dataset,
    };
    const page = pageFor(book, place.book, place.at, place.finished);
    place.book = book;
    if (page === undefined) this.open(place.at, place.column);
    else this.open(page, 0);
    return page !== undefined;
  }

  /** @param {string | undefined} way "back", "next" or "skip" */
  turn(way) {
    const { at, column } = this.place;
    if (way === "skip") this.open(Infinity, Infinity);
    else if (way === "back" && column) this.open(at, column - 1);
    else if (way === "back" && at) this.open(at - 1, Infinity);
    else if (way === "next" && column < this.columns - 1) this.open(at, column + 1);
    else if (way === "next" && this.hasMore) this.open(at + 1, 0);
  }

  open(at = this.place.at, column = this.place.column) {
    const { leaves, place } = this;
    place.at = Math.max(0, Math.min(at, leaves.length - 1));
    for (const leaf of leaves) leaf.classList.toggle("open", leaf === this.leaf);
    this.#light();
    place.column = Math.min(column, this.columns - 1);
    const words = this.leaf?.querySelector(".leaf-words");
    if (words) words.scrollLeft = place.column * words.getBoundingClientRect().width;
    place.finished = !this.hasMore;
    this.region.querySelector(".window")?.toggleAttribute("data-goes-on", this.hasMore);
    for (const button of all(this.region, "[data-turn]")) {
      button.ariaDisabled = String(button.dataset.turn === "back" ? !(place.at || place.column) : place.finished);
    }
  }

  #light() {
    const { speaker, expression } = this.leaf?.dataset ?? {};
    for (const stand of all(this.region, ".stand")) {
      const lit = stand.classList.toggle("lit", stand.dataset.key === speaker);
      all(stand, "span").forEach((look, n) => {
        look.hidden = lit ? look.dataset.key !== expression : n > 0;
      });
    }
  }
}
