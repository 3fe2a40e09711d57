// One picture over the whole screen, to zoom by tap, pinch, wheel or button, and to move about in.
import { on } from "./notices.js";

const MOST_ZOOM = 4; // times the picture's own size
const DRAG = 6; // pixels that the mouse moves before a click becomes a drag

const viewer = /** @type {HTMLDialogElement} */ (document.getElementById("viewer"));
const pane = /** @type {HTMLElement} */ (viewer.querySelector(".pane"));
const picture = Object.assign(new Image(), { draggable: false });
let dragged = 0;
let fingers = 0; // how far apart two of them last were

/** The width at which all of the picture is seen. */
const whole = () => Math.min(pane.offsetWidth, (pane.offsetHeight * picture.naturalWidth) / picture.naturalHeight);
const width = () => picture.getBoundingClientRect().width;

/**
 * Keeps what is at this place of the screen where it is.
 * @param {number} wanted
 */
function zoomTo(wanted, x = pane.offsetWidth / 2, y = pane.offsetHeight / 2) {
  const before = picture.getBoundingClientRect();
  picture.style.width = `${Math.max(whole(), Math.min(wanted, MOST_ZOOM * picture.naturalWidth))}px`;
  const after = picture.getBoundingClientRect();
  pane.scrollBy(
    after.left + ((x - before.left) / before.width) * after.width - x,
    after.top + ((y - before.top) / before.height) * after.height - y,
  );
}

on("click", "a[data-zoom]", (/** @type {HTMLAnchorElement} */ link, /** @type {Event} */ event) => {
  event.preventDefault();
  picture.remove();
  Object.assign(picture, { src: link.href, alt: link.querySelector("img")?.alt ?? "" });
  viewer.showModal();
  picture.decode().then(
    () => {
      picture.style.width = `${whole()}px`;
      pane.append(picture);
    },
    () => viewer.close(),
  );
});

on("click", "[data-zoom-by]", (/** @type {HTMLElement} */ button) => zoomTo(width() * Number(button.dataset.zoomBy)));

pane.addEventListener("click", (event) => {
  if (dragged > DRAG) return;
  if (event.target !== picture) return viewer.close();
  // A tall picture comes to the screen's width, where it can be read from top to bottom.
  const closer = Math.max(2 * whole(), Math.min(pane.offsetWidth, picture.naturalWidth));
  zoomTo(width() > whole() + 1 ? 0 : closer, event.clientX, event.clientY);
});

pane.addEventListener("pointerdown", () => {
  dragged = fingers = 0;
});

pane.addEventListener("pointermove", (event) => {
  if (event.pointerType !== "mouse" || event.buttons !== 1) return;
  dragged += Math.hypot(event.movementX, event.movementY);
  pane.scrollBy(-event.movementX, -event.movementY);
});

// A pinch on a touchpad arrives as the wheel with Ctrl.
pane.addEventListener("wheel", (event) => {
  if (!event.ctrlKey) return;
  event.preventDefault();
  zoomTo(width() * 2 ** (-Math.max(-50, Math.min(50, event.deltaY)) / 100), event.clientX, event.clientY);
});

pane.addEventListener("touchmove", (event) => {
  if (event.touches.length !== 2) return;
  if (event.cancelable) event.preventDefault();
  const [one, two] = [event.touches[0], event.touches[1]];
  const apart = Math.hypot(one.clientX - two.clientX, one.clientY - two.clientY);
  if (fingers) zoomTo((width() * apart) / fingers, (one.clientX + two.clientX) / 2, (one.clientY + two.clientY) / 2);
  fingers = apart;
});

// Escape closes the picture, and not also the panel under it.
viewer.addEventListener("keydown", (event) => event.stopPropagation());
addEventListener("hashchange", () => viewer.close());
