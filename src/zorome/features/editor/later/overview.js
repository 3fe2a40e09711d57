// The outline, the flow and the proofreader, which are asked for after each change, one request at a time.
import { morph, parse } from "../../../web/static/js/morph.js";
import { on } from "../../../web/static/js/notices.js";
import { adventure } from "./saving.js";
import { place, show } from "./sheet.js";

// Timing plays the adventure through, so it waits until the writer pauses.
const TIMING_PAUSE = 2500;

/** @type {(id: string) => HTMLElement} */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * A function that fetches and draws. Calls that come meanwhile make one more round.
 * @param {string} route
 * @param {(html: string) => void} draw
 */
function refresher(route, draw) {
  let wanted = 0;
  return async () => {
    if (wanted++) return;
    while (wanted) {
      wanted = 1;
      const response = await fetch(`${route}?${new URLSearchParams({ adventure })}`).catch(() => null);
      const html = response?.ok && (await response.text().catch(() => ""));
      if (html) draw(html);
      wanted--;
    }
  };
}

let scene = "";

/** Marks the page that is open, wherever it is listed. */
export function markPlace(scroll = true) {
  if (place().startsWith("write/")) scene = place().match(/^write\/scenes\/(.*)/)?.[1] ?? "";
  for (const link of document.querySelectorAll("#outline a, #flow a")) {
    const isOpen = decodeURIComponent(link.getAttribute("href")?.slice(1) ?? "") === place();
    const wasOpen = link.hasAttribute("aria-current");
    link.toggleAttribute("aria-current", isOpen);
    if (isOpen) link.setAttribute("aria-current", "page");
    if (isOpen && !wasOpen && scroll) link.scrollIntoView({ block: link.matches(".box") ? "center" : "nearest" });
  }
  for (const way of document.querySelectorAll("#flow .way")) {
    way.classList.toggle("from-here", way.getAttribute("data-from") === scene);
  }
  part("trial").querySelector("[name=scene]")?.setAttribute("value", scene);
}

/** @type {Record<string, string>} */
const drawn = {};
const refreshParts = refresher("editor-overview", (html) => {
  const isNew = !document.querySelector("#outline [aria-current]");
  for (const fresh of parse(html).children) {
    const id = fresh.getAttribute("data-for") ?? "";
    if (drawn[id] !== fresh.innerHTML) morph(part(id), fresh.innerHTML);
    drawn[id] = fresh.innerHTML;
  }
  markPlace(isNew);
});
const refreshLength = refresher("editor-length", (html) => morph(part("length"), html));
let timer = 0;

export function refresh() {
  refreshParts();
  clearTimeout(timer);
  timer = setTimeout(refreshLength, timer ? TIMING_PAUSE : 0);
}

on("click", "[data-show]", (/** @type {HTMLElement} */ { dataset }) => {
  showAside(false);
  show(dataset.show ?? "", (dataset.controls ?? "").split(" ").filter(Boolean));
});

/** On a narrow screen they lie over the page, when they are asked for. @param {boolean} shown */
const showAside = (shown) => part("show-aside").setAttribute("aria-pressed", String(shown));
on("click", "#show-aside", (/** @type {Element} */ button) => showAside(button.ariaPressed !== "true"));
on("click", "#flow a", () => showAside(false));
