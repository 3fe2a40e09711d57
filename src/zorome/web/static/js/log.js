// The log, and on a phone its latest cards beside the board.
import { follower } from "./following.js";
import { tell } from "./live.js";
import { morph, parse } from "./morph.js";
import { byId, on, toast, words } from "./notices.js";

const RECENT = 3;
const LONGEST = 400;
const MOST_PEEKS = 4;
const PEEK_TIME = 3600; // as long as the animation in frame.css
const [log, scroll, recent, peek, earlier] = ["log", "scroll", "recent", "peek", "earlier"].map(byId);
const end = follower(scroll);
let peeking;

const standingCards = () => [...log.querySelectorAll(".entry:not(.undone)")];

on("click", "#earlier", () => tell({ before: log.firstElementChild?.dataset.key ?? "" }));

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
addEventListener("pointerdown", () => peekAt([]));

/** Shows each group of cards in turn, in place of whatever was being shown. */
function peekAt([cards = [], ...later]) {
  clearTimeout(peeking);
  peek.replaceChildren(...cards.map((card) => card.cloneNode(true)));
  if (!cards.length) return;
  placePeek();
  peeking = setTimeout(() => peekAt(later), PEEK_TIME);
}

// Whoever cannot undo would otherwise see a wound or a turn vanish without a word.
function redraw(html) {
  const standing = standingCards();
  morph(log, html);
  const takenBack = standing.some((card) => card.matches(".undone"));
  if (takenBack) peekAt([]);
  if (takenBack && document.body.dataset.role === "player") toast(words.takenBack, { seconds: 4 });
}

function announce(cards) {
  if (document.body.dataset.at === "log") return;
  const isNews = (card) => card.matches(".speech") || card.querySelector(".die:not(details .die)");
  const isSeen = (card) => [...recent.querySelectorAll(`[data-key="${card.dataset.key}"]`)].some(inSight);
  // What came of a hit can be a card of its own, whose dice are the GM's secret.
  const isUpshot = (card) => card?.querySelector("div.line") && !isNews(card);
  const withUpshot = (card) => [card, ...[card.nextElementSibling].filter(isUpshot)];
  const news = cards.filter(isNews);
  if (news.length) peekAt(news.filter((card) => !isSeen(card)).slice(0, MOST_PEEKS).map(withUpshot));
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
  while (end.following && log.childElementCount > LONGEST) {
    log.firstElementChild.remove();
    earlier.hidden = false;
  }
  end.toEnd();
  showRecent();
  announce(cards);
}

export function followLog() {
  end.following = true;
  end.toEnd();
}
