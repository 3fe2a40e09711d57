// A line of talk is kept in the browser until the server has answered it, so that closing the page cannot lose it.
// Other commands are not kept: play has moved on by the time the page is opened again.

/** @typedef {{id: string, command: {type: string, words?: string}}} Order */

const PREFIX = `unsent ${location.pathname} `;
const notice = document.createElement("span");
notice.id = "unsent";
document.getElementById("offline")?.append(notice);

/** @returns {Order[]} oldest first */
export function unsent() {
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => JSON.parse(localStorage[key]))
    .sort((one, other) => one.place - other.place)
    .map(({ order }) => order);
}

/** @param {Order} order */
export function notSent(order) {
  return (document.getElementById("words")?.dataset.unsent ?? "").replace("WORDS", () => order.command.words ?? "");
}

function draw() {
  notice.textContent = unsent().map(notSent).join("\n");
}

let place = 0;

/**
 * Keeps an order, if it is a line, until its answer comes.
 * @template Answer
 * @param {Order} order
 * @param {Promise<Answer>} answer
 * @returns {Promise<Answer>}
 */
export function keptUntil(order, answer) {
  if (order.command.type !== "say") return answer;
  // Each line has a key of its own, since two tabs may be writing.
  const key = PREFIX + order.id;
  place = Math.max(place + 1, Date.now());
  localStorage[key] ??= JSON.stringify({ order, place });
  draw();
  return answer.finally(() => {
    localStorage.removeItem(key);
    draw();
  });
}
