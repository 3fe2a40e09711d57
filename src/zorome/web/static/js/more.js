// A phone draws no scroll bar, so a dock that is cut off says that there is more.
import { byId, words } from "./notices.js";

const SLACK_PX = 16;
const dock = /** @type {HTMLElement} */ (byId("dock"));

function mark() {
  if (dock.scrollHeight - dock.scrollTop - dock.clientHeight > SLACK_PX) dock.dataset.more = words.moreBelow;
  else delete dock.dataset.more;
}

dock.addEventListener("scroll", mark, { passive: true });
new ResizeObserver(mark).observe(dock);
new MutationObserver(() => requestAnimationFrame(mark)).observe(dock, { childList: true, subtree: true });
