// The map at the table: voting on an exit, the GM's taps on places and ways, and pointing.
import { send } from "../../../web/static/js/commands.js";
import { tell } from "../../../web/static/js/live.js";
import { action, dismiss, on, toast } from "../../../web/static/js/notices.js";
import { Camera, numbers, svg } from "./camera.js";

/** @typedef {{map: string, x: number, y: number, name?: string}} Ping */

const PING_LASTS = 4000;
const BETWEEN_TAPS = 450;

const region = /** @type {HTMLElement} */ (document.getElementById("map"));
const camera = new Camera(region, { tap });
const sheets = () => [...region.querySelectorAll("svg")].filter((one) => one.matches(".sheet"));
let chosen = "";
let aiming = false;
let lastTap = -Infinity;
let last = { ballot: "", party: "", been: "" };

/** @param {string} key */
function turnTo(key) {
  const all = sheets();
  chosen = (all.find((one) => one.dataset.key === key) ?? all[0])?.dataset.key ?? "";
  for (const one of all) one.classList.toggle("away", one.dataset.key !== chosen);
  for (const tab of region.querySelectorAll("[data-sheet]")) {
    tab.ariaPressed = String(tab.getAttribute("data-sheet") === chosen);
  }
  region.querySelector("[data-map-point]")?.setAttribute("aria-pressed", String(aiming));
  camera.refresh();
}

/**
 * Call it when the map is opened or redrawn. It stays with the party, and gives way when there is news to read.
 * @param {() => void} close
 */
export function follow(close) {
  const all = sheets();
  const withParty = all.filter((one) => one.dataset.party);
  const here = withParty.find((one) => one.dataset.key === chosen) ?? withParty[0];
  const chart = region.querySelector("div");
  // A GM needs no telling of their own lines.
  const pages = [...document.querySelectorAll("#scene :is(.billing, .leaf)")];
  const told = JSON.stringify(pages.map((one) => one.textContent));
  const now = {
    ballot: chart?.dataset.ballot || (chart?.hasAttribute("data-gm") ? "" : told),
    party: `${here?.dataset.key} ${here?.dataset.party}`,
    been: all.map((one) => one.dataset.been).join(),
  };
  const hasMoved = now.party !== last.party;
  const hasNews = last.ballot && now.ballot !== last.ballot && (!hasMoved || now.been !== last.been);
  last = { ...now, ballot: "map" in document.body.dataset ? now.ballot : "" };
  turnTo(hasMoved ? (here?.dataset.key ?? chosen) : chosen);
  const [x, y] = numbers(here?.dataset.party);
  if (hasMoved && here && camera.steered) camera.bringIntoSight({ x, y });
  if (hasNews) close();
}

/** @param {Ping} ping */
export function drawPing({ map, x, y, name = "" }) {
  turnTo(map);
  camera.bringIntoSight({ x, y });
  const [ping, upright] = [
    svg("g", { class: "ping", transform: `translate(${x} ${y})` }),
    svg("g", { class: "upright" }),
  ];
  const label = Object.assign(svg("text", { y: -30 }), { textContent: name });
  upright.append(svg("circle", { class: "ripple", r: 24 }), svg("circle", { r: 6 }), label);
  ping.append(upright);
  camera.sheet?.querySelector(".pings")?.append(ping);
  setTimeout(() => ping.remove(), PING_LASTS);
}

/** @param {Ping} ping */
export const sendPing = (ping) => tell({ ping });

/** @type {(at: import("./camera.js").Point, target: Element) => void} */
function tap(at, target) {
  if (performance.now() - lastTap < BETWEEN_TAPS) return;
  lastTap = performance.now();
  const [vote, handle] = [target.closest("[data-vote]"), target.closest("[data-acts]")];
  // A GM's stray tap could point at a place that nobody has seen.
  if (region.querySelector("[data-gm]") ? aiming : !vote) {
    const ping = { map: chosen, x: Math.round(at.x), y: Math.round(at.y) };
    aiming = false;
    drawPing(ping);
    sendPing(ping);
  } else if (vote) {
    send({ command: JSON.parse(vote.getAttribute("data-vote") ?? "") });
  } else if (handle) {
    /** @type {[string, object][]} */
    const acts = JSON.parse(handle.getAttribute("data-acts") ?? "");
    /** @type {any} */
    const extras = acts.map(([label, command], n) => action(label, () => send({ command }), n ? "" : "primary"));
    toast(handle.getAttribute("data-title"), { extras, seconds: 0 });
  } else {
    dismiss();
  }
}

on("click", "[data-sheet]", (/** @type {HTMLElement} */ tab) => turnTo(tab.dataset.sheet ?? ""));
on("click", "[data-map-point]", () => {
  aiming = !aiming;
  turnTo(chosen);
});
