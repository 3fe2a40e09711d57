// The story, the asides and the search: which one is open, and how many lines of each are unread.
import { on } from "../../web/static/js/notices.js";
import { all, part } from "./elements.js";
import { speakIn } from "./speakers.js";

/** @typedef {{id: string, time: number}} Place */

const tabs = all(part("channels"), "[data-channel]");
const LISTS = { story: part("log"), aside: part("asides") };
const KEY = `read ${location.pathname}`;
/** @type {Record<string, Place>} the last line that was on the screen */
const read = JSON.parse(localStorage.getItem(KEY) ?? "{}");

/** @type {(card?: HTMLElement) => Place} */
const placeOf = (card) => ({
  id: card?.dataset.key ?? "",
  time: Number(card?.querySelector("time")?.dataset.time ?? 0),
});

/** @type {(cards: HTMLElement[], last: Place) => HTMLElement[]} */
function after(cards, last) {
  const found = cards.findIndex((card) => card.dataset.key === last.id);
  return found < 0 ? cards.filter((card) => placeOf(card).time > last.time) : cards.slice(found + 1);
}

export function countUnread() {
  const atTheTable = document.body.dataset.at === "table" && !part("channels").offsetParent;
  let waiting = 0;
  for (const [channel, list] of Object.entries(LISTS)) {
    const cards = all(list, ".speech:not(.undone)");
    // A phone's table shows the story, and whoever has just come has missed nothing.
    if (list.offsetParent || (channel === "story" && atTheTable) || !read[channel])
      read[channel] = placeOf(cards.at(-1));
    const unread = after(cards, read[channel]).filter((card) => !card.matches("[data-mine]")).length;
    const [count] = all(part("channels"), `button[data-channel=${channel}] .count`);
    count.textContent = unread ? String(unread) : "";
    if (unread)
      count.append(
        Object.assign(document.createElement("span"), {
          className: "sr",
          textContent: ` ${part("channels").dataset.unread}`,
        }),
      );
    waiting += unread;
  }
  document.querySelector("[data-place=log]")?.classList.toggle("unread", waiting > 0);
  localStorage.setItem(KEY, JSON.stringify(read));
}

/** @param {string} channel */
function open(channel) {
  document.body.dataset.channel = channel;
  for (const tab of tabs) tab.ariaPressed = String(tab.dataset.channel === channel);
  speakIn(channel === "aside" ? "aside" : "story");
}

on("click", "#channels [data-channel]", (/** @type {HTMLElement} */ tab) => {
  open(tab.dataset.channel ?? "story");
  countUnread();
  if (tab.dataset.channel === "search") part("sought").focus();
});

// Where the tabs are out of sight, the talk field speaks in the story.
addEventListener("hashchange", () => {
  if (!part("channels").offsetParent) open("story");
  if (document.body.dataset.live !== undefined) countUnread();
});
open("story");
