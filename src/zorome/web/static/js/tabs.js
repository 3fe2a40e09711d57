// The server draws only a prompt's open tab, so it is told which tabs have been tapped.
import { memory } from "./keep.js";
import { caughtUp, watchTabs } from "./live.js";
import { on } from "./notices.js";

const MOST_KEPT = 8; // as many as the server takes
/** @type {[prompt: string, tab: number][]} */
let chosen = memory.get("prompt tabs") ?? [];

/** @param {HTMLElement} button */
async function choose(button) {
  const prompt = /** @type {HTMLElement} */ (button.closest(".prompt"));
  const key = prompt.dataset.key ?? "";
  chosen = chosen.filter(([other]) => other !== key).slice(1 - MOST_KEPT);
  chosen.push([key, Number(button.dataset.promptTab)]);
  memory.set("prompt tabs", chosen);
  // The tab answers at once. Its old page holds the height, but takes no tap, until the new one is here.
  const page = /** @type {HTMLElement} */ (prompt.querySelector(".tab-page"));
  const tabs = [...prompt.querySelectorAll("[data-prompt-tab]")];
  for (const tab of tabs) tab.ariaPressed = String(tab === button);
  page.ariaBusy = "true";
  watchTabs(Object.fromEntries(chosen));
  await caughtUp();
  page.ariaBusy = null;
}

on("click", "[data-prompt-tab]", choose);
watchTabs(Object.fromEntries(chosen));
