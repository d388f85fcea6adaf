// Draws a challenge or the daily code: the way in, the result, the standings, and how to open one.

import { attempt, updateVisit } from "../flows/challenge";
import { copy } from "../flows/share";
import { lastWinner, resultOf, rowsOf, sharedResult, statusOf, titleOf } from "../model/challenge";
import type { ChallengeLine, Standings } from "../model/protocol";
import { isStage } from "../model/stage";
import { roomText, rulesText, spelled } from "../model/words";
import { button, nameField, textField } from "../parts/controls";
import { type Child, classes, h } from "../parts/dom";
import { cardsPage, heading, trouble } from "../parts/frame";
import { lesson } from "../parts/lesson";
import { friendButton, reviewButton } from "../parts/onward";
import { pegs } from "../parts/pegs";
import { leaders, weekTable } from "../parts/scoreboard";
import { shareCard } from "../parts/share";
import { type Share, type State, usualRules, type Visit } from "../state";
import { openedHere } from "../storage/challenges";
import { challengeWall } from "./noticeboard";
import { connectingScreen } from "./waiting";

const EVERYONE = 100;

function nameForm(state: State, { target, guest, taken }: Visit, standings: Standings) {
  const onsubmit = (event: Event) => {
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

function resultToShare(standings: Standings, you: ChallengeLine, share: Share) {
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

function secretButton({ revealed }: Visit, { secret, rules }: Standings) {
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

function ownColumn(state: State, visit: Visit, standings: Standings) {
  const { you, open, secret, rules, room, challenge } = standings;
  const { share, hasPlayed } = state;
  const own = visit.taken ? undefined : you;
  const done = own && own.status !== "guessing";
  const asking = open && (visit.guest !== undefined || !(own || secret));
  const inviting = open && share && !done && openedHere(challenge);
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
    asking && !hasPlayed && !inviting && lesson(usualRules),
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
        done && reviewButton({ rules, rows: rowsOf(own), secret }),
        friendButton(standings),
        open && button({ id: "guest", onclick: guest }, "Give someone else a turn"),
      ),
  );
}

function tables({ share }: State, { wall, guest }: Visit, standings: Standings) {
  const { players, secret, week, last_week, open } = standings;
  const isInvitingAbove = openedHere(standings.challenge) && !standings.you;
  const pressable = Boolean(secret) && !wall && guest === undefined;
  const more = (title: string, ...children: Child[]) =>
    h("details", { class: "more" }, h("summary", {}, title), ...children);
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
    open && share && !isInvitingAbove && more("Invite others", shareCard(share)),
  );
}

export function challengeScreen(state: State, visit: Visit) {
  const { standings, wall } = visit;
  if (!standings) return connectingScreen(state);
  if (wall && isStage(state.space)) return challengeWall(state, standings);
  const title = h(
    "section",
    { class: "intro" },
    heading(titleOf(standings)),
    h("p", { class: "soft" }, statusOf(standings)),
  );
  return cardsPage(
    state,
    "race",
    wall ? title : ownColumn(state, visit, standings),
    tables(state, visit, standings),
  );
}
