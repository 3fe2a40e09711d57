// A button whose targets are ticked shows the numbers of those that are.
import { on } from "./notices.js";

/** @param {Element} pick */
export function showAims(pick) {
  const ticked = [...pick.querySelectorAll("input")].filter((box) => box.checked).map((box) => box.value);
  for (const aim of /** @type {NodeListOf<HTMLElement>} */ (pick.querySelectorAll(".aim"))) {
    aim.hidden = !ticked.includes(aim.dataset.key ?? "");
  }
}

on("change", ".pick", showAims);
