// Whom the next line is said as, with what face, and to whom.
import { memory } from "../../web/static/js/keep.js";
import { caughtUp } from "../../web/static/js/live.js";
import { on } from "../../web/static/js/notices.js";
import { ask } from "./dialogs.js";
import { all, control, form, line, naming, part } from "./elements.js";

const expressions = all(part("expressions"), "[data-expression]");
const wide = matchMedia("(min-width: 760px)");
/** @type {string} */
let chosen = memory.get("speaker") ?? "";
/** @type {Record<string, string>} each speaker's last */
const moods = memory.get("expressions") ?? {};
let drawnOrder = "";

function present() {
  const picks = all(part("speakers"), "[data-speaker]");
  // An aside is said as oneself, who comes last.
  if (control("channel").value === "aside") return picks.at(-1);
  return picks.find((pick) => pick.dataset.key === chosen) ?? picks[0];
}

/** @param {HTMLElement} speaker */
function drawFaces(speaker) {
  const faces = speaker.dataset.faces?.trim().split(" ") ?? [];
  const mood = moods[speaker.dataset.key ?? ""] ?? "calm";
  const face = /** @type {HTMLElement} */ (speaker.firstElementChild?.cloneNode(true));
  part("expressions").hidden = new Set(faces).size < 2;
  expressions.forEach((button, place) => {
    button.ariaPressed = String(button.dataset.expression === mood);
    if (!faces[place]) return;
    button.firstElementChild?.setAttribute("src", faces[place]);
    if (button.dataset.expression === mood) face.setAttribute("src", faces[place]);
  });
  part("chat-face").replaceChildren(face);
  control("expression").value = mood;
}

/** @param {HTMLElement} speaker */
function drawWords(speaker) {
  const name = speaker.title;
  const listener = form.querySelector("select")?.selectedOptions[0];
  const whisper = listener?.value ? listener.text : "";
  const narrates = speaker.dataset.speaker === "narration";
  const as = narrates ? name : naming(form.dataset.as, name) + (speaker.dataset.note ?? "");
  part("chat-as").textContent = whisper ? `${as} › ${whisper}` : as;
  const invitation = control("channel").value === "aside" ? form.dataset.aside : narrates && form.dataset.narrate;
  // A wide screen names the speaker over the field already.
  line.placeholder = wide.matches ? (form.dataset.orRoll ?? "") : invitation || naming(form.dataset.speakAs, name);
  form.classList.toggle("whispering", Boolean(whisper));
  form.classList.remove(...[...form.classList].filter((one) => one.startsWith("who-")));
  form.classList.add(...[...speaker.classList].filter((one) => one.startsWith("who-")));
}

function drawSpeakers() {
  const speaker = present();
  if (!speaker) return;
  for (const pick of all(part("speakers"), "[data-speaker]")) pick.ariaPressed = String(pick === speaker);
  control("speaker").value = speaker.dataset.key ?? "";
  drawFaces(speaker);
  drawWords(speaker);
}

/** After the server has drawn. A new scene or a fight puts other speakers first, so the row starts over. */
export function followSpeakers() {
  const order = all(part("speakers"), "[data-speaker]").map((pick) => pick.dataset.key);
  drawSpeakers();
  if (String(order) === drawnOrder) return;
  drawnOrder = String(order);
  part("speakers").firstElementChild?.scrollTo(0, 0);
  showChosen();
}

function showChosen() {
  present()?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** The preview and the typing mark follow whatever changes beside the field. */
function changed() {
  drawSpeakers();
  if (line.value) form.dispatchEvent(new Event("input"));
}

/** @param {"story" | "aside"} channel */
export function speakIn(channel) {
  control("channel").value = channel;
  changed();
}

/** @param {string} speaker */
function choose(speaker) {
  chosen = speaker;
  memory.set("speaker", chosen);
  changed();
  showChosen();
}

on("click", "#speakers [data-speaker]", (/** @type {HTMLElement} */ pick) => choose(pick.dataset.key ?? ""));
on("click", "#expressions [data-expression]", (/** @type {HTMLElement} */ button) => {
  moods[control("speaker").value] = button.dataset.expression ?? "calm";
  memory.set("expressions", moods);
  changed();
});
wide.addEventListener("change", drawSpeakers);
on("input", "#speakers select", drawSpeakers);
// A listener who has left is let go as the line is refused.
form.addEventListener("submit", () => queueMicrotask(drawSpeakers));

on("click", "#add-speaker", async () => {
  const id = await ask("new-person", "", (name) => ({ type: "add_cast", name }));
  if (!id) return;
  line.focus();
  await caughtUp();
  choose(id);
});
