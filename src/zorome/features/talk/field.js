// The talk field itself: its height, its keys, and the tools that a phone shows only while it is in use.
import { on } from "../../web/static/js/notices.js";
import { form, line, part, sendOnEnter } from "./elements.js";

const ROLL = /^(\/gmroll |S(?=\d*D\d))?(\d*D\d+)?(.*)/is;

function fit() {
  line.style.height = "";
  if (line.value && line.scrollHeight) line.style.height = `${line.scrollHeight}px`;
}

/** @param {boolean} shown */
function showExtras(shown) {
  part("chat-extras").hidden = !shown;
  part("chat-more").ariaExpanded = String(shown);
}

function edited() {
  line.focus();
  line.dispatchEvent(new Event("input", { bubbles: true }));
}

sendOnEnter(line);
for (const type of ["input", "focus"]) line.addEventListener(type, fit);
addEventListener("resize", fit);
fit();

// Tapping a tool leaves the caret, and a phone's keyboard, where they are.
on("mousedown", "#chat button", (/** @type {HTMLElement} */ button, /** @type {Event} */ event) => {
  event.preventDefault();
  if (button.matches("[data-speaker], [data-expression]")) line.focus();
});
on("click", "#chat-more", () => showExtras(Boolean(part("chat-extras").hidden)));
form.addEventListener("submit", () => showExtras(false));

// Not on losing the focus: the page would shift under the finger that is tapping something else.
form.addEventListener("focusin", () => form.classList.add("in-use"));
for (const type of ["click", "keyup"]) {
  addEventListener(type, (event) => {
    if (event.composedPath().includes(form) || (type === "keyup" && form.contains(document.activeElement))) return;
    form.classList.remove("in-use");
    showExtras(false);
  });
}

on("click", "#chat [data-begin]", (/** @type {HTMLElement} */ button) => {
  const [, mark, dice = "", comment] = /** @type {string[]} */ (ROLL.exec(line.value));
  const toggles = button.dataset.begin === "S";
  const [secret, roll] = toggles ? [!mark, dice] : [Boolean(mark), button.dataset.begin];
  // An S before words alone would go out as talk.
  if (!roll) line.value = secret ? `/gmroll ${comment}` : comment;
  else line.value = `${secret ? "S" : ""}${roll}${comment && !dice ? " " : ""}${comment}`;
  edited();
});

on("click", "#chat [data-around]", (/** @type {HTMLElement} */ button) => {
  const { around = "", after = "" } = button.dataset;
  const [start, end] = [line.selectionStart, line.selectionEnd];
  line.setRangeText(around + line.value.slice(start, end) + after, start, end, "end");
  // Ruby's caret waits for the reading, or with nothing selected for the word.
  if (after) line.selectionStart = line.selectionEnd = start === end ? start + 1 : end + 2;
  edited();
});
