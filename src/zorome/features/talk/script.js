// The log's channels, and all around the talk field. Sending a line is `chat.js`, and the story's cards `log.js`.
import { server } from "../../web/static/js/live.js";
import { on } from "../../web/static/js/notices.js";
import { drawAsides } from "./asides.js";
import { announce, redrawCards, showTimes } from "./cards.js";
import { countUnread } from "./channels.js";
import "./field.js";
import "./finding.js";
import "./rewording.js";
import { followSpeakers } from "./speakers.js";
import { drawTyping } from "./typing.js";

server.addEventListener("message", (event) => {
  const message = /** @type {CustomEvent} */ (event).detail;
  if ("speakers" in message.panels) followSpeakers();
  if (message.typing) drawTyping(message.typing);
  if (message.asides) drawAsides(message.asides);
  if (message.reworded) redrawCards(message.reworded);
  if (!["log", "append", "earlier", "asides", "reworded"].some((key) => key in message)) return;
  showTimes();
  countUnread();
  announce(`${message.append ?? ""}${message.asides?.append ?? ""}`);
});

on("click", "[data-log-exports] a", (/** @type {HTMLAnchorElement} */ link) => {
  const address = new URL(link.href);
  for (const box of link.closest("[data-log-exports]")?.querySelectorAll("input") ?? []) {
    address.searchParams.set(box.name, String(box.checked));
  }
  link.href = address.href;
});
