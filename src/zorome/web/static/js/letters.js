// A handout or a private word can arrive out of sight, so its reader is told.
import { closeDrawer } from "./drawer.js";
import { action, toast, words } from "./notices.js";

const ON_THE_TV = 90000;
let known;
let timer;

function read(letter) {
  if (letter.querySelector("a")) return letter.querySelector("a").click();
  closeDrawer();
  letter.open = true;
  letter.scrollIntoView({ block: "center" });
}

// Nobody taps a TV.
function display(letter) {
  read(letter);
  clearTimeout(timer);
  timer = setTimeout(() => location.hash.startsWith("#handout/") && closeDrawer(), ON_THE_TV);
}

export function noticeLetters() {
  const letters = [...document.querySelectorAll("[data-letter]")];
  const name = (letter) => `${letter.dataset.letter} ${letter.textContent}`;
  const fresh = known && letters.find((letter) => !known.has(name(letter)));
  known = new Set([...(known ?? []), ...letters.map(name)]);
  if (!fresh || document.body.dataset.role === "gm") return;
  if (document.body.dataset.role === "spectator") return display(fresh);
  toast(`✉︎ ${fresh.dataset.letter}`, { extras: [action(words.read, () => read(fresh), "primary")], seconds: 10 });
}
