// Narrowing a list to what its search box says.
import { on } from "./notices.js";

/**
 * Case, width, accents, and hiragana against katakana make no difference. `core/letters.py` does the same.
 * @param {string} text
 */
const searchable = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60));

/** @param {Element} root */
const itemsIn = (root) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll("[data-item]")]);

/**
 * An item is found by what it shows, and by its `data-item`: its name in the other language, and other words for it.
 * @param {HTMLInputElement} search
 */
export function filter(search) {
  const list = /** @type {HTMLElement} */ (search.closest("[data-list]"));
  const wanted = searchable(search.value).split(/\s+/).filter(Boolean);
  const items = itemsIn(list);
  for (const item of items) {
    const text = searchable([...[item, ...itemsIn(item)].map((one) => one.dataset.item), item.textContent].join(" "));
    item.hidden = !wanted.every((word) => text.includes(word));
    if (wanted.length && !item.hidden) item.closest("details")?.setAttribute("open", "");
  }
  // A chapter may hold every word, though none of its rules does.
  for (const item of items) {
    const inner = itemsIn(item);
    if (item.dataset.item === "" && inner.length && inner.every((one) => one.hidden)) item.hidden = true;
  }
  const nothing = wanted.length > 0 && items.every((item) => item.hidden);
  const status = /** @type {HTMLElement} */ (list.querySelector("[data-found]"));
  status.textContent = (nothing && status.dataset.found) || "";
}

on("input", "[data-filter]", filter);
