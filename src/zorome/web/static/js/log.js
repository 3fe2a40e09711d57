// The log, and on a phone its latest cards beside the board.
import { tell } from "./live.js";
import { morph, parse } from "./morph.js";
import { byId, on, toast, words } from "./notices.js";

const RECENT = 3;
const LONGEST = 400;
const [log, scroll, recent, peek, earlier] = ["log", "scroll", "recent", "peek", "earlier"].map(byId);
const tab = document.querySelector("[data-place=log]");
let following = true;
let peeking;

const standingCards = () => [...log.querySelectorAll(".entry:not(.undone)")];
const toEnd = () => following && (scroll.scrollTop = scroll.scrollHeight);

scroll.addEventListener("scroll", () => {
  if (scroll.clientHeight) following = scroll.scrollHeight - scroll.scrollTop - scroll.clientHeight < 80;
});
new ResizeObserver(toEnd).observe(scroll);
on("click", "#earlier", () => tell({ before: log.firstElementChild.dataset.key }));
on("click", "[data-place=log]", () => tab.classList.remove("unread"));

function inSight(element) {
  const [box, felt] = [element, byId("felt")].map((one) => one.getBoundingClientRect());
  return document.body.dataset.at === "table" && box.top >= felt.top && box.top + 80 <= felt.bottom;
}

function showRecent() {
  const standing = standingCards();
  const latest = standing.slice(-RECENT);
  // A run of small facts must not push the roll that caused them out of sight.
  const result = standing.slice(-2 * RECENT).findLast((card) => card.matches(".result"));
  if (result && !latest.includes(result)) latest.unshift(result);
  morph(recent, latest.reverse().map((card) => card.outerHTML).join(""));
}

// Beside the table it sits just above the buttons, clear of the board and of the start of a scene.
function placePeek() {
  const low = document.body.dataset.at === "table";
  peek.style.top = low ? "auto" : "";
  peek.style.bottom = low ? `${innerHeight - byId("felt").getBoundingClientRect().bottom + 8}px` : "";
}

new ResizeObserver(placePeek).observe(byId("felt"));
addEventListener("pointerdown", () => peek.replaceChildren());

// Whoever cannot undo would otherwise see a wound or a turn vanish without a word.
function redraw(html) {
  const standing = standingCards();
  morph(log, html);
  const takenBack = standing.some((card) => card.matches(".undone"));
  if (takenBack) peek.replaceChildren();
  if (takenBack && document.body.dataset.role === "player") toast(words.takenBack, { seconds: 4 });
}

function announce(cards) {
  if (document.body.dataset.at === "log") return;
  if (cards.some((card) => card.matches(".speech"))) tab.classList.add("unread");
  const hasDice = (one) => one.querySelector(".die:not(details .die)");
  const card = cards.find((one) => one.matches(".speech") || hasDice(one));
  const shown = card && recent.querySelector(`[data-key="${card.dataset.key}"]`);
  if (!card) return;
  if (shown && inSight(shown)) return peek.replaceChildren();
  placePeek();
  // What came of a hit can be a card of its own, whose dice are the GM's secret.
  const next = cards[cards.indexOf(card) + 1];
  const upshot = next && !next.matches(".speech") && !hasDice(next) ? [next] : [];
  peek.replaceChildren(...[card, ...upshot].map((one) => one.cloneNode(true)));
  clearTimeout(peeking);
  peeking = setTimeout(() => peek.replaceChildren(), 3600);
}

export function drawLog(message) {
  const cards = [...parse(message.append ?? "").children];
  if ("more" in message) earlier.hidden = !message.more;
  if ("earlier" in message) {
    const fromEnd = scroll.scrollHeight - scroll.scrollTop;
    log.prepend(...[...parse(message.earlier).children].filter((card) => !log.querySelector(`[data-key="${card.dataset.key}"]`)));
    scroll.scrollTop = scroll.scrollHeight - fromEnd;
  }
  if (!("log" in message || cards.length)) return;
  if ("log" in message) redraw(message.log);
  for (const card of cards) card.classList.add("fresh");
  log.append(...cards);
  while (following && log.childElementCount > LONGEST) {
    log.firstElementChild.remove();
    earlier.hidden = false;
  }
  toEnd();
  showRecent();
  announce(cards);
}

export function followLog() {
  following = true;
  toEnd();
}
