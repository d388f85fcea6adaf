// Draws the ways from one daily code to another: the days around it, and the other rooms' codes.

import { ownRooms, visit } from "../flows/challenge";
import { dayAfter } from "../model/challenge";
import { sameWord } from "../model/invitation";
import type { Standings } from "../model/protocol";
import { isolated } from "../model/words";
import { button } from "./controls";
import { h } from "./dom";

/** @param room whose code this is */
export function otherCodes({ date, open }: Standings, room: string | undefined) {
  if (!date) return null;
  const day = (label: string, date?: string) =>
    button({ class: "chip", onclick: () => visit({ daily: true, room, date }) }, label);
  const roomChip = (word: string | undefined) =>
    button(
      {
        class: "chip",
        "aria-pressed": sameWord(word, room),
        onclick: () => visit({ daily: true, room: word, date: open ? undefined : date }),
      },
      word ? `Room ${isolated(word)}` : "Everyone’s code",
    );
  const rooms = ownRooms(room);
  return h(
    "nav",
    { id: "days", class: "stack", "aria-label": "Other codes" },
    rooms.length > 0 && h("div", { class: "chips" }, ...[undefined, ...rooms].map(roomChip)),
    h(
      "div",
      { class: "chips" },
      day(open ? "Yesterday" : "The day before", dayAfter(date, -1)),
      !open && day("The day after", dayAfter(date, 1)),
      !open && day("Today’s code"),
    ),
  );
}
