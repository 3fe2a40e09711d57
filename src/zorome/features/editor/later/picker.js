// The one dialog in which a scene, a speaker, a foe or a thing is picked, or made by typing its name.
import { parse } from "../../../web/static/js/morph.js";
import { on, showRefusal } from "../../../web/static/js/notices.js";
import { adventure, saveAll } from "./saving.js";

/** @typedef {{value?: string, new?: string}} Picked */

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("picker"));
const search = () => /** @type {HTMLInputElement} */ (dialog.querySelector("[data-filter]"));
/** @type {(picked: Picked | null) => void} */
let answer = () => {};

/**
 * Resolves to null if the writer leaves it.
 * @param {string[]} path
 * @param {string} [uploadTo] where a picture of the writer's own goes
 * @returns {Promise<Picked | null>}
 */
export async function choose(path, uploadTo) {
  await saveAll();
  const query = new URLSearchParams([["adventure", adventure], ...path.map((step) => ["path", step])]);
  const response = await fetch(`editor-picker?${query}`).catch(() => null);
  if (!response?.ok) {
    showRefusal(await response?.json().catch(() => null));
    return null;
  }
  dialog.replaceChildren(parse(await response.text()));
  if (uploadTo) {
    dialog.querySelector(".upload")?.removeAttribute("hidden");
    dialog.querySelector("[type=file]")?.setAttribute("data-upload", uploadTo);
  }
  answer(null);
  dialog.showModal();
  return new Promise((resolve) => {
    answer = resolve;
  });
}

/** @param {Picked | null} picked */
function finish(picked) {
  answer(picked);
  dialog.close();
}

dialog.addEventListener("cancel", () => answer(null));
dialog.addEventListener("click", ({ target }) => target === dialog && finish(null));
on("click", "#picker [data-cancel]", () => finish(null));
on("change", "#picker [type=file]", () => finish(null));
on("click", "#picker [data-value]", (/** @type {HTMLElement} */ one) => finish({ value: one.dataset.value }));

on("click", "#picker [data-new]", (/** @type {HTMLElement} */ button) => {
  const name = search().value.trim();
  if (name || "nameless" in button.dataset) finish(name ? { new: name } : {});
  else search().focus();
});

on("input", "#picker [data-filter]", () => {
  const name = search().value.trim();
  dialog.querySelector("[data-new] b")?.replaceChildren(name && `: ${name}`);
});

// Enter takes the one of just that name, or else makes one; where none can be made, the first that is found.
on("keydown", "#picker [data-filter]", (/** @type {Element} */ _, /** @type {KeyboardEvent} */ event) => {
  const name = search().value.trim().toLowerCase();
  if (event.key !== "Enter" || event.isComposing || event.keyCode === 229 || !name) return;
  event.preventDefault();
  const found = /** @type {HTMLElement[]} */ ([...dialog.querySelectorAll("[data-item]:not([hidden])")]);
  const exact = found.find((one) => one.querySelector(".label")?.textContent?.toLowerCase() === name);
  /** @type {HTMLElement | undefined} */ (exact ?? dialog.querySelector("[data-new]") ?? found[0])?.click();
});
