// Making sure that someone notices when play waits for them.
import { closeDrawer } from "./drawer.js";
import { action, byId, toast, words } from "./notices.js";

const title = document.title;
let known = "";
let spoken = "";
let audio;

// A browser lets a page make sound only after a tap.
document.addEventListener("click", () => {
  if (localStorage.getItem("chime") || document.activeElement.matches("[data-remember]")) (audio ??= new AudioContext()).resume();
});

function chime() {
  if (!(audio && localStorage.getItem("chime"))) return;
  navigator.vibrate?.(80);
  [660, 880].forEach((frequency, n) => {
    const start = audio.currentTime + n * 0.12;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.4);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.4);
  });
}

export function noticeTurn() {
  const dock = byId("dock");
  const urgent = dock.querySelector("[data-urgent]");
  const heading = (urgent ?? dock).querySelector("h2")?.textContent ?? "";
  const key = urgent?.dataset.urgent ?? "";
  document.title = urgent ? `▶ ${heading} · ${title}` : title;
  if (heading !== spoken) byId("announcer").textContent = spoken = heading;
  if (key === known) return;
  known = key;
  dock.scrollTop = 0;
  if (!urgent) return;
  chime();
  if (key !== "paused" && getComputedStyle(dock).visibility === "hidden") toast(heading, { extras: [action(words.toTable, closeDrawer, "primary")] });
}
