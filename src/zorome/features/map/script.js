// Opening and closing the map. All that moves one about is in later/, and is fetched once a map is looked at.
import { server } from "../../web/static/js/live.js";
import { action, byId, on, toast } from "../../web/static/js/notices.js";

const GLANCE = 8000;

const playing = () => import("./later/playing.js");
const isShown = () => "map" in document.body.dataset;

/** @param {boolean} shown */
async function show(shown) {
  const map = await playing();
  const hadFocus = document.activeElement?.matches("[data-map-shown]");
  document.body.toggleAttribute("data-map", shown);
  map.follow(() => show(false));
  const other = document.querySelector(`#play [data-map-shown="${!shown}"]`);
  if (hadFocus && other instanceof HTMLElement) other.focus();
  return map;
}

/** @param {import("./later/playing.js").Ping} ping */
async function look(ping) {
  location.hash = "";
  const map = await show(true);
  map.drawPing(ping);
  return map;
}

/**
 * A TV has nobody to close the map again.
 * @param {import("./later/playing.js").Ping} ping
 */
async function glance(ping) {
  await look(ping);
  const closeOnceQuiet = () =>
    document.querySelector("#map .ping") ? setTimeout(closeOnceQuiet, GLANCE) : show(false);
  setTimeout(closeOnceQuiet, GLANCE);
}

on("click", "[data-map-shown]", (/** @type {HTMLElement} */ button) => show(button.dataset.mapShown === "true"));
on("click", "[data-point-at]", async (/** @type {HTMLElement} */ button) => {
  const [map, x, y] = (button.dataset.pointAt ?? "").split(" ");
  const ping = { map, x: Number(x), y: Number(y) };
  (await look(ping)).sendPing(ping);
});

server.addEventListener("message", (event) => {
  const { panels, ping } = /** @type {CustomEvent} */ (event).detail;
  const chart = byId("map")?.querySelector("div");
  // Each waits until the page has drawn the message.
  if (("map" in panels || "scene" in panels) && isShown()) playing().then((map) => map.follow(() => show(false)));
  if (panels.drawer?.includes("map-workshop")) import("./later/workshop.js").then((workshop) => workshop.follow());
  if (!ping || !chart || document.querySelector("[data-fight]")) return;
  if (chart.offsetWidth && document.body.dataset.at === "table") playing().then((map) => map.drawPing(ping));
  else if (document.body.dataset.role === "spectator") glance(ping);
  else {
    const words = (chart.dataset.pointing ?? "").replace("{who}", () => ping.name);
    /** @type {any} */
    const extras = [action(chart.dataset.look, () => look(ping), "primary")];
    toast(words, { extras });
  }
});
