// Drawing up a map: dragging places about, and outlining them on a picture.
import { send } from "../../../web/static/js/commands.js";
import { Camera, numbers, svg } from "./camera.js";

/** @typedef {import("./camera.js").Point} Point */

const SNAP = 0.25; // of the distance between neighbours
const CLOSING = 18; // pixels from the first corner, within which a tap ends an outline
const MOST_CORNERS = 60;

const drawer = /** @type {HTMLElement} */ (document.getElementById("drawer"));
const camera = new Camera(drawer, { tap, grab });
const told = () => camera.sheet?.parentElement?.dataset ?? {};
/** @type {Point[]} */
let corners = [];

/** @param {SVGElement[]} shapes */
const sketch = (...shapes) => camera.sheet?.querySelector(".sketch")?.replaceChildren(...shapes);
/** @param {Point[]} points */
const line = (points) => `M${points.map(({ x, y }) => `${x} ${y}`).join(" ")}`;

/** @param {object} command */
async function change(command) {
  await send({ command: { ...JSON.parse(told().on ?? "{}"), ...command } });
  sketch();
}

/** @param {Point[]} points */
function outline(points) {
  const [, , width, height] = numbers(camera.sheet?.dataset.box);
  const percent = (/** @type {number} */ share) => Math.round(Math.min(1, Math.max(0, share)) * 1000) / 10;
  const keys = { outline: points.map(({ x, y }) => [percent(x / width), percent(y / height)]) };
  corners = [];
  change({ type: "edit_place", scene: told().outlining, keys });
}

/** @type {(at: Point, target: Element) => void} */
function tap(at, target) {
  if (!told().outlining) {
    location.hash = target.getAttribute("data-opens") ?? location.hash;
    return;
  }
  const isBack =
    corners.length > 0 && Math.hypot(at.x - corners[0].x, at.y - corners[0].y) * camera.view.zoom < CLOSING;
  if (corners.length > 2 && (isBack || corners.length === MOST_CORNERS)) return outline(corners);
  corners = isBack ? [] : [...corners, at];
  const dots = corners.map(({ x, y }, n) => svg("circle", { cx: x, cy: y, r: (n ? 4 : 9) / camera.view.zoom }));
  sketch(...(corners.length ? [svg("path", { d: line(corners) })] : []), ...dots);
}

/** @type {(from: Point, target: Element) => import("./camera.js").Drag | null} */
function grab(from, target) {
  const cancel = () => sketch();
  if (told().outlining) {
    if (corners.length) return null;
    const box = (/** @type {Point} */ to) => [from, { x: to.x, y: from.y }, to, { x: from.x, y: to.y }, from];
    return { move: (to) => sketch(svg("path", { d: line(box(to)) })), drop: (to) => outline([from, to]), cancel };
  }
  if (!target.hasAttribute("data-at") || camera.sheet?.hasAttribute("data-pictured")) return null;
  const [[x, y], step] = [numbers(target.getAttribute("data-at") ?? ""), Number(told().step)];
  const landing = (/** @type {Point} */ to) =>
    [x + to.x - from.x, y + to.y - from.y].map((far) => Math.round(far / step / SNAP) * SNAP);
  return {
    move(to) {
      const [east, south] = landing(to);
      const transform = `translate(${east * step - x} ${south * step - y})`;
      sketch(svg("path", { d: target.getAttribute("d") ?? "", transform }));
    },
    drop: (to) => change({ type: "move_place", scene: target.getAttribute("data-key"), at: landing(to) }),
    cancel,
  };
}

/** Call it after each redraw. */
export const follow = () => camera.refresh();

addEventListener("hashchange", () => {
  corners = [];
});
