// Panning and zooming a map by finger, mouse, wheel and button.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{move: (at: Point) => void, drop: (at: Point) => void, cancel: () => void}} Drag */
/** @typedef {{tap: (at: Point, target: Element) => void, grab?: (at: Point, target: Element) => Drag | null}} Hands */

const SLIP = 8; // pixels that a tap may move
const CLOSEST_FIT = 1.35;
const CLOSEST = 6;
// What is kept clear for the title and the buttons: above and below the map, or on a wide screen beside it.
const EDGES = [
  { top: 44, bottom: 48, side: 4 },
  { top: 4, bottom: 4, side: 230 },
];

/** @param {string | undefined} list */
export const numbers = (list) => (list ?? "").split(" ").map(Number);

/** @type {(name: string, attributes: Record<string, string | number>) => SVGElement} */
export function svg(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}

/** Its position is kept in CSS variables on `region`, which no redraw touches. */
export class Camera {
  /**
   * @param {HTMLElement} region
   * @param {Hands} hands
   */
  constructor(region, hands) {
    this.region = region;
    this.hands = hands;
    this.view = { x: 0, y: 0, zoom: 1 };
    this.key = "";
    this.steered = false; // until then it keeps the whole map in sight
    /** @type {Map<number, Point>} */
    this.fingers = new Map();
    /** @type {{from: Point, target: Element, moved: boolean, drag?: Drag | null} | null} */
    this.gesture = null;
    this.sizes = new ResizeObserver(() => this.refresh());
    region.addEventListener("pointerdown", (event) => this.press(event));
    region.addEventListener("pointermove", (event) => this.move(event));
    region.addEventListener("pointerup", (event) => this.lift(event));
    region.addEventListener("pointercancel", (event) => this.lift(event));
    region.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    region.addEventListener("click", ({ target }) => {
      const by = target instanceof Element && target.closest("[data-map-zoom]")?.getAttribute("data-map-zoom");
      if (by === "0") this.fit();
      else if (by) this.zoomBy(Number(by), this.middle);
    });
  }

  get sheet() {
    return /** @type {SVGSVGElement | null} */ (this.region.querySelector("svg.sheet:not(.away)"));
  }

  get frame() {
    return this.sheet?.getBoundingClientRect() ?? new DOMRect();
  }

  get middle() {
    return { x: this.frame.width / 2, y: this.frame.height / 2 };
  }

  get whole() {
    const [left, top, width, height] = numbers(this.sheet?.dataset.box);
    const fits = EDGES.map((edge) => {
      const room = { width: this.frame.width - 2 * edge.side, height: this.frame.height - edge.top - edge.bottom };
      const zoom = Math.max(0.01, Math.min(CLOSEST_FIT, room.width / width, room.height / height));
      const [x, y] = [this.middle.x, edge.top + room.height / 2];
      return { x: x - (left + width / 2) * zoom, y: y - (top + height / 2) * zoom, zoom };
    });
    return fits.reduce((best, one) => (one.zoom > best.zoom ? one : best));
  }

  /** Call it after each redraw. */
  refresh() {
    const { sheet } = this;
    if (!sheet?.parentElement || !this.frame.width) return;
    this.sizes.observe(sheet.parentElement);
    if (!this.steered || sheet.dataset.key !== this.key) this.fit();
    this.key = sheet.dataset.key ?? "";
  }

  fit() {
    this.set(this.whole);
    this.steered = false;
  }

  /**
   * Some of the map always stays in sight.
   * @param {{x: number, y: number, zoom: number}} view
   */
  set({ x, y, zoom }) {
    const [left, top, width, height] = numbers(this.sheet?.dataset.box);
    /** @type {(at: number, start: number, length: number, room: number) => number} */
    const held = (at, start, length, room) =>
      Math.min(Math.max(at, 80 - (start + length) * zoom), room - 80 - start * zoom);
    this.view = { x: held(x, left, width, this.frame.width), y: held(y, top, height, this.frame.height), zoom };
    this.steered = true;
    for (const [name, value] of Object.entries(this.view)) this.region.style.setProperty(`--map-${name}`, `${value}`);
  }

  /** @type {(by: number, about: Point) => void} */
  zoomBy(by, about) {
    const zoom = Math.min(CLOSEST, Math.max(this.whole.zoom * 0.6, this.view.zoom * by));
    const fixed = this.onMap(about);
    this.set({ x: about.x - fixed.x * zoom, y: about.y - fixed.y * zoom, zoom });
  }

  /** @param {Point} spot of the map */
  bringIntoSight(spot) {
    const { x, y, zoom } = this.view;
    const [across, down] = [spot.x * zoom + x - this.middle.x, spot.y * zoom + y - this.middle.y];
    const isOut = Math.abs(across) > this.middle.x - 20 || Math.abs(down) > this.middle.y - 20;
    if (isOut) this.set({ x: x - across, y: y - down, zoom });
  }

  /** @param {Point} point of the frame */
  onMap({ x, y }) {
    return { x: (x - this.view.x) / this.view.zoom, y: (y - this.view.y) / this.view.zoom };
  }

  /** @param {MouseEvent} event */
  inFrame({ clientX, clientY }) {
    return { x: clientX - this.frame.left, y: clientY - this.frame.top };
  }

  /** @param {WheelEvent} event */
  wheel(event) {
    if (!this.sheet?.contains(/** @type {Node} */ (event.target))) return;
    event.preventDefault();
    // A pinch on a touchpad arrives as the wheel with Ctrl, in smaller steps.
    this.zoomBy(
      2 ** (-Math.max(-100, Math.min(100, event.deltaY * (event.ctrlKey ? 4 : 1))) / 300),
      this.inFrame(event),
    );
  }

  /** @param {PointerEvent} event */
  press(event) {
    const target = /** @type {Element} */ (event.target);
    if (event.button || !this.sheet?.contains(target)) return;
    if (event.isPrimary) this.fingers.clear();
    this.region.setPointerCapture(event.pointerId);
    this.gesture?.drag?.cancel();
    const from = this.inFrame(event);
    this.gesture = { from, target, moved: this.fingers.size > 0 };
    this.fingers.set(event.pointerId, from);
  }

  /** @param {PointerEvent} event */
  move(event) {
    const [{ gesture }, before, now] = [this, this.fingers.get(event.pointerId), this.inFrame(event)];
    if (!gesture || !before) return;
    if (!gesture.moved) {
      if (Math.hypot(now.x - gesture.from.x, now.y - gesture.from.y) < SLIP) return;
      gesture.moved = true;
      gesture.drag = this.hands.grab?.(this.onMap(gesture.from), gesture.target);
    }
    this.fingers.set(event.pointerId, now);
    if (gesture.drag) return gesture.drag.move(this.onMap(now));
    const { x, y, zoom } = this.view;
    const share = this.fingers.size;
    this.set({ x: x + (now.x - before.x) / share, y: y + (now.y - before.y) / share, zoom });
    const other = [...this.fingers.values()].find((finger) => finger !== now);
    if (!other) return;
    const apart = (/** @type {Point} */ finger) => Math.hypot(finger.x - other.x, finger.y - other.y) || 1;
    this.zoomBy(apart(now) / apart(before), { x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 });
  }

  /** @param {PointerEvent} event */
  lift(event) {
    const { gesture } = this;
    if (!this.fingers.delete(event.pointerId) || this.fingers.size || !gesture) return;
    this.gesture = null;
    const at = this.onMap(this.inFrame(event));
    if (event.type === "pointercancel") gesture.drag?.cancel();
    else if (gesture.drag) gesture.drag.drop(at);
    else if (!gesture.moved) this.hands.tap(at, gesture.target);
  }
}
