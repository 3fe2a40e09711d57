// The editor's page: what the server sends, Undo, and the ways out of it.
import "../../../web/static/js/page.js";
import { follow } from "../../../web/static/js/drawer.js";
import { caughtUp, connect, server } from "../../../web/static/js/live.js";
import { morph } from "../../../web/static/js/morph.js";
import { ask, on, showRefusal } from "../../../web/static/js/notices.js";
import "../../faces/script.js";
import "./moving.js";
import { markPlace, refresh } from "./overview.js";
import { adventure, edit, saveAll } from "./saving.js";
import { goTo, isWriting, place, turnTo } from "./sheet.js";

/** @type {(id: string) => HTMLElement} */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
let lastPage = `#write/${encodeURI(part("editor-head").dataset.first ?? "")}`;

function arrive() {
  // Closing any other panel leads back to the page that was being written.
  if (!place()) location.replace(lastPage);
  else if (isWriting()) lastPage = location.hash;
  markPlace();
}

server.addEventListener("message", (event) => {
  const { panels = {}, drawer = "" } = /** @type {CustomEvent} */ (event).detail;
  if (panels.editor_bar) {
    morph(part("editor_bar"), panels.editor_bar);
    document.title = part("editor_bar").querySelector("h1")?.textContent ?? "";
    refresh();
  }
  if (panels.drawer === undefined || !drawer.startsWith(place())) return;
  const isNew = !part("drawer").firstChild;
  morph(part("drawer"), panels.drawer);
  if (place().startsWith("edit_map")) import("../../map/later/workshop.js").then((workshop) => workshop.follow());
  if (isNew) goTo(part("drawer").querySelector(".headline:has(input:first-child:placeholder-shown)"));
});

let retracing = Promise.resolve();

/** @param {string} direction */
async function retrace(direction) {
  if (document.activeElement instanceof HTMLElement && part("drawer").contains(document.activeElement)) {
    document.activeElement.blur();
  }
  await saveAll();
  const query = new URLSearchParams({ adventure, direction });
  const response = await fetch(`editor-history?${query}`, { method: "POST" }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (!response?.ok) return showRefusal(answer);
  await caughtUp();
  // What was taken back is brought into sight.
  const pages = answer.scenes.map((/** @type {string} */ scene) => `write/scenes/${scene}`);
  if (pages.length && isWriting() && !pages.includes(place())) await turnTo(pages[0]);
  else if (isWriting() && !part("drawer").querySelector(".manuscript")) await turnTo("write/");
}

/** @param {string} direction */
function queueRetrace(direction) {
  retracing = retracing.then(() => retrace(direction));
}

on("click", "[data-retrace]", (/** @type {HTMLElement} */ button) => queueRetrace(button.dataset.retrace ?? ""));

addEventListener(
  "keydown",
  (event) => {
    if (event.key === "Escape" && (isWriting() || part("picker").hasAttribute("open"))) event.stopPropagation();
    // In a box, these keys are the browser's own.
    const isTyping = event.target instanceof Element && event.target.matches("textarea, [type=text], [type=search]");
    const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
    if (isTyping || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    queueRetrace(key === "y" || event.shiftKey ? "redo" : "undo");
  },
  { capture: true },
);

on("click", "[data-run]", async (/** @type {HTMLElement} */ { dataset }) => {
  if (dataset.confirm && !(await ask(dataset.confirm))) return;
  if (await edit({ type: "open_adventure" })) location.assign(dataset.confirm ? "./" : "./#invite");
});

on("click", "a[data-once-saved]", async (/** @type {HTMLAnchorElement} */ link, /** @type {Event} */ event) => {
  if (!event.isTrusted) return;
  event.preventDefault();
  await saveAll();
  link.click();
});

// The test table is made of what has been saved. It opens in another tab, so this page stays able to send the form.
part("trial").addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (part("trial"));
  /** @type {HTMLInputElement} */ (form.elements.namedItem("gm")).value = event.submitter?.dataset.gm ?? "false";
  await saveAll();
  form.submit();
});

const showLanguages = () => document.body.classList.toggle("two-languages", !!localStorage.getItem("two-languages"));
on("change", "[data-remember]", showLanguages);
showLanguages();

if (!place()) history.replaceState(null, "", lastPage);
addEventListener("hashchange", arrive);
follow();
arrive();
connect();
