// Draws the form that sets a challenge.

import { chooseCode, openChallenge } from "../flows/opening";
import { count, roomText, rulesText } from "../model/words";
import { button, icon, opens, stepper } from "../parts/controls";
import { h } from "../parts/dom";
import { cardsPage, heading, trouble } from "../parts/frame";
import { whoIsPlaying } from "../parts/people";
import { chosenRoom, chosenRules, type State, setup, update } from "../state";

export function openingScreen(state: State) {
  const { days } = state;
  return cardsPage(
    state,
    "opening",
    h(
      "section",
      { class: "intro" },
      heading("Set a challenge"),
      h("p", { class: "soft" }, "Friends get one try at your code, whenever they like."),
      trouble(state),
    ),
    h(
      "div",
      { class: "card" },
      whoIsPlaying(state, ""),
      stepper(
        "Open for",
        days,
        setup.ranges.days,
        (days) => update({ days }),
        (days) => count(days, "day"),
      ),
      button(
        { id: "rules", class: "setting", onclick: opens("rules") },
        h("span", {}, "Rules", h("small", {}, rulesText(chosenRules(state)), roomText(chosenRoom(state)))),
        icon("next"),
      ),
      button({ id: "choose", class: "primary large", onclick: chooseCode }, "Choose the code"),
      button(
        { id: "draw", onclick: () => openChallenge() },
        "Let the computer choose",
        h("small", {}, "and play too"),
      ),
    ),
  );
}
