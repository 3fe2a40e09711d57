// The table's screen: what the server sends goes to the region of that name.
import "./page.js";
import "./commands.js";
import "./aims.js";
import { drawPreview } from "./chat.js";
import { drawDrawer, follow } from "./drawer.js";
import { noticeLetters } from "./letters.js";
import { connect, server } from "./live.js";
import { drawLog } from "./log.js";
import { morph } from "./morph.js";
import "./more.js";
import "./news.js";
import { byId, on } from "./notices.js";
import "./tabs.js";
import "./tray.js";
import { noticeTurn } from "./turn.js";

function drawDock(html) {
  const dock = byId("dock");
  const hadFocus = dock.contains(document.activeElement);
  morph(dock, html);
  // Someone at a keyboard goes on from the new prompt, not from the top of the page.
  if (hadFocus && !dock.contains(document.activeElement)) dock.focus({ preventScroll: true });
  noticeTurn();
}

// A new scene is read from its top, and whatever has just happened in this one is brought into sight.
function drawScript(html) {
  const script = byId("script");
  const scene = () => script.querySelector("[data-scene]")?.dataset.scene;
  const news = () => [...script.querySelectorAll("[data-newest], .lesson[open]")];
  const [before, seen] = [scene(), news()];
  morph(script, html);
  const fresh = news().find((one) => !seen.includes(one));
  if (scene() !== before) byId("felt").scrollTop = byId("middle").scrollTop = 0;
  else if (fresh) requestAnimationFrame(() => fresh.scrollIntoView({ block: "nearest" }));
}

on("click", "#skip", () => byId("dock").focus());

server.addEventListener("message", ({ detail: message }) => {
  for (const [region, html] of Object.entries(message.panels ?? {})) {
    if (region === "drawer") drawDrawer(message.drawer, html);
    else if (region === "script") drawScript(html);
    else if (region === "dock") drawDock(html);
    else morph(byId(region), html);
  }
  document.body.dataset.role = document.querySelector(".bar")?.dataset.role;
  if (message.preview) drawPreview(message.preview);
  drawLog(message);
  noticeLetters();
});

follow();
addEventListener("DOMContentLoaded", connect);
