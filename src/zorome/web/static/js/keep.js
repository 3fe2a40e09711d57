// What someone has typed is theirs until it is sent: it outlives a redraw and, in a [data-keep] form, a reload.
import { on } from "./notices.js";

export const edited = new WeakSet();
export const isTick = (control) => control.type === "checkbox" || control.type === "radio";

/** This tab's memory of this page. */
export const memory = {
  get: (key) => JSON.parse(sessionStorage.getItem(`${location.pathname} ${key}`)),
  set: (key, value) => sessionStorage.setItem(`${location.pathname} ${key}`, JSON.stringify(value)),
};

// A live form is saved as it goes, so it is kept only for the moment between a keystroke and its sending.
const keyOf = (form) => form.dataset.keep ?? (form.matches("[data-live]") ? location.hash + form.dataset.send : null);
const nameOf = (control) => (isTick(control) ? `${control.name}=${control.value}` : control.name);

export const keptOf = (form) => (keyOf(form) && memory.get(`form ${keyOf(form)}`)) ?? {};

export function keep(form) {
  if (!keyOf(form)) return;
  // A field that is not drawn yet keeps what it had, and so does a choice that is no longer offered.
  const values = keptOf(form);
  for (const control of [...form.elements].filter(({ name, selectedIndex }) => name && selectedIndex !== -1)) {
    if (edited.has(control)) values[nameOf(control)] = isTick(control) ? control.checked : control.value;
    else delete values[nameOf(control)];
  }
  memory.set(`form ${keyOf(form)}`, values);
}

export function release(form) {
  for (const control of form.elements) edited.delete(control);
  if (keyOf(form)) memory.set(`form ${keyOf(form)}`, {});
}

export function restoreKept(root) {
  for (const form of [root.closest?.("form"), ...root.querySelectorAll("form")].filter(Boolean)) {
    const values = keptOf(form);
    const kept = [...form.elements].filter((control) => !edited.has(control) && Object.hasOwn(values, nameOf(control)));
    for (const control of kept) {
      control[isTick(control) ? "checked" : "value"] = values[nameOf(control)];
      edited.add(control);
    }
    kept[0]?.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

on("input", "input, select, textarea", (control) => {
  edited.add(control);
  if (!control.form) return;
  for (const other of control.form.elements) if (other.type === "radio" && other.name === control.name) edited.add(other);
  keep(control.form);
});
