// Editing or removing a line of one's own.
import { on } from "../../web/static/js/notices.js";
import { ask } from "./dialogs.js";
import { all, part, sendOnEnter } from "./elements.js";

sendOnEnter(/** @type {HTMLTextAreaElement} */ (all(part("reword"), "textarea")[0]));

on("click", "[data-reword]", (/** @type {HTMLElement} */ pen) => {
  const entry = /** @type {HTMLElement} */ (pen.closest(".entry")).dataset.key;
  ask("reword", pen.dataset.reword ?? "", (words, removing) =>
    removing ? { type: "remove_line", entry } : { type: "edit_line", entry, words },
  );
});
