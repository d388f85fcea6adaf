// Words the rules, the seats and a game in play.

import type { Draft } from "./draft";
import { other, ROLES } from "./game";
import type { Game, OpenSeat, Play, Role, Row, Rules, Terms } from "./protocol";
import { COLOURS } from "./rules";

const PRESET_NAMES: Record<string, string> = {
  classic: "Classic",
  kata: "Colour letters",
  board: "Board game",
  super: "Super",
  bulls: "Bulls and Cows",
};

/** Returns the number with its noun, in the plural unless it is one. */
export function count(number: number, noun: string) {
  const plural = /(s|ch)$/.test(noun) ? `${noun}es` : `${noun}s`;
  return `${number.toLocaleString("en")} ${number === 1 ? noun : plural}`;
}

export function ordinal(number: number) {
  const isTeen = Math.floor(number / 10) % 10 === 1;
  const ending = ["th", "st", "nd", "rd"][number % 10] ?? "th";
  return `${number}${isTeen ? "th" : ending}`;
}

/** Joins the parts that are there. */
export const joined = (parts: (string | false | null | undefined)[], between = " ") =>
  parts.filter(Boolean).join(between);

/** Turns one of the server's messages into a sentence. It may begin with a peg, which must keep its case. */
export function sentence(text: string) {
  const beginsWithPeg = /^. is /.test(text);
  return `${beginsWithPeg ? text[0] : text[0].toUpperCase()}${text.slice(1)}.`;
}

export const spelled = (code: string) => [...code].map((symbol) => COLOURS[symbol] ?? symbol).join(" ");

export function draftText({ slots }: Draft, say: (symbol: string) => string = spelled) {
  return slots.map((symbol) => (symbol ? say(symbol) : "blank")).join(" ");
}

export const minutes = (seconds: number) =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

export const duration = (seconds: number) =>
  seconds < 120 || seconds % 60 ? `${seconds} s` : `${seconds / 60} min`;

export function palette({ symbols }: Rules) {
  return symbols.length > 2 && "0123456789".includes(symbols)
    ? `${symbols[0]}-${symbols.at(-1)}`
    : [...symbols].join(" ");
}

export function rulesText({ pegs, symbols, turns, repeats }: Rules) {
  return `${pegs} pegs, ${symbols.length} colours, ${count(turns, "guess")}${repeats ? "" : ", no repeats"}`;
}

export const presetName = (preset: string) => PRESET_NAMES[preset] ?? preset;

/** @param preset the one that the server says they play as */
export const rulesName = (rules: Rules, preset: string | undefined) =>
  preset ? presetName(preset) : rulesText(rules);

/** Both times are in milliseconds. */
export function ago(then: number, now: number) {
  const minutes = Math.floor((now - then) / 60_000);
  const hours = Math.floor(minutes / 60);
  if (minutes < 2) return "just now";
  if (hours < 2) return `${minutes} minutes ago`;
  return hours < 48 ? `${hours} hours ago` : `${Math.floor(hours / 24)} days ago`;
}

/** Joins the terms so that a line breaks between them, not inside one. */
export const noWrap = (text: string) => text.replaceAll(" ", "\u00a0");

export function termsText({ rules, games = 1, clock }: Terms, usual: Rules) {
  const parts = [rulesText(rules ?? usual)];
  if (games > 1) parts.push(noWrap(`${games} games`));
  if (clock) parts.push(noWrap(`${duration(clock)} a move`));
  return parts.join(" · ");
}

/** Returns the words that follow the terms. */
export const roomText = (room: string | undefined) => (room ? ` · room\u00a0${room}` : "");

export function rowText({ code, exact, misplaced }: Row, turn: number, noun = "Guess") {
  return `${noun} ${turn}: ${spelled(code)}. ${exact} in the right place, ${misplaced} in a wrong place.`;
}

const SOUGHT = {
  setter: "someone to break the code",
  breaker: "someone to set a code",
  both: "someone to play head to head",
  any: "an opponent",
};

/** @param role of the one who waits */
export const soughtText = (role: Play["role"]) => SOUGHT[role];

/** @param role the listener's */
export function otherWaiterText(waiter: OpenSeat, role: Play["role"]) {
  const { name } = waiter;
  if (waiter.role === role && role === "setter") return `${name} also wants to set a code.`;
  if (waiter.role === role && role === "breaker") return `${name} also wants to break a code.`;
  const wantsAnotherGame = (waiter.role === "both") !== (role === "both");
  return wantsAnotherGame
    ? `${name} is waiting for ${soughtText(waiter.role)}.`
    : `${name} is waiting with other rules.`;
}

export const nameOf = ({ players, role: viewer }: Game, role: Role) =>
  role === viewer ? "You" : (players[role].shown_as ?? players[role].name);

/** @param game one that is not over */
export function statusText(game: Game) {
  const { role, rows, rules } = game;
  if (game.phase === "setting")
    return role === "setter" ? "Choose your secret" : `${nameOf(game, "setter")} is choosing…`;
  const turn = `${Math.min(rows.length + 1, rules.turns)} of ${rules.turns}`;
  return role === "breaker" ? `Your guess ${turn}` : `${nameOf(game, "breaker")}: guess ${turn}`;
}

/** Says who is not connected, and how long they have. */
export function absenceText(game: Game, grace: Partial<Record<Role, number>> = {}) {
  const away = ROLES.filter((role) => !game.players[role].connected && game.match.forfeited_by !== role);
  const line = (role: Role) => {
    const name = nameOf(game, role);
    const seconds = grace[role];
    if (game.players[role].left) return `${name} has left.`;
    return seconds === undefined
      ? `${name} is away.`
      : `${name} is away, with ${minutes(seconds)} to return.`;
  };
  return away.map(line).join(" ");
}

export function offerText(game: Game) {
  const opponent = other(game.role);
  if (game.role === "spectator" || !game.players[opponent].ready) return "";
  return `${nameOf(game, opponent)} ${game.match.over ? "offers a rematch!" : "is ready."}`;
}

export const NOT_SAVING = "This browser’s storage is full or switched off, so closing the tab loses a game.";
