// Draws whose turn at the device it is, and the way to be someone else.

import { typeName } from "../flows/names";
import { askWho } from "../flows/people";
import { shownName } from "../model/people";
import { isolated } from "../model/words";
import type { State } from "../state";
import { savedPeople } from "../storage/people";
import { button, iconButton, textField } from "./controls";
import { type Attributes, h } from "./dom";

/** Returns the names in the tables of this week and the last, so that a slip does not split someone's week. */
function namesOnOffer({ screen }: State) {
  const { week, last_week } = (screen.name === "challenge" && screen.standings) || {};
  const lines = [...(week?.lines ?? []), ...(last_week?.lines ?? [])];
  return [...new Set(lines.map(({ name }) => name))];
}

export function nameInput(state: State, label: string, change: (name: string) => void, field: Attributes) {
  const list = `${field.name}-offers`;
  return h(
    "div",
    {},
    textField(label, change, { list, autocomplete: "off", ...field }),
    h("datalist", { id: list }, ...namesOnOffer(state).map((value) => h("option", { value }))),
  );
}

export const whoButton = () => iconButton("people", "Who is playing?", { id: "who", onclick: askWho });

export const notMeButton = (name: string) =>
  button({ id: "who", class: "quiet", onclick: askWho }, `Not ${isolated(name)}?`);

const takenText = (taken: string, own: string) =>
  `${isolated(taken)} already plays on this device. Until you type another name, you are ${isolated(shownName(own))}.`;

/** Asks for a name once. After that it is shown, so that the next person cannot type over it by mistake. */
export function whoIsPlaying(state: State, placeholder = "Player") {
  const { name, naming, renaming, hasPlayed } = state;
  if (!naming)
    return h(
      "div",
      { class: "playing" },
      h(
        "p",
        {},
        h("span", { class: "soft" }, "Playing as "),
        h("b", { id: "player", translate: "no" }, name),
      ),
      button({ id: "who", onclick: askWho }, "Not you?"),
    );
  const refusal = renaming?.takenBy && takenText(renaming.takenBy, name);
  // No text fits this pattern, so the form around the field cannot be sent.
  const refused = refusal ? { value: renaming.typed, pattern: "(?!)", title: refusal } : {};
  return h(
    "div",
    {},
    h(
      "div",
      { class: "playing" },
      nameInput(state, "Your name", typeName, { name: "name", value: name, placeholder, ...refused }),
      (hasPlayed || savedPeople().length > 1) && whoButton(),
    ),
    refusal && h("p", { id: "name-taken", class: "bad", role: "alert" }, refusal),
  );
}

/** Puts the name on a button that begins something. */
export const verbAs = ({ name, naming }: State, verb: string) =>
  naming ? verb : `${verb} as ${isolated(name)}`;
