// Fetches the page's second script, which holds puzzles, hints, reviews and the debrief, on first use.

import { state, update } from "../state";
import type * as Exports from "../teaching";

export type Teaching = typeof Exports;

declare global {
  var mastermindTeaching: Teaching | undefined;
}

/** Returns nothing until the script has run. Its screens and sheets cannot be open before that. */
export const teaching = () => window.mastermindTeaching;

async function fetched(tag: "style" | "script", path: string) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} is not there`);
  const element = document.createElement(tag);
  element.textContent = await response.text();
  return element;
}

/** The page's policy knows both by their hashes, so those of another release are refused. */
async function load() {
  const elements = await Promise.all([fetched("style", "teaching.css"), fetched("script", "teaching.js")]);
  if (!teaching()) document.head.append(...elements);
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
