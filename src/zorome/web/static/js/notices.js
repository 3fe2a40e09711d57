// Telling the reader something, and asking them.
export const byId = (id) => document.getElementById(id);
export const words = byId("words").dataset;

/** Handles an event wherever it reaches a matching element, now or after a redraw. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
let timer;

export function dismiss() {
  clearTimeout(timer);
  byId("toasts").replaceChildren();
}

export function action(label, act, className = "") {
  const button = make("button", { type: "button", className: `btn small ${className}`, textContent: label });
  button.addEventListener("click", () => {
    dismiss();
    act();
  });
  return button;
}

export function toast(text, { extras = [], seconds = 6, bad = false } = {}) {
  dismiss();
  const box = make("div", { className: bad ? "toast bad" : "toast" });
  box.append(make("p", { textContent: text }), ...extras, action(words.dismiss, () => {}, "quiet"));
  byId("toasts").append(box);
  if (seconds) timer = setTimeout(dismiss, seconds * 1000);
}

export function showRefusal(refusal, overrule) {
  const extras = [];
  if (refusal?.rules?.length) extras.push(action(words.why, () => (location.hash = `why/${refusal.rules}`)));
  if (refusal?.overrulable && overrule) extras.push(action(words.anyway, overrule, "primary"));
  toast(refusal?.reason ?? words.failed, { extras, seconds: 0, bad: true });
}

export function ask(question) {
  const dialog = byId("confirm");
  byId("question").textContent = question;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
