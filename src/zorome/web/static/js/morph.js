// Redrawing in place, so that focus, a half-typed word, an open fold and the scroll position all stay.
import { isDrawnAlike } from "./drawn.js";
import { edited, isTick, restoreKept } from "./keep.js";
import { restoreWidgets } from "./widgets.js";

export function parse(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}

/** What makes a node the same one as before. A field never takes the place of another field. */
function identity(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const key = node.getAttribute("data-key") ?? node.getAttribute("data-tabs");
  if (key !== null) return `${node.nodeName} ${key}`;
  const control = node.matches("label, .stepper, form") ? node.querySelector("[name]") : node;
  const name = control?.getAttribute("name");
  if (!name) return `${node.nodeName} ${node.classList[0] ?? ""}`;
  return `${node.nodeName} ${name} ${isTick(control) && node.nodeName !== "FORM" ? control.value : ""}`;
}

function morphAttributes(old, fresh, spared) {
  for (const { name } of [...old.attributes]) if (!spared.includes(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (!spared.includes(name) && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

function morphControl(old, fresh) {
  const typing = old === document.activeElement && old.matches("textarea, [type=text]:not([readonly])");
  // What was sent from a form stays in it until the server draws something else there. A live form shows what is saved.
  const mine = edited.has(old) || (old.closest("[data-live]") ? typing : isDrawnAlike(old, fresh));
  const { value, checked } = mine ? old : fresh;
  // Once set from here, a tick is not moved by its attribute.
  if (isTick(old)) old.checked = checked;
  morphAttributes(old, fresh, mine && typing ? ["value"] : []);
  if (!(mine && typing)) morphChildren(old, fresh);
  if (!isTick(old) && old.type !== "file" && old.value !== value) old.value = value;
}

function morphNode(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  } else if (old.matches("input, select, textarea")) {
    morphControl(old, fresh);
  } else {
    morphAttributes(old, fresh, ["open", "aria-busy"]);
    // What is in a `data-own` element was put there by a script.
    if (!fresh.hasAttribute("data-own")) morphChildren(old, fresh);
  }
}

function morphChildren(parent, fresh) {
  const waiting = new Map();
  for (const node of parent.childNodes) {
    const id = identity(node);
    if (!waiting.has(id)) waiting.set(id, []);
    waiting.get(id).push(node);
  }
  const wanted = [...fresh.childNodes].map((node) => {
    const old = waiting.get(identity(node))?.shift();
    if (old) morphNode(old, node);
    return old ?? node;
  });
  for (const unused of waiting.values()) for (const node of unused) node.remove();
  // Moving a node takes its focus away, so the others move around the one that has it.
  let next = null;
  for (const node of wanted.reverse()) {
    const placed = node.parentNode === parent && (node.nextSibling === next || node.contains(document.activeElement));
    if (!placed) parent.insertBefore(node, next);
    next = node;
  }
}

export function morph(region, html) {
  const fresh = parse(html);
  restoreWidgets(fresh);
  morphChildren(region, fresh);
  restoreWidgets(region);
  restoreKept(region);
}
