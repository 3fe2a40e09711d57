// A button that is aimed at someone wears their face, which it takes from the board.
import { server } from "./live.js";

function dress() {
  for (const aim of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-aims]"))) {
    const face = document.querySelector(`[data-figure="${CSS.escape(aim.dataset.aims ?? "")}"] .avatar`);
    if (!face?.isEqualNode(aim.firstChild)) aim.replaceChildren(...(face ? [face.cloneNode()] : []));
    // The whole legend, for whoever points at the button.
    const button = /** @type {HTMLElement} */ (aim.parentElement);
    button.title = [...button.querySelectorAll(".legend.sr > *")].map((each) => each.textContent).join(" · ");
  }
}

server.addEventListener("message", () => queueMicrotask(dress));
