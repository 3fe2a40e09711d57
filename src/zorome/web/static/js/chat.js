// The chat line: what it would roll, and what was typed before.
import { send } from "./commands.js";
import { fill } from "./fields.js";
import { keep, keptOf, memory, release } from "./keep.js";
import { tell } from "./live.js";
import { followLog } from "./log.js";
import { byId, dismiss, toast, words } from "./notices.js";

const REMEMBERED = 50;
const form = byId("chat");
const line = form.elements.words;
let typed = memory.get("typed") ?? [];
let back = 0;
let timer;

function setLine(text) {
  line.value = text;
  line.dispatchEvent(new Event("input", { bubbles: true }));
}

export function drawPreview(preview) {
  if (preview.line !== line.value) return;
  byId("preview").textContent = preview.words;
  byId("preview").classList.toggle("warns", preview.warns);
}

form.addEventListener("input", () => {
  clearTimeout(timer);
  if (!line.value) byId("preview").textContent = "";
  const { words: preview, ...manner } = fill({}, form);
  timer = setTimeout(() => tell({ preview, manner }), preview ? 200 : 0);
});

line.addEventListener("keydown", (event) => {
  const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  const untouched = line.value === (back ? typed.at(-back) : "") || !line.value;
  if (!step || event.isComposing || !untouched) return;
  event.preventDefault();
  back = Math.max(0, Math.min(typed.length, back + step));
  setLine(back ? typed.at(-back) : "");
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const command = fill({ type: "say" }, form);
  if (!command.words.trim()) return;
  // A whisper must not go to everyone because its listener has left.
  if (keptOf(form)["to[]"] && !command.to?.length) {
    release(form);
    if (form.elements["to[]"]) form.elements["to[]"].value = "";
    return toast(words.noListener, { seconds: 0, bad: true });
  }
  typed = [...typed.filter((old) => old !== command.words), command.words].slice(-REMEMBERED);
  memory.set("typed", typed);
  back = 0;
  setLine("");
  dismiss();
  followLog();
  if (await send({ command })) {
    if (form.elements.blind) form.elements.blind.checked = false;
    keep(form);
  } else if (!line.value) {
    setLine(command.words);
  }
});
