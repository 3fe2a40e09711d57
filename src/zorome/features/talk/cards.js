// What is done to a card in any list: its time, reading it out, and drawing it again once it is edited.
import { parse } from "../../web/static/js/morph.js";
import { all, part } from "./elements.js";

const { lang } = document.documentElement;
const TODAY = new Intl.DateTimeFormat(lang, { timeStyle: "short" });
const EARLIER = new Intl.DateTimeFormat(lang, { month: "short", day: "numeric", hour: "numeric", minute: "numeric" });

/** The reader may not be where the server is. */
export function showTimes() {
  for (const time of all(document, "time[data-time]:empty")) {
    const when = new Date(1000 * Number(time.dataset.time));
    time.textContent = (when.toDateString() === new Date().toDateString() ? TODAY : EARLIER).format(when);
  }
}

/** @param {Record<string, string>} cards by id; a removed one is empty */
export function redrawCards(cards) {
  for (const [id, html] of Object.entries(cards)) {
    for (const card of all(document, `.entry[data-key="${CSS.escape(id)}"]`)) card.replaceWith(parse(html));
  }
  part("heard").textContent = "";
}

/**
 * A list that is on the screen reads its own new lines out, and the stage reads the story's. This reads the rest.
 * @param {string} html
 */
export function announce(html) {
  const cards = all(parse(html), ".speech:not([data-mine]):is([data-channel=aside], :has(.whispered))");
  const unseen = cards.filter((card) => !part(card.dataset.channel === "aside" ? "asides" : "log").offsetParent);
  if (!unseen.length) return;
  for (const reading of unseen.flatMap((card) => all(card, "rt, rp, [aria-hidden]"))) reading.remove();
  const paragraphs = unseen.flatMap((card) => all(card, "p"));
  part("heard").textContent = paragraphs.map((one) => one.textContent?.trim()).join("\n");
}
