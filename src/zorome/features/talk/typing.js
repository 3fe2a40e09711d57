// Who else is typing. The server decides, from the preview that it is asked for, whether they may know of us.
import { tell } from "../../web/static/js/live.js";
import { control, form, naming, part } from "./elements.js";

const IDLE = 6000;
const FORGOTTEN = 60000; // their connection or ours may be lost before they stop
/** @type {Map<string, {name: string, channel: string, timer: number}>} by seat */
const typists = new Map();
let idle = 0;

function draw() {
  const mark = part("typing");
  const names = [...typists.values()].filter((one) => one.channel === control("channel").value).map((one) => one.name);
  mark.textContent = names.length
    ? naming(mark.dataset[names.length > 1 ? "many" : "one"], names.join(mark.dataset.comma))
    : "";
}

/** @param {{seat: string, name: string, channel: string | null}} typist */
export function drawTyping({ seat, name, channel }) {
  clearTimeout(typists.get(seat)?.timer);
  const forget = () => drawTyping({ seat, name, channel: null });
  if (channel) typists.set(seat, { name, channel, timer: setTimeout(forget, FORGOTTEN) });
  else typists.delete(seat);
  draw();
}

new MutationObserver(draw).observe(document.body, { attributeFilter: ["data-channel"] });
form.addEventListener("input", () => {
  clearTimeout(idle);
  idle = setTimeout(() => tell({ preview: "" }), IDLE);
});
