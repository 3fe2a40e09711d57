// A list that keeps its newest line in sight, until its reader scrolls back.

const NEAR = 80;

/** @param {HTMLElement} box */
export function follower(box) {
  const size = () => `${box.clientHeight} ${box.scrollHeight}`;
  let settled = size();
  const list = {
    following: true,
    toEnd() {
      if (list.following) box.scrollTop = box.scrollHeight;
      settled = size();
    },
  };
  // A box also scrolls when it is resized, as by a phone's keyboard, and that is not the reader's doing.
  box.addEventListener("scroll", () => {
    if (size() === settled && box.clientHeight)
      list.following = box.scrollHeight - box.scrollTop - box.clientHeight < NEAR;
  });
  const observer = new ResizeObserver(list.toEnd);
  for (const one of [box, ...box.children]) observer.observe(one);
  return list;
}
