// Saving as you type. What the server has not confirmed is kept in this browser, and sent again after a reload.
import { send } from "../../../web/static/js/commands.js";
import { edited } from "../../../web/static/js/keep.js";
import { caughtUp } from "../../../web/static/js/live.js";
import { on } from "../../../web/static/js/notices.js";

/** @typedef {Record<string, unknown>} Command */

export const adventure = new URLSearchParams(location.search).get("adventure") ?? "";
const WORDS_PAUSE = 400;
// Half of "2D6+1" is no amount, so these wait longer.
const NUMBER_PAUSE = 900;
const KEPT = `${location.pathname} ${adventure} unsaved`;

/** @type {Map<HTMLElement, {command: Command, timer: number}>} */
const waiting = new Map();
/** @type {Set<Promise<unknown>>} */
const underWay = new Set();

/** @type {() => Record<string, Command>} */
const unsaved = () => JSON.parse(localStorage.getItem(KEPT) ?? "{}");

/** @type {(id: string, command?: Command) => void} */
function keep(id, command) {
  const kept = JSON.stringify({ ...unsaved(), [id]: command });
  if (kept === "{}") localStorage.removeItem(KEPT);
  else localStorage.setItem(KEPT, kept);
}

function showState() {
  document.getElementById("saved")?.setAttribute("data-state", waiting.size || underWay.size ? "saving" : "saved");
}

/**
 * Resolves to the command's id once it is on the screen, or to "" if it was refused.
 * @param {Command} command
 */
async function deliver(command) {
  let id = "";
  const done = /** @type {() => void} */ (
    (/** @type {string} */ given) => {
      id = given;
    }
  );
  const sent = send({ command: { adventure, ...command } }, done).then(caughtUp);
  underWay.add(sent);
  showState();
  await sent;
  underWay.delete(sent);
  showState();
  return id;
}

/** @param {HTMLElement} box */
const fieldsOf = (box) => /** @type {HTMLInputElement[]} */ ([...box.querySelectorAll("input, textarea")]);

/** @type {(id: string, command: Command) => Promise<boolean>} */
async function deliverKept(id, command) {
  const saved = Boolean(await deliver(command));
  if (JSON.stringify(unsaved()[id]) === JSON.stringify(command)) keep(id);
  return saved;
}

/** @param {HTMLElement} box */
async function save(box) {
  const change = waiting.get(box);
  if (!change) return;
  clearTimeout(change.timer);
  waiting.delete(box);
  if (await deliverKept(box.id, change.command)) release(box);
}

/**
 * A box follows the server again once it is saved and left.
 * @param {HTMLElement} box
 */
function release(box) {
  if (waiting.has(box) || box.id in unsaved() || box.contains(document.activeElement)) return;
  for (const field of fieldsOf(box)) edited.delete(field);
}

/** Resolves once all that has been typed is saved. */
export async function saveAll() {
  await Promise.all([...[...waiting.keys()].map(save), ...underWay]);
}

/** @param {Command} command */
export function edit(command) {
  // Commands go in the order in which they were sent.
  for (const box of waiting.keys()) save(box);
  return deliver(command);
}

/** @param {HTMLElement} element */
export const pathOf = (element, name = "at") => /** @type {string[]} */ (JSON.parse(element.dataset[name] ?? "[]"));

on("input", ".typed", (/** @type {HTMLElement} */ box) => {
  const fields = fieldsOf(box);
  for (const field of fields) edited.add(field);
  const isText = Boolean(fields[0].lang);
  const value = isText ? Object.fromEntries(fields.map((one) => [one.lang, one.value])) : fields[0].value.trim();
  const command = { type: "set_value", path: pathOf(box), value };
  clearTimeout(waiting.get(box)?.timer);
  waiting.set(box, { command, timer: setTimeout(save, isText ? WORDS_PAUSE : NUMBER_PAUSE, box) });
  keep(box.id, command);
  showState();
});

on("focusout", ".typed", (/** @type {HTMLElement} */ box) => {
  save(box);
  setTimeout(release, 0, box);
});

on("change", "select[data-at], input[data-at]", (/** @type {HTMLInputElement} */ control) => {
  const chosen = "json" in control.dataset ? JSON.parse(control.value) : control.value;
  edited.delete(control);
  edit({ type: "set_value", path: pathOf(control), value: control.type === "checkbox" ? control.checked : chosen });
});

// A tap on a button does not take the focus from a field in every browser.
addEventListener("click", () => saveAll(), { capture: true });

for (const [id, command] of Object.entries(unsaved())) deliverKept(id, command);
