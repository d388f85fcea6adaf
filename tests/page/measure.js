// What is wrong with the game screen's boxes, once it has been drawn for the window's size.
async (needed) => {
  await new Promise((drawn) => new ResizeObserver(drawn).observe(document.body)); // after the page's own
  const all = (selector) => [...document.querySelectorAll(selector)];
  const box = (node) => node.getBoundingClientRect();
  const name = (node) => node.id || node.className || node.tagName;
  const within = (a, b) => a.left >= b.left - 1 && a.right <= b.right + 1 && a.top >= b.top - 1 && a.bottom <= b.bottom + 1;
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const faults = needed.filter((selector) => !all(selector).length).map((selector) => `no ${selector}`);

  for (const node of needed.flatMap(all)) {
    if (!within(box(node), new DOMRect(0, 0, innerWidth, innerHeight))) faults.push(`${name(node)} is off the screen`);
    for (let parent = node.parentElement; parent; parent = parent.parentElement) {
      const clips = getComputedStyle(parent).overflow !== "visible";
      if (clips && !within(box(node), box(parent))) faults.push(`${name(node)} is cut by ${name(parent)}`);
    }
  }
  const parts = all("#board, #rival, #game :is(h1, h2, .clock, .player, p:not(:empty, .unseen), #figures), :is(.bar, #controls) button");
  for (const [index, a] of parts.entries()) {
    for (const b of parts.slice(index + 1)) if (overlap(box(a), box(b))) faults.push(`${name(a)} is over ${name(b)}`);
  }
  for (const node of all("#rows, .actions button")) {
    if (node.scrollWidth > node.clientWidth + 1) faults.push(`${name(node)} is too narrow`);
  }
  for (const node of all("#tray button, .bar button, .actions button")) {
    if (Math.min(box(node).width, box(node).height) < 40) faults.push(`${name(node)} is under 40 px`);
  }
  if (all("#rows .peg").some((peg) => box(peg).width < 16)) faults.push("a peg on the board is under 16 px");
  return [...new Set(faults)];
};
