// A small form over the page, with one field, that sends one command.
import { send } from "../../web/static/js/commands.js";
import { dismiss } from "../../web/static/js/notices.js";
import { all, part } from "./elements.js";

/**
 * Resolves to the id of the command, or to "" if none was sent. A refusal leaves the dialog open with what was typed.
 * @param {string} id
 * @param {string} text what the field begins with
 * @param {(typed: string, button: HTMLElement | null) => object} commandFor
 * @returns {Promise<string>}
 */
export function ask(id, text, commandFor) {
  const dialog = /** @type {HTMLDialogElement} */ (part(id));
  const field = /** @type {HTMLInputElement} */ (all(dialog, "[name]")[0]);
  const [refusal] = all(dialog, "[role=alert]");
  const form = /** @type {HTMLFormElement} */ (field.form);
  let sent = "";
  field.value = text;
  refusal.hidden = true;

  /** @param {HTMLElement | null} button */
  async function submit(button) {
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    const done = await send({ command: commandFor(field.value, button) }, (/** @type {string} */ made = "") => {
      sent = made;
    });
    form.ariaBusy = null;
    if (done) return dialog.close();
    // A toast would lie under the dialog.
    refusal.textContent = document.querySelector("#toasts p")?.textContent ?? "";
    refusal.hidden = false;
    dismiss();
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    submit(null);
  };
  for (const button of all(dialog, "[type=button]")) {
    button.onclick = () => (button.matches("[data-dismiss]") ? dialog.close() : submit(button));
  }
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(sent), { once: true }));
}
