// A form that is saved as it is typed in has no submit at which the browser would check its numbers.
import { edited } from "./keep.js";
import { words } from "./notices.js";

/**
 * What is wrong with the first number that was typed outside its field's own range, or "".
 * @param {HTMLFormElement} form
 * @returns {string}
 */
export function outOfRange(form) {
  const numbers = /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[type=number][min][max]"));
  const field = [...numbers].find((one) => edited.has(one) && !one.validity.valid);
  if (!field) return "";
  const range = (words.range ?? "").replace("LEAST", field.min).replace("MOST", field.max);
  return range.replace("NAME", () => field.getAttribute("aria-label") ?? "");
}
