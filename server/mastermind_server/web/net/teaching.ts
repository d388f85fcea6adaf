// Fetches the page's second script, which holds puzzles, hints, reviews and the debrief, on first use.

import { state, update } from "../state";
import type * as Exports from "../teaching";

export type Teaching = typeof Exports;

declare global {
  var mastermindTeaching: Teaching | undefined;
}

/** Returns nothing until the script has run. Its screens and sheets cannot be open before that. */
export const teaching = () => window.mastermindTeaching;

/** The page's policy knows the script by its hash, so one from another release is refused. */
async function load() {
  const response = await fetch("teaching.js");
  const script = document.createElement("script");
  script.text = await response.text();
  if (response.ok && !teaching()) document.head.append(script);
}

/** Resolves whether or not it could be fetched. */
export async function loadTeaching() {
  if (!teaching()) await load().catch(() => {});
}

export async function withTeaching(action: (teaching: Teaching) => void) {
  const screenName = state.screen.name;
  if (!teaching()) await loadTeaching();
  const loaded = teaching();
  if (state.screen.name !== screenName) return;
  if (loaded) action(loaded);
  else
    update({ sheet: null, trouble: "The coach is out of reach. Try again in a moment, or reload the page." });
}
