// Dragging the ring that says which part of an uploaded picture is its round icon. The sliders hold its place.

/**
 * @param {HTMLFormElement} form
 * @param {string} key
 */
const slider = (form, key) => /** @type {HTMLInputElement} */ (form.elements.namedItem(`change.crop.${key}`));

/** @param {Event} event */
function formOf({ target }) {
  const form = target instanceof Element ? target.closest(".face-crop") : null;
  return form instanceof HTMLFormElement ? form : null;
}

/**
 * The variables are set outside the form, where a redraw leaves them alone.
 * @param {Event} event
 */
function placeRing(event) {
  const form = formOf(event);
  if (!form) return;
  for (const key of ["x", "y", "size"]) document.body.style.setProperty(`--crop-${key}`, slider(form, key).value);
}

/** @param {PointerEvent} event */
function drag(event) {
  const form = formOf(event);
  const area = event.target instanceof Element && event.target.closest(".face-crop-picture div");
  if (!form || !area) return;
  if (event.type === "pointerdown") area.setPointerCapture(event.pointerId);
  else if (!area.hasPointerCapture(event.pointerId)) return;
  const box = area.getBoundingClientRect();
  const side = (Math.min(box.width, box.height) * slider(form, "size").valueAsNumber) / 100;
  const share = (/** @type {number} */ at, /** @type {number} */ length) =>
    (100 * (at - side / 2)) / Math.max(length - side, 1);
  slider(form, "x").valueAsNumber = share(event.clientX - box.left, box.width);
  slider(form, "y").valueAsNumber = share(event.clientY - box.top, box.height);
  for (const key of ["x", "y"]) slider(form, key).dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("input", placeRing);
// The icon loads again whenever its crop changes, whoever changed it.
document.addEventListener("load", placeRing, true);
document.addEventListener("pointerdown", drag);
document.addEventListener("pointermove", drag);
