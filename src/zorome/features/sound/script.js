// This device's switch and volumes. All that makes a sound is in later/, and is fetched once the switch is on.
import { server } from "../../web/static/js/live.js";
import { parse } from "../../web/static/js/morph.js";
import { byId, on, toast } from "../../web/static/js/notices.js";

/** @type {AudioContext | undefined} */
let context;
/** @type {HTMLAudioElement[]} */
let decks = [];
/** @type {import("./later/player.js").Player | undefined} */
let player;

const isOn = () => !!localStorage.getItem("sound");
const isHeard = () => isOn() && context?.state === "running";
const told = () => byId("playing")?.querySelector("span")?.dataset ?? {};
/** @param {string} layer */
const volume = (layer) => Number(localStorage.getItem(`volume/${layer}`) ?? 90);

function draw() {
  const { label, off, turnOn } = told();
  const words = (isHeard() || document.body.dataset.role === "gm" ? label : turnOn) ?? "";
  document.body.toggleAttribute("data-sound", isHeard());
  for (const chip of label ? document.querySelectorAll(".sound-chip > span") : []) {
    chip.textContent = words;
    chip.parentElement?.setAttribute("aria-label", isHeard() ? words : `${words} · ${off}`);
  }
  for (const slider of document.querySelectorAll("input")) {
    if (slider.matches("[data-volume]")) slider.value = String(volume(slider.name));
  }
}

function cue() {
  const { ambience = "", music = "", seconds = 0 } = isOn() ? told() : {};
  player?.mix((layer) => volume(layer) / 100);
  player?.cue(ambience, music && `music/${music}`, Number(seconds));
  if (!isOn()) player?.rest();
  draw();
}

/** A browser lets sound begin only within a tap, so this does all that needs one before it waits for anything. */
async function wake() {
  if (!isOn()) return cue();
  if (!context) {
    context = new AudioContext({ latencyHint: "playback" });
    context.addEventListener("statechange", draw);
    decks = [new Audio(), new Audio()];
  }
  context.resume();
  for (const deck of decks) if (!deck.src) deck.load();
  player?.resume();
  const { Player } = await import("./later/player.js");
  player ??= new Player(context, decks, () => toast(told().unplayable));
  cue();
}

// The GM's chip always opens the controls, since the GM's own device may be meant to stay silent.
on("click", ".sound-chip", (/** @type {Element} */ _, /** @type {Event} */ event) => {
  if (isHeard() || document.body.dataset.role === "gm") return;
  event.preventDefault();
  localStorage.setItem("sound", "on");
  toast(told().turnedOn, { seconds: 4 });
});

on("input", "[data-volume]", (/** @type {HTMLInputElement} */ slider) => {
  localStorage.setItem(`volume/${slider.name}`, slider.value);
  cue();
});
on("change", "[data-volume][name=dice]", () => isHeard() && player?.roll(2));
on("change", "[data-remember=sound]", wake);
document.addEventListener("click", () => isOn() && wake());
document.addEventListener("visibilitychange", () => document.hidden || wake());
addEventListener("storage", wake);

server.addEventListener("message", (event) => {
  const { panels, append = "", asides } = /** @type {CustomEvent} */ (event).detail;
  if ("playing" in panels) wake();
  if (["scene", "bar", "drawer"].some((region) => region in panels)) draw();
  // The log holds only the dice that this seat is shown.
  if (isHeard()) player?.roll(parse(append + (asides?.append ?? "")).querySelectorAll(".die").length);
});
