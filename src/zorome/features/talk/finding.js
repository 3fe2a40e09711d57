// Searching the whole log, on the server.
import { parse } from "../../web/static/js/morph.js";
import { words } from "../../web/static/js/notices.js";
import { showTimes } from "./cards.js";
import { all, part } from "./elements.js";

const PAUSE = 250;
const sought = /** @type {HTMLInputElement} */ (part("sought"));
const [said, found, more] = ["search-said", "search-found", "search-more"].map(part);
let latest = new AbortController();
let timer = 0;

async function search(before = "") {
  latest.abort();
  latest = new AbortController();
  const { signal } = latest;
  const query = new URLSearchParams({ words: sought.value, before, lang: document.documentElement.lang });
  const answer = await fetch(`log/search?${query}`, { signal })
    .then((response) => response.json())
    .catch(() => ({ reason: words.failed }));
  if (signal.aborted) return;
  if (!before) found.replaceChildren();
  found.append(parse(answer.cards ?? ""));
  said.textContent = answer.reason ?? answer.said;
  more.hidden = !answer.more;
  showTimes();
}

sought.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(() => search(), PAUSE);
});
sought.addEventListener("focus", () => sought.value && search());
more.addEventListener("click", () => search(all(found, ".entry").at(-1)?.dataset.key));
