// What is wrong with a projector's boxes, once it has been drawn for the window's size.
async () => {
  await new Promise((drawn) => new ResizeObserver(drawn).observe(document.body)); // after the page's own
  const all = (selector) => [...document.querySelectorAll(selector)].map((node) => [node, node.getBoundingClientRect()]);
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const faults = all(".screen, .stage, .panel, .floor, .footer, .racers li, #games li")
    .filter(([node]) => node.scrollHeight > node.clientHeight + 1 || node.scrollWidth > node.clientWidth + 1)
    .map(([node]) => `${node.className || node.tagName} overflows`);

  const parts = all(".stage :is(li, h2, h3, .qr, #link, .tally, #answer, .caption, .footer > *)");
  for (const [index, [one, a]] of parts.entries()) {
    if (a.top < 0 || a.left < 0 || a.bottom > innerHeight || a.right > innerWidth) faults.push(`${one.textContent} is off`);
    for (const [other, b] of parts.slice(index + 1)) {
      if (overlap(a, b)) faults.push(`${one.textContent} is over ${other.textContent}`);
    }
  }
  for (const [name] of all(".name")) {
    if (parseFloat(getComputedStyle(name).fontSize) < innerHeight / 60) faults.push("a name is too small");
  }
  return [...new Set(faults)];
};
