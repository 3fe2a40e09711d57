// The log can be out of sight, so whoever is given something is told where they are looking.
import { server } from "./live.js";
import { parse } from "./morph.js";
import { toast } from "./notices.js";

const SEAT = location.pathname.split("/").at(-2);

server.addEventListener("message", (event) => {
  const { append = "" } = /** @type {CustomEvent<{append?: string}>} */ (event).detail;
  if (!append.includes("data-news-for")) return;
  const lines = [...parse(append).querySelectorAll(`[data-news-for~="${SEAT}"] > .headline`)];
  if (lines.length) toast(lines.map((line) => line.textContent).join("\n"));
});
