// The Rules sheet: presets, steppers and a switch.

import { changed, fromPreset, rulesKey, rulesOf, stops } from "../model/rules.js";
import { duration, PRESET_NAMES } from "../model/words.js";
import { remember } from "../seat/saved.js";
import { update } from "../state.js";
import { h } from "./dom.js";
import { button, iconButton, opens, pegs, sheetHead, textField } from "./parts.js";

/**
 * @import {Rules} from "../model/protocol.js"
 * @import {Choices, Dial} from "../model/rules.js"
 * @import {State} from "../state.js"
 */

/** @param {Choices} choices */
function choose(choices) {
  remember("choices", choices);
  update({ choices });
}

/** @param {State} state @param {Rules} preset */
function presetButton({ choices, presets }, preset) {
  const chosen = rulesKey(rulesOf(choices, presets)) === rulesKey(preset);
  const onclick = () => choose(fromPreset(preset, choices.games, choices.clock));
  return button(
    { class: "chip", "aria-pressed": chosen, onclick },
    PRESET_NAMES[preset.preset] ?? preset.preset,
  );
}

/** @param {State} state @param {Dial} dial @param {string} label @param {(value: number) => string} text */
function stepper({ choices, presets }, dial, label, text = String) {
  const values = stops(choices, presets, dial);
  /** @param {"minus" | "plus"} sign @param {string} word @param {number | undefined} value */
  const step = (sign, word, value) =>
    iconButton(sign, `${label}: ${word}`, {
      "aria-disabled": value === undefined,
      onclick: () => value === undefined || choose(changed(choices, { [dial]: value })),
    });
  const at = values.indexOf(choices[dial]);
  return h(
    "div",
    { class: "stepper", role: "group", "aria-label": label },
    h("span", {}, label),
    step("minus", "less", values[at - 1]),
    h("output", {}, text(choices[dial])),
    step("plus", "more", values[at + 1]),
  );
}

/** @param {Choices} choices */
function repeatsSwitch(choices) {
  const onchange = () => choose(changed(choices, { repeats: !choices.repeats }));
  const input = h("input", { type: "checkbox", role: "switch", checked: choices.repeats, onchange });
  return h("label", { class: "switch" }, h("span", {}, "Colours may repeat"), input);
}

/** @param {State} state */
export function rulesSheet(state) {
  const { choices, presets, room } = state;
  const { symbols } = rulesOf(choices, presets);
  const roomField = { name: "room", value: room, autocapitalize: "off", placeholder: "none" };
  return [
    sheetHead("Rules"),
    h(
      "div",
      { class: "chips", role: "group", "aria-label": "Presets" },
      ...presets.map((preset) => presetButton(state, preset)),
    ),
    h("div", { class: "wood sample", "--count": symbols.length }, pegs(symbols, symbols)),
    h(
      "div",
      { class: "settings" },
      stepper(state, "pegs", "Pegs"),
      stepper(state, "colours", "Colours"),
      stepper(state, "turns", "Guesses"),
      repeatsSwitch(choices),
      stepper(state, "games", "Games"),
      stepper(state, "clock", "Time a move", (seconds) => (seconds ? duration(seconds) : "any")),
    ),
    textField("Private room", (room) => update({ room }), roomField),
    h("p", { class: "soft" }, "Joining or watching needs its word."),
    button({ class: "primary", onclick: opens(null) }, "Done"),
  ];
}
