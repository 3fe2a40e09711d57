// The log, and on a phone its latest cards beside the board.
import { follower } from "./following.js";
import { tell } from "./live.js";
import { morph, parse } from "./morph.js";
import { byId, on, toast, words } from "./notices.js";

const RECENT = 3;
const LONGEST = 400;
const [log, scroll, recent, earlier] = ["log", "scroll", "recent", "earlier"].map(byId);
const end = follower(scroll);

const standingCards = () => [...log.querySelectorAll(".entry:not(.undone)")];

on("click", "#earlier", () => tell({ before: log.firstElementChild?.dataset.key ?? "" }));

function showRecent() {
  const standing = standingCards();
  const latest = standing.slice(-RECENT);
  // A run of small facts must not push the roll that caused them out of sight.
  const result = standing.slice(-2 * RECENT).findLast((card) => card.matches(".result"));
  if (result && !latest.includes(result)) latest.unshift(result);
  morph(recent, latest.reverse().map((card) => card.outerHTML).join(""));
}

// Whoever cannot undo would otherwise see a wound or a turn vanish without a word.
function redraw(html) {
  const standing = standingCards();
  morph(log, html);
  const takenBack = standing.some((card) => card.matches(".undone"));
  if (takenBack && document.body.dataset.role === "player") toast(words.takenBack, { seconds: 4 });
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
}

export function followLog() {
  end.following = true;
  end.toEnd();
}
