// Draws a challenge or the daily code: the way in, the result and the standings.

import { attempt, attemptsAt, updateVisit } from "../flows/challenge";
import { offerSetterLink } from "../flows/elsewhere";
import { askWho } from "../flows/people";
import { copy } from "../flows/share";
import {
  hasSettled,
  hiddenSecretText,
  lastWinner,
  marksCheckText,
  resultOf,
  rowsOf,
  sharedResult,
  statusOf,
  titleOf,
} from "../model/challenge";
import type { ChallengeLine, Rules, Standings, Week } from "../model/protocol";
import { isStage } from "../model/stage";
import { roomText, rulesText, spelled } from "../model/words";
import { button } from "../parts/controls";
import { otherCodes } from "../parts/days";
import { classes, h } from "../parts/dom";
import { cardsPage, clauses, foldedAway, heading, trouble } from "../parts/frame";
import { lesson } from "../parts/lesson";
import { friendButton, reviewButton } from "../parts/onward";
import { pegs } from "../parts/pegs";
import { notMeButton, verbAs, whoIsPlaying } from "../parts/people";
import { leaders, weekTable } from "../parts/scoreboard";
import { shareCard } from "../parts/share";
import { fileButton } from "../sheets/elsewhere";
import { deadline, type Share, type State, usualRules, type Visit } from "../state";
import { openedHere } from "../storage/challenges";
import { challengeWall } from "./noticeboard";
import { connectingScreen } from "./waiting";

const EVERYONE = 100;

function nameForm(state: State, { target, taken }: Visit, standings: Standings) {
  const onsubmit = (event: Event) => {
    event.preventDefault();
    attempt(target, standings);
  };
  return h(
    "form",
    { id: "invitation", class: "card", onsubmit },
    whoIsPlaying(state, ""),
    h("button", { id: "join", class: "primary large" }, verbAs(state, "Try it")),
    h(
      "p",
      { class: "soft centred" },
      taken
        ? "If that was someone else, add an initial to your name."
        : "Each name gets one try. Fewer guesses earn more points.",
    ),
  );
}

/** The text is shown only once it is wanted, so that a phone has room for the standings. */
function resultToShare({ sharing }: Visit, standings: Standings, you: ChallengeLine, share: Share) {
  const onclick = () => {
    updateVisit({ sharing: true });
    copy(share, "shared");
  };
  const text = {
    id: "shared",
    translate: "no",
    role: "img",
    "aria-label": "Your marks and score, with the link",
  };
  return h(
    "section",
    { class: "stack" },
    button(
      { id: "share", class: "primary", onclick },
      share.copied === "shared" ? "Copied: paste it in a chat" : "Copy my result",
    ),
    sharing && h("div", { class: "card" }, h("pre", text, sharedResult(standings, you, share.url))),
  );
}

const drawnSecret = (secret: string, { pegs: length, symbols }: Rules) =>
  h("span", { class: "sample", "--count": length + 4 }, pegs(secret, symbols));

/** Once a code has settled, it is no secret from anyone who looks on. */
function settledSecret(standings: Standings) {
  const { secret, rules } = standings;
  if (!secret || !hasSettled(standings)) return null;
  return h(
    "div",
    { id: "secret-was" },
    h("span", { class: "unseen" }, `The secret was ${spelled(secret)}.`),
    drawnSecret(secret, rules),
  );
}

function secretButton({ revealed }: Visit, standings: Standings) {
  const { secret, rules } = standings;
  if (!secret || hasSettled(standings)) return null;
  if (!revealed)
    return button({ id: "reveal", onclick: () => updateVisit({ revealed: true }) }, "Show the secret");
  const attributes = { id: "reveal", "aria-label": `Hide the secret, ${spelled(secret)}` };
  return button(
    { ...attributes, onclick: () => updateVisit({ revealed: false }) },
    drawnSecret(secret, rules),
  );
}

/** Tells someone who did not break the code when they will see it, and then whether their marks were right. */
function secretNote({ now }: State, { secret, settles_in }: Standings, own: ChallengeLine) {
  const text = secret ? marksCheckText(secret, rowsOf(own)) : hiddenSecretText(deadline(settles_in), now);
  return h("p", { id: "secret-note", class: "soft" }, text);
}

function summaryCard(state: State, standings: Standings, own: ChallengeLine | undefined) {
  const { you, rules, room } = standings;
  return h(
    "section",
    { id: "result", class: classes("stack", Boolean(own?.points) && "won") },
    heading(...clauses(titleOf(standings))),
    settledSecret(standings),
    you && h("p", { id: "why" }, resultOf(you, standings)),
    own?.status === "out" && secretNote(state, standings, own),
    h(
      "p",
      { class: "soft" },
      statusOf(standings),
      h("small", {}, rulesText(rules), !standings.date && roomText(room)),
    ),
    trouble(state),
  );
}

function resumeButton({ target }: Visit, standings: Standings, { name }: ChallengeLine) {
  return button(
    { id: "resume", class: "primary large", onclick: () => attempt(target, standings) },
    `Go on as ${name}`,
  );
}

function ownColumn(state: State, visit: Visit, standings: Standings) {
  const { open, secret, rules, challenge } = standings;
  const { share, hasPlayed } = state;
  const own = visit.taken ? undefined : standings.you;
  const finished = own?.status === "guessing" ? undefined : own;
  const asksName = open && !own && !secret;
  const opened = openedHere(challenge);
  const invites = open && !finished && opened !== null;
  const isUnfinished = own !== undefined && !finished;
  return h(
    "div",
    { class: "stack" },
    summaryCard(state, standings, own),
    asksName && nameForm(state, visit, standings),
    asksName && !hasPlayed && !invites && lesson(usualRules),
    visit.taken && fileButton(),
    isUnfinished && resumeButton(visit, standings, own),
    isUnfinished && notMeButton(own.name),
    finished && share && resultToShare(visit, standings, finished, share),
    invites && standings.players === 0 && share && shareCard(share),
    !asksName &&
      !isUnfinished &&
      h(
        "div",
        { class: "pair" },
        secretButton(visit, standings),
        finished && reviewButton({ rules, rows: rowsOf(finished), secret }),
        friendButton(standings),
        button({ id: "who", onclick: askWho }, open ? "Give someone else a turn" : "Who is playing?"),
      ),
    opened &&
      button(
        { class: "quiet", onclick: () => offerSetterLink(opened.challenge, opened.token) },
        "Go on elsewhere",
      ),
  );
}

function standingsNote({ lines }: Standings, pressable: boolean) {
  if (pressable) return "Press a name to step through their guesses.";
  const withholds = lines.some(({ guesses, marks }) => guesses > marks.length);
  return withholds ? "Each tile is a guess. Only those who broke the code see its marks." : "";
}

function weeksCard(standings: Standings, week: Week, lastWeek: Week) {
  if (week.lines.length + lastWeek.lines.length === 0) return null;
  return h(
    "section",
    { class: "card" },
    h("h3", {}, standings.open ? "This week" : "That week", h("small", {}, lastWinner(standings))),
    week.lines.length ? weekTable(week, EVERYONE) : h("p", { class: "soft" }, "Nobody has points yet."),
    lastWeek.lines.length > 0 && foldedAway("The week before", weekTable(lastWeek, EVERYONE)),
  );
}

function tables({ share }: State, { wall, target }: Visit, standings: Standings) {
  const { players, secret, week, last_week, open } = standings;
  const isInvitingAbove = openedHere(standings.challenge) && players === 0;
  const pressable = Boolean(secret) && !wall;
  return h(
    "div",
    { class: "stack" },
    players > 0 &&
      h(
        "section",
        { class: "card" },
        h("h3", {}, "Standings", h("small", {}, standingsNote(standings, pressable))),
        ...leaders(standings, EVERYONE, { pressable }),
      ),
    !wall && otherCodes(standings, target.room ?? attemptsAt(target, standings).at(0)?.request.room),
    week && last_week && weeksCard(standings, week, last_week),
    open && share && !isInvitingAbove && foldedAway("Invite others", shareCard(share)),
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
