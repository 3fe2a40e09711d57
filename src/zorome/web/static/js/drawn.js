// What the server drew in a field, beside what has been typed or chosen there since.

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

/**
 * @param {Field} field
 * @returns {field is HTMLInputElement & {type: "checkbox" | "radio"}}
 */
const isTick = (field) => field.type === "checkbox" || field.type === "radio";

/** @param {Field} field */
function drawnValue(field) {
  if (field instanceof HTMLSelectElement) {
    return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value ?? "";
  }
  return isTick(field) ? String(field.defaultChecked) : field.defaultValue;
}

/** @param {Field} field */
export function isChanged(field) {
  return drawnValue(field) !== (isTick(field) ? String(field.checked) : field.value);
}

/**
 * Whether a field is drawn with the value that it was drawn with before, and still offers what is chosen in it.
 * @param {Field} old
 * @param {Field} fresh
 */
export function isDrawnAlike(old, fresh) {
  const offered = !(fresh instanceof HTMLSelectElement) || [...fresh.options].some(({ value }) => value === old.value);
  return offered && drawnValue(old) === drawnValue(fresh);
}
