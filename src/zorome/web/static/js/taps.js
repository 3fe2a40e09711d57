// One tap is one deed. The second half of a double tap is dropped here, before any button or form hears of it,
// whatever has come under the finger meanwhile, even another page. A button marked data-repeat counts every tap.

/** @typedef {{time: number, x?: number, y?: number}} Tap */

const DOUBLE_TAP_MS = 450;
const FINGER_PX = 24;
const LOADING_MS = 15000;
const CONTROLS = "button, a, summary, label, [type=checkbox], [type=radio], [type=file]";
const REPEATS = "[data-repeat], [data-step], summary, input:not([data-live] *, [type=file])";
const ONLY_SHOWS = "a, [data-tab], [data-prompt-tab]";

/** @type {Tap} */
let last = JSON.parse(sessionStorage.getItem("tap") ?? '{"time": 0}');
/** @type {Element | null} */
let tapped = null;
let loadingUntil = 0;

/** @type {(tap: Tap, control: Element) => boolean} */
function isEcho({ time, x = NaN, y = NaN }, control) {
  if (Math.abs(time - last.time) > DOUBLE_TAP_MS) return false;
  if (control.matches(ONLY_SHOWS) && tapped?.matches(ONLY_SHOWS)) return false;
  if (control === tapped) return !control.matches(REPEATS);
  return Math.hypot(x - (last.x ?? NaN), y - (last.y ?? NaN)) <= FINGER_PX;
}

/** @param {MouseEvent} event */
function judge(event) {
  const hit = event.target instanceof Element && event.target.closest(CONTROLS);
  if (!hit) return;
  const control = (hit instanceof HTMLLabelElement && hit.control) || hit;
  const place = event.clientX || event.clientY ? { x: event.clientX, y: event.clientY } : {};
  const tap = { time: performance.timeOrigin + event.timeStamp, ...place };
  if (isEcho(tap, control)) {
    event.preventDefault();
    event.stopImmediatePropagation();
    last.time = tap.time;
  } else if (control === hit) {
    // A label passes its click on to its control, and the tap is counted there.
    [last, tapped] = [tap, control];
  }
}

addEventListener("click", judge, { capture: true });
addEventListener("pagehide", () => sessionStorage.setItem("tap", JSON.stringify(last)));

// Whoever has typed something since means the next tap.
addEventListener("beforeinput", () => {
  last = { time: 0 };
});

// A form that loads another page is sent once, however slowly that page comes.
addEventListener("submit", (event) => {
  if (event.defaultPrevented || /** @type {Element} */ (event.target).closest("dialog")) return;
  if (Date.now() < loadingUntil) event.preventDefault();
  else loadingUntil = Date.now() + LOADING_MS;
});
addEventListener("pageshow", () => {
  loadingUntil = 0;
});

/**
 * Redraws a box that scrolls, and leaves a button that is being tapped again and again where it was.
 * @param {Element} box
 * @param {() => void} redraw
 */
export function holdingStill(box, redraw) {
  const anchor = tapped?.matches("[data-repeat], [data-step]") && box.contains(tapped) ? tapped : null;
  const before = anchor?.getBoundingClientRect().top ?? 0;
  redraw();
  if (anchor?.isConnected) box.scrollTop += anchor.getBoundingClientRect().top - before;
}
