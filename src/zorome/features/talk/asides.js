// The asides' own list.
import { follower } from "../../web/static/js/following.js";
import { tell } from "../../web/static/js/live.js";
import { morph, parse } from "../../web/static/js/morph.js";
import { all, part } from "./elements.js";

const [list, scroll, earlier] = ["asides", "aside-scroll", "earlier-asides"].map(part);
const end = follower(scroll);

earlier.addEventListener("click", () => tell({ before: all(list, ".entry")[0]?.dataset.key ?? "", channel: "aside" }));

/** @param {{log?: string, append?: string, earlier?: string, more?: boolean}} change */
export function drawAsides(change) {
  const fromEnd = scroll.scrollHeight - scroll.scrollTop;
  if (change.more !== undefined) earlier.hidden = !change.more;
  if (change.log !== undefined) morph(list, change.log);
  if (change.earlier) {
    const known = new Set(all(list, ".entry").map((card) => card.dataset.key));
    list.prepend(...all(parse(change.earlier), ".entry").filter((card) => !known.has(card.dataset.key)));
    scroll.scrollTop = scroll.scrollHeight - fromEnd;
  }
  if (change.append) {
    const cards = parse(change.append);
    end.following ||= all(cards, "[data-mine]").length > 0;
    list.append(cards);
  }
  end.toEnd();
}
