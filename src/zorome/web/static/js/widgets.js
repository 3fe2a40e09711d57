// Tabs, steppers and search boxes: state that lives in this browser alone.
import { memory } from "./keep.js";
import { on } from "./notices.js";
import { filter } from "./search.js";
import { showAims } from "./picks.js";

const SEAT = location.pathname.split("/").at(-2);
let openTabs = memory.get("tabs") ?? {};

function showTab(tabs, index) {
  const pages = tabs.querySelectorAll(":scope > .tab-page");
  if (index >= pages.length) return;
  pages.forEach((page, n) => (page.hidden = n !== index));
  tabs.querySelectorAll(":scope > .tab-list > .tab").forEach((tab, n) => tab.setAttribute("aria-pressed", n === index));
}

export function forgetTabs() {
  memory.set("tabs", (openTabs = {}));
}

on("click", "[data-tab]", (button) => {
  const tabs = button.closest("[data-tabs]");
  showTab(tabs, (openTabs[tabs.dataset.tabs] = Number(button.dataset.tab)));
  memory.set("tabs", openTabs);
  if (button.closest(".tab-list")) return;
  const tab = tabs.querySelector(".tab[aria-pressed=true]");
  tab.focus();
  tab.scrollIntoView({ block: "end" });
});

on("click", "[data-step]", (button) => {
  const input = button.parentElement.querySelector("input");
  input.stepUp(Number(button.dataset.step));
  for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
});

// Where only so many can be ticked, one more takes the place of the first.
on("input", "[data-most] input", (box) => {
  const group = box.closest("[data-most]");
  const others = [...group.querySelectorAll(":checked")].filter((other) => other !== box);
  if (!box.checked || others.length < Number(group.dataset.most)) return;
  others[0].checked = false;
  others[0].dispatchEvent(new Event("input", { bubbles: true }));
});

on("change", "[data-remember]", (box) => localStorage.setItem(box.dataset.remember, box.checked ? "on" : ""));

/** Brings what the server drew into line with what the reader has chosen here. */
export function restoreWidgets(root) {
  for (const mark of root.querySelectorAll(".you")) if (mark.dataset.seat !== SEAT) mark.remove();
  for (const tabs of root.querySelectorAll("[data-tabs]")) {
    if (tabs.dataset.tabs in openTabs) showTab(tabs, openTabs[tabs.dataset.tabs]);
  }
  for (const pick of root.querySelectorAll(".pick")) showAims(pick);
  for (const search of root.querySelectorAll("[data-filter]")) if (search.value) filter(search);
  for (const box of root.querySelectorAll("[data-remember]")) box.checked = !!localStorage.getItem(box.dataset.remember);
}
