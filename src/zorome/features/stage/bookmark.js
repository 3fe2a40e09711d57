// Which page a reader should be on after the stage has changed.

/**
 * @typedef {object} Book
 * @property {string[]} story the script's pages
 * @property {string} typed names the line that was said after them, if any
 * @property {number} news the first page of the latest step
 * @property {boolean} paced whether each reader goes at their own pace
 */

/**
 * @param {Book} now
 * @param {Book | undefined} before
 * @param {number} at the page that was open before
 * @param {boolean} finished whether the reader had read all that there was
 * @returns {number | undefined} nothing, to stay
 */
export function pageFor(now, before, at, finished) {
  const last = now.story.length - (now.typed ? 0 : 1);
  const goesOn = before?.story.every((page, n) => page === now.story[n]);
  const latest = now.typed && !now.paced ? last : Math.min(now.news, last);
  if (!before || !goesOn) return latest;
  if (now.paced && !finished && at < before.story.length) return undefined;
  if (now.story.length > before.story.length) return latest;
  return now.typed === before.typed ? undefined : last;
}
