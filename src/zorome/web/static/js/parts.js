// The server sends only the parts of a panel that have changed, and here the panel is put together again.

/** @typedef {Record<string, string>} Html */
/** @typedef {{panels?: Html, parts?: Record<string, Html>}} Change */

const PLACE = /<!--([^>]*)-->/g;
/** @type {Map<string, {outline: string, parts: Html}>} */
const shown = new Map();

/**
 * The whole HTML of each region that a message changes.
 * @param {Change} change
 * @returns {Html}
 */
export function assemble({ panels = {}, parts = {} }) {
  return Object.fromEntries(
    Object.keys({ ...panels, ...parts }).map((region) => {
      const before = shown.get(region);
      const known = { ...before?.parts, ...parts[region] };
      const now = { outline: panels[region] ?? before?.outline ?? "", parts: /** @type {Html} */ ({}) };
      /** @type {(html: string) => string} */
      const fill = (html) =>
        html.replace(PLACE, (_, name) => {
          now.parts[name] = known[name];
          return fill(known[name]);
        });
      shown.set(region, now);
      return [region, fill(now.outline)];
    }),
  );
}
