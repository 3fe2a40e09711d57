// The address's #panel/argument says what is open, so the browser's back button and a reload both work.
import { watchDrawer } from "./live.js";
import { morph } from "./morph.js";
import { byId, dismiss, on } from "./notices.js";
import { holdingStill } from "./taps.js";

const frame = byId("drawer-frame");
const trail = [];
let opener;
let watched;

function wanted() {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return "";
  }
}

export function closeDrawer() {
  location.hash = "";
}

export function drawDrawer(name, html) {
  if (name === watched) holdingStill(byId("drawer"), () => morph(byId("drawer"), html));
}

export function follow() {
  const panel = wanted().split("/")[0];
  const drawer = panel === "log" ? "" : wanted();
  const wasOpen = !frame.hidden;
  if (!drawer) trail.length = 0;
  else if (trail.includes(drawer)) trail.length = trail.indexOf(drawer) + 1;
  else trail.push(drawer);
  document.body.dataset.at = panel || "table";
  for (const place of byId("places").children) {
    if (place.dataset.place !== document.body.dataset.at) place.removeAttribute("aria-current");
    else place.setAttribute("aria-current", "page");
  }
  if (drawer && !wasOpen) opener = document.activeElement;
  dismiss();
  frame.hidden = !drawer;
  byId("back").hidden = trail.length < 2;
  byId("drawer").replaceChildren();
  if (drawer) frame.focus();
  else if (wasOpen) opener?.focus({ preventScroll: true });
  watchDrawer((watched = drawer));
}

// Odds that depend on a number in a form are the server's to work out, so it is told the number.
on("input", "form[data-redraws] input", (field) => {
  if (field.name !== field.form.dataset.redraws || !field.validity.valid) return;
  watchDrawer((watched = `${trail.at(-1)}/=${field.valueAsNumber}`));
});

addEventListener("hashchange", follow);
on("click", "#close", closeDrawer);
on("click", "#back", () => (location.hash = trail.at(-2)));
on("keydown", "body", (_, event) => {
  if (event.key === "Escape" && !event.isComposing && !frame.hidden && !byId("confirm").open) closeDrawer();
});
