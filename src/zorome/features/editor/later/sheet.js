// The page in the middle: which one it is, what is unfolded on it, and where the focus goes.
import { edited } from "../../../web/static/js/keep.js";
import { caughtUp, watchDrawer } from "../../../web/static/js/live.js";
import { on } from "../../../web/static/js/notices.js";
import { choose } from "./picker.js";
import { edit, pathOf } from "./saving.js";

const MOST_UNFOLDED = 16;
const drawer = /** @type {HTMLElement} */ (document.getElementById("drawer"));
/** @type {string[]} */
let unfolded = [];

export const place = () => decodeURIComponent(location.hash.slice(1));
export const isWriting = () => place().startsWith("write/");

addEventListener("hashchange", () => {
  unfolded = [];
});

/** @param {string[]} ids */
function unfold(ids) {
  unfolded = [...new Set(ids)].slice(0, MOST_UNFOLDED);
  watchDrawer([place(), ...unfolded].join("\t"));
  return caughtUp();
}

/**
 * Opens a page, and resolves once it is drawn.
 * @param {string} page
 */
export async function turnTo(page) {
  if (place() !== page) {
    const turned = new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
    location.hash = encodeURI(page);
    await turned;
  }
  await caughtUp();
}

/** @param {Element | null | undefined} element */
export function goTo(element) {
  const fields = "input:not(.other), textarea:not(.other), select:not([data-kind-of]), .picked, .add, .btn";
  const field = element?.matches(fields) ? element : element?.querySelector(fields);
  element?.scrollIntoView({ block: "nearest" });
  if (field instanceof HTMLElement) field.focus();
  return field;
}

/**
 * Takes the writer to the innermost of these controls that the page has.
 * @param {string} page
 * @param {string[]} ids
 */
export async function show(page, ids) {
  await turnTo(page);
  if (!isWriting()) return;
  await unfold(ids);
  const found = ids.map((id) => document.getElementById(id)).find(Boolean) ?? drawer.querySelector(".titling");
  found?.scrollIntoView({ block: "center" });
  goTo(found);
  found?.animate({ boxShadow: ["0 0 0 5px #e08a3c", "0 0 0 5px transparent"] }, 1800);
}

/**
 * Sends a command, and puts the focus in the first box that it brings.
 * @param {Record<string, unknown>} command
 */
async function editAndGo(command) {
  const boxes = () => [...drawer.querySelectorAll(".typed")];
  const [before, focused] = [new Set(boxes()), document.activeElement];
  const id = await edit(command);
  const hasMovedOn = document.activeElement !== focused && document.activeElement?.matches("input, textarea");
  if (id && !hasMovedOn && command.type !== "remove_value") goTo(boxes().find((box) => !before.has(box)));
  return id;
}

on("click", "[data-edit]", async (/** @type {HTMLElement} */ button) => {
  const { pick, opens, uploadTo } = button.dataset;
  const command = JSON.parse(button.dataset.edit ?? "");
  const picked = pick ? await choose(pathOf(button, "pick"), uploadTo) : {};
  if (!picked) return;
  const folded = button.closest(".rare")?.getAttribute("data-key")?.slice("of ".length);
  if (command.type === "remove_value" && folded && button.parentElement?.matches(".rare")) {
    unfold(unfolded.filter((one) => one !== folded));
  }
  const id = await editAndGo({ ...command, ...picked });
  if (!id || !opens) return;
  await turnTo(opens + id);
  goTo(drawer.querySelector(".titling"));
});

on("click", "[data-unfold]", async (/** @type {HTMLElement} */ button) => {
  const id = button.dataset.unfold ?? "";
  const folds = "folds" in button.dataset && unfolded.includes(id);
  await unfold(folds ? unfolded.filter((one) => one !== id) : [id, ...unfolded]);
  if (!folds) document.getElementById(id)?.scrollIntoView({ block: "nearest" });
});

on("change", "[data-more-of]", async (/** @type {HTMLSelectElement} */ menu) => {
  const [id, { adds }] = [menu.value, menu.selectedOptions[0].dataset];
  menu.value = "";
  edited.delete(menu);
  if (adds) await edit({ type: "add_value", path: [...pathOf(menu, "moreOf"), adds] });
  await unfold([id, ...unfolded]);
  const control = document.getElementById(id);
  const field = goTo(control);
  // What it was asked for is to be switched on, or picked.
  const isAll = control === field || control?.matches(".tags");
  if (isAll && field instanceof HTMLElement && field.matches("[data-edit], [type=checkbox]")) field.click();
});

on("change", "[data-kind-of]", async (/** @type {HTMLSelectElement} */ menu) => {
  const kind = menu.value;
  const picked = kind === "fight" ? await choose(pathOf(menu, "foes")) : {};
  edited.delete(menu);
  if (picked && (await edit({ type: "shape_choice", path: pathOf(menu, "kindOf"), kind, ...picked }))) return;
  for (const option of menu.options) option.selected = option.defaultSelected;
});

// A rare key folds itself away when it says nothing, but not from under the writer's hands.
on("focusin", ".rare", (/** @type {HTMLElement} */ row, /** @type {Event} */ event) => {
  const id = row.dataset.key?.slice("of ".length) ?? "";
  const isTyping = event.target instanceof Element && event.target.closest(".typed");
  if (isTyping && !unfolded.includes(id)) unfold([id, ...unfolded]);
});

// Enter ends a line and begins the next. Shift+Enter breaks it.
on("keydown", ".said > .typed textarea", (/** @type {HTMLElement} */ field, /** @type {KeyboardEvent} */ event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  const line = /** @type {HTMLElement} */ (field.closest(".said"));
  const next = line.nextElementSibling?.querySelector(".typed");
  if (next) goTo(next);
  else editAndGo({ type: "add_value", path: pathOf(line, "moves").slice(0, -1) });
});
