// Draws the Rules sheet, for a match or for a race: presets, steppers and a switch.

import { plannedTerms } from "../model/race.js";
import { changed, chosenPreset, fromPreset, fromRace, rulesOf, stops } from "../model/rules.js";
import { duration, presetName } from "../model/words.js";
import { chooseTerms, chosenTerms } from "../seat/host.js";
import { remember } from "../seat/saved.js";
import { setup, update } from "../state.js";
import { h } from "./dom.js";
import { button, iconButton, opens, pegs, sheetHead, textField, toggle } from "./parts.js";

/**
 * @import {Rules} from "../model/protocol.js"
 * @import {Choices, Dial} from "../model/rules.js"
 * @import {State} from "../state.js"
 * @typedef {{choices: Choices, presets: Rules[], racing: boolean, choose: (choices: Choices) => void}} Form
 */

/** @param {Form} form @param {Rules} preset */
function presetButton({ choices, presets, choose }, preset) {
  const chosen = chosenPreset(choices, presets) === preset.preset;
  const onclick = () => choose(fromPreset(preset, choices.games, choices.clock));
  return button({ class: "chip", "aria-pressed": chosen, onclick }, presetName(preset.preset));
}

/** @param {Form} form @param {Dial} dial @param {string} label @param {(value: number) => string} text */
function stepper({ choices, racing, choose }, dial, label, text = String) {
  const values = stops(choices, setup, dial, racing);
  /** @param {"minus" | "plus"} sign @param {string} word @param {number | undefined} value */
  const step = (sign, word, value) =>
    iconButton(sign, `${label}: ${word}`, {
      "aria-disabled": value === undefined,
      onclick: () => value === undefined || choose(changed(choices, { [dial]: value })),
    });
  // A race that a terminal opened may be between two stops.
  const less = values.filter((value) => value < choices[dial]).at(-1);
  const more = values.find((value) => value > choices[dial]);
  return h(
    "div",
    { class: "stepper", role: "group", "aria-label": label },
    h("span", {}, label),
    step("minus", "less", less),
    h("output", {}, text(choices[dial])),
    step("plus", "more", more),
  );
}

/** @param {Form} form */
function settings(form) {
  const { choices, presets, racing } = form;
  const { symbols } = rulesOf(choices, presets);
  const { repeats, colours } = choices;
  return [
    sheetHead("Rules"),
    h(
      "div",
      { class: "chips", role: "group", "aria-label": "Presets" },
      ...presets.map((preset) => presetButton(form, preset)),
    ),
    h("div", { class: "wood sample", "--count": symbols.length }, pegs(symbols, symbols)),
    h(
      "div",
      { class: "settings" },
      stepper(form, "games", racing ? "Rounds" : "Games"),
      stepper(form, "clock", racing ? "Round clock" : "Move clock", (seconds) =>
        seconds ? duration(seconds) : "off",
      ),
      stepper(form, "pegs", "Pegs"),
      stepper(form, "colours", "Colours"),
      stepper(form, "turns", "Guesses"),
      toggle("Colours may repeat", repeats, () => form.choose(changed(choices, { repeats: !repeats }))),
    ),
    h(
      "p",
      { id: "why-colours", class: "soft", role: "status" },
      !repeats &&
        colours === choices.pegs &&
        `With no repeats, ${colours} pegs need at least ${colours} colours.`,
    ),
  ];
}

const done = () => button({ class: "primary", onclick: opens(null) }, "Done");

/** @param {State} state */
export function rulesSheet({ choices, presets, room }) {
  const choose = (/** @type {Choices} */ choices) => {
    remember("choices", choices);
    update({ choices });
  };
  const roomField = { name: "room", value: room, autocapitalize: "off", placeholder: "none" };
  return [
    ...settings({ choices, presets, racing: false, choose }),
    textField("Private room", (room) => update({ room }), roomField),
    h("p", { class: "soft" }, "Joining, racing or watching there needs its word."),
    done(),
  ];
}

/** @param {State} state */
export function termsSheet(state) {
  const { race, presets } = state;
  if (!race) return [];
  const choices = chosenTerms(state) ?? fromRace(plannedTerms(race));
  return [
    ...settings({ choices, presets, racing: true, choose: chooseTerms }),
    h("p", { class: "soft" }, "The players get these when the race starts."),
    done(),
  ];
}
