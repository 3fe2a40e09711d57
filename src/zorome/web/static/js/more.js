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

// A dock that lies low rises when it is reached for, and sinks once something is done or tapped elsewhere.
dock.addEventListener("scroll", () => dock.scrollTop && dock.toggleAttribute("data-raised", true), { passive: true });
document.addEventListener("click", (event) => {
  const tapped = /** @type {Element} */ (event.target);
  const raised = event.composedPath().includes(dock) && !tapped.closest("button.offer");
  if (!dock.toggleAttribute("data-raised", raised) && dock.querySelector('[data-key^="leisure"]')) dock.scrollTop = 0;
});
