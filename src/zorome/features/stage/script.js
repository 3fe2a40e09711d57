// The stage: turning its pages, and keeping it in sight above a phone's keyboard.
import { memory } from "../../web/static/js/keep.js";
import { server } from "../../web/static/js/live.js";
import { on } from "../../web/static/js/notices.js";
import { Reader } from "./reader.js";

const CRAMPED = 480; // pixels of height
// Nobody taps a TV, so it turns its own pages, at about the pace of reading aloud.
const GLANCE = 1500;
const PER_LETTER = document.documentElement.lang === "ja" ? 150 : 60;

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const stage = new Reader(element("scene"), memory.get("reading"));
const rehearsal = new Reader(element("drawer"));
/** @type {Map<string, Element>} */
const followed = new Map();
let turning = 0;

/** @param {boolean} aloud */
function turned(aloud) {
  memory.set("reading", stage.place);
  const words = stage.leaf?.textContent ?? "";
  if (aloud) element("spoken").textContent = words;
  clearTimeout(turning);
  if (document.body.dataset.role !== "spectator" || !stage.hasMore || innerWidth < 1100) return;
  turning = setTimeout(turn, GLANCE + (PER_LETTER * words.length) / stage.columns, stage, "next");
}

/** @type {(reader: Reader, way: string | undefined) => void} */
function turn(reader, way) {
  reader.turn(way);
  if (reader === stage) turned(true);
}

/** The GM's next line and the present scene stay in sight. */
function followTheGm(/** @type {Record<string, string>} */ panels) {
  const wanted = { prompter: ".to-say.next", scenes: ".scene-row.now" };
  for (const [region, selector] of Object.entries(wanted)) {
    const found = region in panels ? element(region).querySelector(selector) : null;
    if (found && found !== followed.get(region) && !document.querySelector("[data-fight]"))
      found.scrollIntoView({ block: "nearest" });
    if (found) followed.set(region, found);
  }
}

server.addEventListener("message", (event) => {
  const { panels = {} } = /** @type {CustomEvent} */ (event).detail;
  // Where the log is in sight, it announces each line itself.
  if ("scene" in panels) turned(stage.follow() && !element("log").offsetParent);
  if ("drawer" in panels) rehearsal.follow();
  followTheGm(panels);
  for (const card of element("recent").querySelectorAll(".entry")) {
    card.classList.toggle("in-window", card.getAttribute("data-key") === stage.place.book?.typed);
  }
});

on("click", ".window", (/** @type {HTMLElement} */ box, /** @type {Event} */ event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  if (target.closest("a") || !getSelection()?.isCollapsed) return;
  turn(stage.region.contains(box) ? stage : rehearsal, target.closest("button")?.dataset.turn ?? "next");
});

new ResizeObserver(() => stage.leaves.length && stage.open()).observe(stage.region);

// Safari lays its keyboard over the page, where others shrink the page.
function fitTheScreen() {
  if (visualViewport?.scale !== 1) return;
  const { height, offsetTop } = visualViewport;
  document.body.style.setProperty("--screen", `${height}px`);
  document.body.style.setProperty("--screen-top", `${offsetTop}px`);
  document.body.toggleAttribute("data-cramped", height < CRAMPED);
}

for (const type of ["resize", "scroll"]) visualViewport?.addEventListener(type, fitTheScreen);
fitTheScreen();
