// Putting scenes, lines and choices in another order, by dragging a grip or with the arrow keys.
import { on } from "../../../web/static/js/notices.js";
import { edit, pathOf } from "./saving.js";

const ITEM = "[data-moves], [data-scene]";
const EDGE = 50;

/** @param {Element} grip */
const itemOf = (grip) => /** @type {HTMLElement} */ (grip.closest(ITEM));
/** @param {HTMLElement} item */
const rowOf = (item) =>
  /** @type {HTMLElement[]} */ ([...(item.parentElement?.children ?? [])].filter((one) => one.matches(ITEM)));

/** @type {(item: HTMLElement, above?: HTMLElement) => void} */
function move(item, above) {
  const row = rowOf(item);
  if (above === item || above === row[row.indexOf(item) + 1]) return;
  const { scene } = item.dataset;
  if (scene !== undefined) edit({ type: "move_scene", scene, above: above?.dataset.scene ?? "" });
  else edit({ type: "move_value", path: pathOf(item, "moves"), above: above ? pathOf(above, "moves").at(-1) : "" });
}

on("keydown", "[data-grip]", (/** @type {Element} */ grip, /** @type {KeyboardEvent} */ event) => {
  const item = itemOf(grip);
  const row = rowOf(item);
  const to = row.indexOf(item) + ({ ArrowUp: -1, ArrowDown: 2 }[event.key] ?? Number.NaN);
  if (Number.isNaN(to)) return;
  event.preventDefault();
  if (to >= 0) move(item, row[to]);
});

on("pointerdown", "[data-grip]", (/** @type {HTMLElement} */ grip, /** @type {PointerEvent} */ down) => {
  const [item, ended] = [itemOf(grip), new AbortController()];
  const [row, scroller] = [rowOf(item), item.closest("#drawer, #outline")];
  /** @type {HTMLElement | undefined} */
  let above = item;
  const unmark = () => {
    for (const one of row) one.classList.remove("drops-before", "drops-after");
  };
  /** @param {PointerEvent} event */
  const follow = ({ clientY }) => {
    const { top = 0, bottom = innerHeight } = scroller?.getBoundingClientRect() ?? {};
    scroller?.scrollBy(0, clientY < top + EDGE ? -16 : clientY > bottom - EDGE ? 16 : 0);
    above = row.find((one) => clientY < one.getBoundingClientRect().top + one.offsetHeight / 2);
    unmark();
    item.classList.add("lifted");
    (above ?? row.at(-1))?.classList.add(above ? "drops-before" : "drops-after");
  };
  /** @param {Event} event */
  const end = ({ type }) => {
    ended.abort();
    unmark();
    item.classList.remove("lifted");
    if (type === "pointerup") move(item, above);
  };
  grip.setPointerCapture(down.pointerId);
  grip.addEventListener("pointermove", follow, { signal: ended.signal });
  for (const type of ["pointerup", "pointercancel"]) grip.addEventListener(type, end, { signal: ended.signal });
});
