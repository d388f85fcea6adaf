// Changes the current person's name, and never to that of someone else on this device.

import { sameWord } from "../model/invitation";
import { personNamed } from "../model/people";
import type { Attempt } from "../model/protocol";
import { isolated } from "../model/words";
import { state, update } from "../state";
import { currentPerson } from "../storage/browser";
import { savedPeople } from "../storage/people";
import { chooseName } from "./preferences";

function namesake(name: string) {
  const others = savedPeople().filter((person) => person.id !== currentPerson() && person.name.trim());
  return personNamed(name, others);
}

/** A name that is taken stays in the field, since it may be the start of a longer one. */
export function typeName(typed: string) {
  const from = state.renaming?.from ?? state.name;
  const takenBy = namesake(typed)?.name;
  update({ renaming: { from, typed, takenBy } });
  chooseName(takenBy ? from : typed);
}

/**
 * Whoever runs the server may have mended this person's name, and the next try must not undo that.
 * Returns the request as it should now be kept.
 * @param name that the server has for the try
 */
export function followName(request: Attempt, name: string): Attempt {
  if (sameWord(name, request.name)) return request;
  if (namesake(name)) {
    const clash = `The server now calls your try ${isolated(name)}’s, but that is someone else on this device.`;
    update({ trouble: `${clash} Your name here has not changed.` });
    return request;
  }
  if (sameWord(request.name, state.name)) {
    chooseName(name);
    update({ trouble: `Whoever runs this server has put your name right: you are now ${isolated(name)}.` });
  }
  return { ...request, name };
}
