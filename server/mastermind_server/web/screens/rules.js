// Draws the Rules sheet, for a match or for a race: presets, steppers and a switch.

import { plannedTerms } from "../model/race.js";
import { changed, chosenPreset, fromPreset, fromRace, rulesOf, stops } from "../model/rules.js";
import { duration, presetName } from "../model/words.js";
import { chooseTerms, chosenTerms } from "../seat/host.js";
import { remember } from "../seat/saved.js";
import { setup, update } from "../state.js";
import { h } from "./dom.js";
import { button, opens, pegs, sheetHead, stepper, textField, toggle } from "./parts.js";

/**
 * @import {Rules} from "../model/protocol.js"
 * @import {Choices, Dial} from "../model/rules.js"
 * @import {State} from "../state.js"
 * @typedef {{choices: Choices, presets: Rules[], racing: boolean, untimed?: boolean,
 *   choose: (choices: Choices) => void}} Form
 */

/** @param {Form} form @param {Rules} preset */
function presetButton({ choices, presets, choose }, preset) {
  const chosen = chosenPreset(choices, presets) === preset.preset;
  const onclick = () => choose(fromPreset(preset, choices.games, choices.clock));
  return button({ class: "chip", "aria-pressed": chosen, onclick }, presetName(preset.preset));
}

/** @param {Form} form @param {Dial} dial @param {string} label @param {(value: number) => string} text */
function dialFor({ choices, racing, choose }, dial, label, text = String) {
  const change = (/** @type {number} */ value) => choose(changed(choices, { [dial]: value }));
  return stepper(label, choices[dial], stops(choices, setup, dial, racing), change, text);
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
      !form.untimed && dialFor(form, "games", racing ? "Rounds" : "Games"),
      !form.untimed &&
        dialFor(form, "clock", racing ? "Round clock" : "Move clock", (seconds) =>
          seconds ? duration(seconds) : "off",
        ),
      dialFor(form, "pegs", "Pegs"),
      dialFor(form, "colours", "Colours"),
      dialFor(form, "turns", "Guesses"),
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
export function rulesSheet({ choices, presets, room, screen }) {
  const choose = (/** @type {Choices} */ choices) => {
    remember("choices", choices);
    update({ choices });
  };
  const roomField = { name: "room", value: room, autocapitalize: "off", placeholder: "none" };
  return [
    ...settings({ choices, presets, racing: false, untimed: screen.name === "opening", choose }),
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
