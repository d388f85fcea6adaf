// Draws the Rules sheet, for a match or for a race: presets, steppers and a switch.

import { chooseTerms, chosenTerms } from "../flows/host";
import { chooseRoom, chooseRules } from "../flows/preferences";
import type { Race, Rules } from "../model/protocol";
import { plannedTerms } from "../model/race";
import {
  type Choices,
  changed,
  chosenPreset,
  type Dial,
  fromPreset,
  fromRace,
  rulesOf,
  stops,
} from "../model/rules";
import { duration, presetName } from "../model/words";
import { button, stepper, textField, toggle } from "../parts/controls";
import { h } from "../parts/dom";
import { sheetHead } from "../parts/frame";
import { pegs } from "../parts/pegs";
import { closeSheet, type State, setup } from "../state";

interface Form {
  choices: Choices;
  choose: (choices: Choices) => void;
  purpose: "match" | "race" | "challenge";
}

function presetButton({ choices, choose }: Form, preset: Rules) {
  const chosen = chosenPreset(choices, setup.presets) === preset.preset;
  const onclick = () => choose(fromPreset(preset, choices.games, choices.clock));
  return button({ class: "chip", "aria-pressed": chosen, onclick }, presetName(preset.preset));
}

function dialFor(
  { choices, purpose, choose }: Form,
  dial: Dial,
  label: string,
  text?: (value: number) => string,
) {
  const change = (value: number) => choose(changed(choices, { [dial]: value }));
  const isRounds = dial === "games" && purpose === "race";
  const values = isRounds ? setup.ranges.rounds : stops(choices, setup, dial);
  return stepper(label, choices[dial], values, change, text);
}

const clockText = (seconds: number) => (seconds ? duration(seconds) : "off");

/** A challenge is one game with no clock, so it has neither dial. */
function lengthDials(form: Form) {
  if (form.purpose === "challenge") return [];
  const isRace = form.purpose === "race";
  return [
    dialFor(form, "games", isRace ? "Rounds" : "Games"),
    dialFor(form, "clock", isRace ? "Round clock" : "Move clock", clockText),
  ];
}

function settings(form: Form) {
  const { choices, choose } = form;
  const { symbols } = rulesOf(choices, setup.presets);
  const { repeats, colours } = choices;
  const toggleRepeats = () => choose(changed(choices, { repeats: !repeats }));
  const hasFewestColours = !repeats && colours === choices.pegs;
  return [
    sheetHead("Rules"),
    h(
      "div",
      { class: "chips", role: "group", "aria-label": "Presets" },
      ...setup.presets.map((preset) => presetButton(form, preset)),
    ),
    h("div", { class: "wood sample", "--count": symbols.length }, pegs(symbols, symbols)),
    h(
      "div",
      { class: "settings" },
      ...lengthDials(form),
      dialFor(form, "pegs", "Pegs"),
      dialFor(form, "colours", "Colours"),
      dialFor(form, "turns", "Guesses"),
      toggle("Colours may repeat", { checked: repeats, onchange: toggleRepeats }),
    ),
    h(
      "p",
      { id: "why-colours", class: "soft", role: "status" },
      hasFewestColours && `With no repeats, ${colours} pegs need at least ${colours} colours.`,
    ),
  ];
}

const done = () => button({ class: "primary", onclick: closeSheet }, "Done");

export function rulesSheet({ choices, room, screen }: State) {
  const roomField = { name: "room", value: room, autocapitalize: "off", placeholder: "none" };
  return [
    ...settings({ choices, choose: chooseRules, purpose: screen.name === "opening" ? "challenge" : "match" }),
    textField("Private room", chooseRoom, roomField),
    h("p", { class: "soft" }, "Joining, racing or watching there needs its word."),
    done(),
  ];
}

export function termsSheet(state: State, race: Race) {
  const choices = chosenTerms(state) ?? fromRace(plannedTerms(race));
  return [
    ...settings({ choices, choose: chooseTerms, purpose: "race" }),
    h("p", { class: "soft" }, "The players get these when the race starts."),
    done(),
  ];
}
