// Writes and reads the file that holds all that a browser keeps, and merges its values with those in storage.

import type { PuzzleProgress } from "../storage/puzzles";

/** One person's values, by their keys in storage. */
export type Kept = Record<string, unknown>;

const KIND = "mastermind games";
const VERSION = 1;

export const LARGEST_FILE = 20_000_000; // bytes, which is more than a browser stores

/** Returns a sum that changes when the text does. A page on plain http has no crypto.subtle. */
function checksum(text: string) {
  let sum = 0;
  for (const char of text) sum = (sum * 31 + (char.codePointAt(0) ?? 0)) % 4_294_967_291;
  return sum;
}

export function fileText(people: Kept[]) {
  return JSON.stringify({ kind: KIND, version: VERSION, check: checksum(JSON.stringify(people)), people });
}

function parsed(text: string) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const isKept = (kept: Kept | null) =>
  typeof kept?.name === "string" && Object.keys(kept).every((key) => !key.startsWith("@"));

/** Returns the people in a file, or what is wrong with it. */
export function peopleIn(text: string): Kept[] | string {
  if (!text.includes(JSON.stringify(KIND))) return "That is not a file of Mastermind games.";
  const file = parsed(text);
  if (file?.version > VERSION) return "That file is from a newer Mastermind. Open it on a newer server.";
  const isWhole =
    Array.isArray(file?.people) &&
    file.people.every(isKept) &&
    file.check === checksum(JSON.stringify(file.people));
  return isWhole ? file.people : "That file is damaged. Save it again from the browser that made it.";
}

function mergedPuzzles(here: PuzzleProgress, filed: PuzzleProgress): PuzzleProgress {
  const solved = { ...here.solved };
  for (const [kind, count] of Object.entries(filed.solved)) solved[kind] = Math.max(count, solved[kind] ?? 0);
  const onlyFiled = filed.begun.filter(({ query }) => !here.begun.some((work) => work.query === query));
  return {
    ...filed,
    ...here,
    rung: Math.max(here.rung, filed.rung),
    solved,
    begun: [...onlyFiled, ...here.begun],
    dealt: { ...filed.dealt, ...here.dealt },
  };
}

const lastSeen = (value: unknown) => (value as { seen?: number } | null)?.seen ?? 0;

/** What is here stays, unless the file has seen it more lately. */
export function merged(key: string, here: unknown, filed: unknown) {
  if (here === null || here === "") return filed;
  if (key === "puzzles") return mergedPuzzles(here as PuzzleProgress, filed as PuzzleProgress);
  return lastSeen(filed) > lastSeen(here) ? filed : here;
}
