// A form's fields as a command's data. Names nest: a.b, foes[0].count, and who[] for a list. * has several keys.
import { isChanged } from "./drawn.js";
import { isTick } from "./keep.js";

function valueOf(control) {
  const source = control.selectedOptions?.[0] ?? control;
  if (control.type === "checkbox" && !control.hasAttribute("value")) return control.checked;
  if (isTick(control) && !control.checked) return undefined;
  if (control.type === "number") return control.value === "" ? undefined : Number(control.value);
  return (source.dataset.type ?? control.dataset.type) === "json" ? JSON.parse(control.value) : control.value;
}

function put(data, name, value) {
  if (name === "*") return void Object.assign(data, value);
  const steps = [...name.matchAll(/\[(\d+)\]|[^.[\]]+/g)].map(([key, index]) => (index ? Number(index) : key));
  const last = steps.pop();
  const holder = steps.reduce((at, step, n) => (at[step] ??= typeof (steps[n + 1] ?? last) === "number" ? [] : {}), data);
  holder[last] = value;
}

/** A refusal names a field by its key, counting from one. The reader knows it by its label. */
export function labelled(reason, form) {
  return reason.replace(/^[\w.[\]]+(?=: |：)/gm, (place) => {
    const path = place.replace(/\[(\d+)\]/g, (_, n) => `[${n - 1}]`);
    const control = [...form.elements].find(({ name }) => name && `.${path}`.endsWith(`.${name}`));
    return control?.ariaLabel ?? control?.labels[0]?.querySelector(".label")?.textContent ?? place;
  });
}

export function fill(command, form, submitter) {
  const data = form.dataset.into ? (command[form.dataset.into] ??= {}) : command;
  const lists = new Map();
  const fields = [...form.elements].filter((control) => control.matches("input:not([type=file]), select, textarea"));
  // A form that edits something sends only what was changed, so that the rest is left exactly as it was.
  const changed = new Set(fields.filter(isChanged).map(({ name }) => name));
  const controls = fields.filter(({ name }) => changed.has(name) || !form.matches("[data-changes-only]"));
  for (const control of [...controls, submitter].filter((control) => control?.name)) {
    const value = valueOf(control);
    if (control.name.endsWith("[]")) {
      if (!lists.has(control.name)) lists.set(control.name, []);
      if (value !== undefined && value !== "") lists.get(control.name).push(value);
    } else if (value !== undefined) {
      put(data, control.name, value);
    }
  }
  for (const [name, list] of lists) put(data, name, list);
  return command;
}
