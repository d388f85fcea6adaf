// Asks who is playing: one of this device's people, or someone new.

import { addPerson, choosePerson, takeBackPerson } from "../flows/handover";
import { shownName } from "../model/people";
import { isolated } from "../model/words";
import { button } from "../parts/controls";
import { h } from "../parts/dom";
import { sheetHead } from "../parts/frame";
import { nameInput } from "../parts/people";
import { type PeopleSheet, type State, update } from "../state";
import { currentPerson } from "../storage/browser";
import { canBeForgotten, type Person, savedPeople } from "../storage/people";

function personButton({ id, name }: Person) {
  const attributes = { translate: "no", "aria-pressed": id === currentPerson() };
  return button({ ...attributes, onclick: () => choosePerson(id) }, shownName(name));
}

export function peopleSheet(state: State, { typed }: PeopleSheet) {
  const onsubmit = (event: Event) => {
    event.preventDefault();
    addPerson(typed);
  };
  const type = (typed: string) => update({ sheet: { name: "people", typed } });
  const showsName = ["home", "opening", "challenge"].includes(state.screen.name) && !state.naming;
  return [
    sheetHead("Who is playing?"),
    h("div", { id: "people", class: "answers" }, ...savedPeople().map(personButton)),
    h(
      "form",
      { class: "stack", onsubmit },
      nameInput(state, "Someone new", type, { name: "newcomer", value: typed, required: true }),
      h("button", {}, "Add them"),
    ),
    h("p", { class: "soft centred" }, "Each person has their own tries, games and puzzles."),
    showsName &&
      button({ class: "quiet", onclick: () => update({ sheet: null, naming: true }) }, "Change my name"),
    showsName &&
      state.seats.some(({ challenge }) => challenge) &&
      h(
        "small",
        { class: "centred" },
        "Your tries so far keep their name. Whoever runs the server can mend it.",
      ),
    canBeForgotten() &&
      button({ class: "quiet", onclick: takeBackPerson }, `Forget ${isolated(shownName(state.name))}`),
  ];
}
