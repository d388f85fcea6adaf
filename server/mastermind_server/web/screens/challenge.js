// Draws a challenge or the daily code: the way in, the result, the standings, and how to open one.

import { lastWinner, resultOf, rowsOf, sharedResult, statusOf, titleOf } from "../model/challenge.js";
import { rulesOf } from "../model/rules.js";
import { isStage } from "../model/stage.js";
import { count, roomText, rowText, rulesText, spelled } from "../model/words.js";
import { attempt, chooseCode, openChallenge, prepareChallenge, updateVisit } from "../seat/challenge.js";
import { opened } from "../seat/saved.js";
import { copy } from "../seat/share.js";
import { setup, update } from "../state.js";
import { classes, h } from "./dom.js";
import { lesson } from "./help.js";
import {
  bar,
  button,
  heading,
  homeButton,
  icon,
  nameField,
  opens,
  pegs,
  sheetHead,
  stepper,
  textField,
  trouble,
} from "./parts.js";
import { reviewButton } from "./review.js";
import { challengeWall, leaders, weekTable } from "./scoreboard.js";
import { shareCard } from "./share.js";
import { stillBoard } from "./still.js";
import { connectingScreen } from "./waiting.js";

/**
 * @import {ChallengeLine, Rules, Standings} from "../model/protocol.js"
 * @import {Share, State, Visit} from "../state.js"
 * @import {Child} from "./dom.js"
 */

const EVERYONE = 100;

/** @param {State} state @param {string} kind @param {Child[]} columns */
const page = (state, kind, ...columns) =>
  h("div", { class: "page" }, bar(state, homeButton()), h("div", { class: `cards ${kind}` }, ...columns));

/** @param {{rules: Rules}} after */
export const friendButton = (after) =>
  button({ id: "friend", onclick: () => prepareChallenge(after) }, "Challenge a friend");

/** @param {State} state @param {Visit} visit @param {Standings} standings */
function nameForm(state, { target, guest, taken }, standings) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    attempt(target, standings, guest ?? state.name);
  };
  const field = { name: "guest", value: guest, autocomplete: "off" };
  return h(
    "form",
    { id: "invitation", class: "card", onsubmit },
    guest === undefined
      ? nameField(state, "")
      : textField(taken ? "Another name" : "Their name", (guest) => updateVisit({ guest }), field),
    h("button", { id: "join", class: "primary large" }, "Try it"),
    h(
      "p",
      { class: "soft centred" },
      taken
        ? "If that was someone else, add an initial to your name."
        : "Each name gets one try. Fewer guesses earn more points.",
    ),
  );
}

/** @param {Standings} standings @param {ChallengeLine} you @param {Share} share */
function resultToShare(standings, you, share) {
  return h(
    "section",
    { class: "card" },
    h(
      "pre",
      { id: "shared", translate: "no", role: "img", "aria-label": "Your marks and score, with the link" },
      sharedResult(standings, you, share.url),
    ),
    button(
      { id: "share", class: "primary", onclick: () => copy(share, "shared") },
      share.copied === "shared" ? "Copied: paste it in a chat" : "Copy my result",
    ),
  );
}

/** @param {Visit} visit @param {Standings} standings */
function secretButton({ revealed }, { secret, rules }) {
  if (!secret) return null;
  if (!revealed)
    return button({ id: "reveal", onclick: () => updateVisit({ revealed: true }) }, "Show the secret");
  const sample = { class: "sample", "--count": rules.pegs + 4 };
  const attributes = { id: "reveal", "aria-label": `Hide the secret, ${spelled(secret)}` };
  return button(
    { ...attributes, onclick: () => updateVisit({ revealed: false }) },
    h("span", sample, pegs(secret, rules.symbols)),
  );
}

/** @param {State} state @param {Visit} visit @param {Standings} standings */
function ownColumn(state, visit, standings) {
  const { you, open, secret, rules, room, challenge } = standings;
  const { share, taught } = state;
  const own = visit.taken ? undefined : you;
  const done = own && own.status !== "guessing";
  const asking = open && (visit.guest !== undefined || !(own || secret));
  const inviting = open && share && !done && opened(challenge);
  const guest = () => updateVisit({ guest: "", revealed: false });
  return h(
    "div",
    { class: "stack" },
    h(
      "section",
      { id: "result", class: classes("stack", own?.points ? "won" : "") },
      heading(titleOf(standings)),
      you && h("p", { id: "why" }, resultOf(you, standings)),
      h("p", { class: "soft" }, statusOf(standings), h("small", {}, rulesText(rules), roomText(room))),
      trouble(state),
    ),
    asking && nameForm(state, visit, standings),
    asking && !taught && !inviting && lesson(state.presets[0]),
    own &&
      !done &&
      button(
        { id: "resume", class: "primary large", onclick: () => attempt(visit.target, standings, own.name) },
        `Go on as ${own.name}`,
      ),
    !asking && done && share && resultToShare(standings, own, share),
    inviting && shareCard(share),
    !asking &&
      h(
        "div",
        { class: "pair" },
        secretButton(visit, standings),
        done && reviewButton({ rules, rows: rowsOf(own), secret }, null),
        friendButton(standings),
        open && button({ id: "guest", onclick: guest }, "Give someone else a turn"),
      ),
  );
}

/** @param {State} state @param {Visit} visit @param {Standings} standings */
function tables({ share }, { wall, guest }, standings) {
  const { players, secret, week, last_week, open } = standings;
  const pressable = Boolean(secret) && !wall && guest === undefined;
  /** @param {string} title @param {Child[]} children */
  const more = (title, ...children) => h("details", { class: "more" }, h("summary", {}, title), ...children);
  return h(
    "div",
    { class: "stack" },
    players > 0 &&
      h(
        "section",
        { class: "card" },
        h("h3", {}, "Standings", pressable && h("small", {}, "Press a name to step through their guesses.")),
        ...leaders(standings, EVERYONE, pressable),
      ),
    week &&
      last_week &&
      week.lines.length + last_week.lines.length > 0 &&
      h(
        "section",
        { class: "card" },
        h("h3", {}, open ? "This week" : "That week", h("small", {}, lastWinner(standings))),
        week.lines.length ? weekTable(week, EVERYONE) : h("p", { class: "soft" }, "Nobody has points yet."),
        last_week.lines.length > 0 && more("The week before", weekTable(last_week, EVERYONE)),
      ),
    open &&
      share &&
      !(opened(standings.challenge) && !standings.you) &&
      more("Invite others", shareCard(share)),
  );
}

/** @param {State} state @param {Visit} visit */
export function challengeScreen(state, visit) {
  const { standings, wall } = visit;
  if (!standings) return connectingScreen(state);
  if (wall && isStage(state.space)) return challengeWall(state, standings);
  const title = h(
    "section",
    { class: "intro" },
    heading(titleOf(standings)),
    h("p", { class: "soft" }, statusOf(standings)),
  );
  return page(
    state,
    "race",
    wall ? title : ownColumn(state, visit, standings),
    tables(state, visit, standings),
  );
}

/** @param {State} state */
export function openingScreen(state) {
  const { days, choices, presets, room } = state;
  return page(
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
      nameField(state, ""),
      stepper(
        "Open for",
        days,
        setup.ranges.days,
        (days) => update({ days }),
        (days) => count(days, "day"),
      ),
      button(
        { id: "rules", class: "setting", onclick: opens("rules") },
        h("span", {}, "Rules", h("small", {}, rulesText(rulesOf(choices, presets)), roomText(room.trim()))),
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

/** @param {State} state */
export function replaySheet({ replay }) {
  if (!replay) return [];
  const { line, rules, secret, step } = replay;
  const rows = rowsOf(line);
  /** @param {string} label @param {number} to */
  const stepButton = (label, to) => {
    const onclick = () =>
      rows[to - 1] && update({ replay: { ...replay, step: to }, announcement: rowText(rows[to - 1], to) });
    return button({ class: classes(to > step && "primary"), "aria-disabled": !rows[to - 1], onclick }, label);
  };
  return [
    sheetHead(`${line.name}’s guesses`),
    h("div", { class: "past stack" }, stillBoard({ rules, rows: rows.slice(0, step) }, rows.length)),
    h("div", { class: "pair" }, stepButton("Back", step - 1), stepButton("Next", step + 1)),
    reviewButton({ rules, rows, secret }, "replay"),
  ];
}
