// Draws a histogram.

import { classes, h } from "./dom";

export function bars(counts: { label: string; games: number }[]) {
  const most = Math.max(...counts.map(({ games }) => games));
  const each = counts.map(({ label, games }) =>
    h(
      "li",
      { "--share": games / most },
      h("span", {}, label),
      h("b", { class: classes(!games && "empty") }, `${games}`),
    ),
  );
  return h("ul", { class: "histogram" }, ...each);
}
