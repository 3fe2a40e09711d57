// Searching the chronicle, and remembering what an entry said when its writer began.
import { edited } from "../../web/static/js/keep.js";
import { on } from "../../web/static/js/notices.js";

on("submit", "form.chronicle-search", (/** @type {HTMLFormElement} */ form, /** @type {Event} */ event) => {
  event.preventDefault();
  const words = form.querySelector("input")?.value.trim();
  location.hash = words ? `chronicle/search/0/${encodeURIComponent(words)}` : "chronicle";
});

// A redraw leaves an edited field alone, and must leave its `was` too, or the server would take the other's words
// for deleted. This runs first, so that both are kept over a reload.
document.addEventListener(
  "input",
  ({ target }) => {
    const field = /** @type {HTMLInputElement} */ (target);
    const was = field.form?.elements.namedItem(`was.${field.name}`);
    if (was instanceof Element) edited.add(was);
  },
  true,
);
