// The table's screen: what the server sends goes to the region of that name.
import "./page.js";
import "./commands.js";
import { drawPreview } from "./chat.js";
import { drawDrawer, follow } from "./drawer.js";
import { connect, server } from "./live.js";
import { drawLog } from "./log.js";
import { morph } from "./morph.js";
import { byId } from "./notices.js";
import { noticeTurn } from "./turn.js";

function drawDock(html) {
  const dock = byId("dock");
  const hadFocus = dock.contains(document.activeElement);
  morph(dock, html);
  // Someone at a keyboard goes on from the new prompt, not from the top of the page.
  if (hadFocus && !dock.contains(document.activeElement)) dock.focus({ preventScroll: true });
  noticeTurn();
}

server.addEventListener("message", ({ detail: message }) => {
  for (const [region, html] of Object.entries(message.panels ?? {})) {
    if (region === "drawer") drawDrawer(message.drawer, html);
    else if (region === "dock") drawDock(html);
    else morph(byId(region), html);
  }
  document.body.dataset.role = document.querySelector(".bar")?.dataset.role;
  if (message.preview) drawPreview(message.preview);
  drawLog(message);
});

follow();
connect();
