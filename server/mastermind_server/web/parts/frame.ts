// Draws what most screens and sheets have: the bar, a heading, a complaint and a clock.

import { LOW_CLOCK } from "../flows/clocks";
import { offerSeatLink } from "../flows/elsewhere";
import { goHome } from "../flows/navigation";
import { needsSeat } from "../model/game";
import type { Game } from "../model/protocol";
import { leadText } from "../model/tally";
import { minutes, roomText } from "../model/words";
import { closeSheet, type State } from "../state";
import { isSeat } from "../storage/seats";
import { iconButton, opens } from "./controls";
import { type Child, classes, h } from "./dom";
import { whoButton } from "./people";

function titleOfGame(game: Game, room: string | undefined) {
  const { match, race, challenge, twin, players } = game;
  if (challenge) return `${players.breaker.name}’s try${roomText(room)}`;
  if (twin && match.games > 2) return `Round ${Math.ceil(match.number / 2)} of ${match.games / 2}`;
  if (twin) return (!match.over && leadText(game)) || "Head to head";
  return match.games > 1 ? `${race ? "Round" : "Game"} ${match.number} of ${match.games}` : "Mastermind";
}

/** A race's screen is in everyone's view, so it shows no private link. */
function elsewhereButton({ place, screen, race }: State) {
  const canMove = race ? Boolean(race.you) : screen.name === "game" && needsSeat(screen.game);
  if (!canMove || !isSeat(place)) return null;
  return iconButton("elsewhere", "Go on elsewhere", { id: "elsewhere", onclick: () => offerSeatLink(place) });
}

export function bar(state: State, left: Child, ...right: Child[]) {
  const { offline, savingFails, screen, race, place } = state;
  const title = screen.name === "game" ? titleOfGame(screen.game, place?.request.room) : "Mastermind";
  const isTry = screen.name === "game" && screen.game.challenge !== undefined;
  const logo = h("img", { src: "icon.svg", alt: "", width: 28, height: 28 });
  return h(
    "div",
    { class: "bar" },
    left,
    h("h1", { class: classes(isTry && "try") }, logo, h("span", {}, title)),
    h("p", { id: "offline", role: "status" }, offline ? "Reconnecting…" : savingFails && "Not saving"),
    ...right,
    screen.name === "puzzle" && whoButton(),
    elsewhereButton(state),
    race?.hosting && iconButton("host", "Host’s controls", { id: "host", onclick: opens("host") }),
    iconButton("help", "How to play", { onclick: opens("help") }),
  );
}

export const leaveButton = (onclick: () => void) => iconButton("back", "Leave", { id: "leave", onclick });

export const homeButton = () => leaveButton(() => goHome());

export const heading = (...children: Child[]) => h("h2", { id: "heading", tabindex: -1 }, ...children);

/** Lets a headline break between its clauses, and not among its figures or inside a date. */
export function clauses(headline: string) {
  return (headline.match(/.+?(?:[,:·] |$)/g) ?? []).map((clause) => h("span", {}, clause));
}

export const trouble = (state: State) => h("p", { id: "trouble", role: "alert" }, state.trouble);

export function sheetHead(title: string) {
  return h(
    "div",
    { class: "sheet-head" },
    h("h2", { id: "sheet-title" }, title),
    iconButton("close", "Close", { onclick: closeSheet }),
  );
}

export function clock(seconds: number | undefined) {
  if (seconds === undefined) return null;
  return h(
    "span",
    { class: classes("clock", seconds <= LOW_CLOCK && "low"), role: "timer" },
    minutes(seconds),
  );
}

export const foldedAway = (label: string, ...children: Child[]) =>
  h("details", { class: "more" }, h("summary", {}, label), ...children);

/** Shows the first few items, and folds the rest away under a label. */
export function folded(items: Child[], few: number, label: string) {
  const rest = items.slice(few);
  return [...items.slice(0, few), rest.length > 0 && foldedAway(`${label} (${rest.length})`, ...rest)];
}

/** Lays out a screen of cards, whose way out leads home. */
export const cardsPage = (state: State, kind: string, ...cards: Child[]) =>
  h("div", { class: "page" }, bar(state, homeButton()), h("div", { class: `cards ${kind}` }, ...cards));
