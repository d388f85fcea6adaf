// Saves all that this browser keeps as a file, and adds such a file to it.

import { fileText, type Kept, LARGEST_FILE, merged, peopleIn } from "../model/file";
import { ownerOf } from "../model/people";
import { count } from "../model/words";
import { state, update } from "../state";
import { asPerson, keyOf, ownKeys, recall, rememberTogether } from "../storage/browser";
import { nextId, ofEveryone, savedPeople } from "../storage/people";
import type { Seat } from "../storage/seats";
import { loadPerson } from "./people";

const ownValues = (): Kept => ({
  name: "",
  ...Object.fromEntries(ownKeys().map((key) => [key, recall(key)])),
});

export function saveFile() {
  const text = fileText(ofEveryone(() => [ownValues()]));
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = "mastermind-games.json";
  link.click();
}

/** Returns the values that the file adds or changes, by their full keys. */
function changesFrom(filed: Kept[]) {
  const people = savedPeople();
  const changes = new Map<string, unknown>();
  for (const kept of filed) {
    const name = `${kept.name}`;
    const known = ownerOf(name, people);
    const owner = known ?? { id: nextId(people), name };
    if (!known) people.push(owner);
    owner.name = name;
    for (const [key, value] of Object.entries(kept)) {
      const here = asPerson(owner.id, () => recall(key));
      const next = merged(key, here, value);
      if (JSON.stringify(next) !== JSON.stringify(here)) changes.set(keyOf(owner.id, key), next);
    }
  }
  return changes;
}

function addedText(changes: Map<string, unknown>) {
  const keys = [...changes.keys()];
  if (keys.length === 0) return "Everything in that file is already here.";
  const finished = keys.filter((key) => /(^|\/)game:/.test(key)).length;
  const unfinished = [...changes].filter(
    ([key, value]) => /(^|\/)seat:/.test(key) && !(value as Seat).out,
  ).length;
  const games = [
    finished > 0 && count(finished, "finished game"),
    unfinished > 0 && `${count(unfinished, "game")} to resume`,
  ].filter(Boolean);
  if (games.length === 0) return "Added all that was new in that file.";
  return `Added ${games.join(", ")}, and all else that was new.`;
}

const refuse = (why: string) =>
  update({ sheet: { name: "file", said: `${why} Nothing has changed.`, failed: true } });

export async function openFile(file: File) {
  if (file.size > LARGEST_FILE) return refuse("That file is too large: the most is 20 MB.");
  const filed = peopleIn(await file.text().catch(() => ""));
  if (typeof filed === "string") return refuse(filed);
  const changes = changesFrom(filed);
  if (!rememberTogether(changes)) return refuse("This browser has no room for that file.");
  loadPerson();
  update({ sheet: { name: "file", said: addedText(changes) }, naming: !state.name.trim() });
}
