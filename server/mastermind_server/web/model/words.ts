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

export function termsText({ rules, games = 1, clock, role }: Terms & { role?: Play["role"] }, usual: Rules) {
  const parts = [rulesText(rules ?? usual)];
  if (role === "both" && games > 2) parts.push(noWrap(`${games / 2} rounds`));
  if (role !== "both" && games > 1) parts.push(noWrap(`${games} games`));
  if (clock) parts.push(noWrap(`${duration(clock)} a move`));
  return parts.join(" · ");
}

/** Returns the words that follow the terms. */
export const roomText = (room: string | undefined) => (room ? ` · room\u00a0${isolated(room)}` : "");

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

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** Keeps a name that is written from right to left from changing places with the numbers beside it. */
export const isolated = (name: string) => (RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : name);

export function nameOf({ players, role: viewer }: Game, role: Role) {
  return role === viewer ? "You" : isolated(players[role].shown_as ?? players[role].name);
}

/** Returns a player's name as it stands inside a sentence. */
export const objectOf = (game: Game, role: Role) => (role === game.role ? "you" : nameOf(game, role));

const FORFEITS: Record<string, string> = {
  resigned: "resigned",
  timeout: "ran out of time",
  abandoned: "abandoned the game",
};

/** Says who failed and how, with no full stop. It is empty for any other outcome. */
export function failureText(game: Game) {
  const { outcome = "", forfeited_by } = game;
  if (forfeited_by) return `${nameOf(game, forfeited_by)} ${FORFEITS[outcome] ?? "forfeited"}`;
  return outcome === "unbroken" ? `${nameOf(game, "breaker")} ran out of turns` : "";
}

export const turnText = ({ rows, rules }: Game) =>
  `${Math.min(rows.length + 1, rules.turns)} of ${rules.turns}`;

/** @param game one that is not over */
export function statusText(game: Game) {
  if (game.phase === "guessing")
    return game.role === "breaker"
      ? `Your guess ${turnText(game)}`
      : `${nameOf(game, "breaker")}: guess ${turnText(game)}`;
  // Head to head, a code that is set waits for the one that its breaker is setting.
  const chooser = game.commitment ? "breaker" : "setter";
  return chooser === game.role ? "Choose your secret" : `${nameOf(game, chooser)} is choosing…`;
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
  return `${nameOf(game, opponent)} ${game.tally?.result ? "offers a rematch!" : "is ready."}`;
}

export const NOT_SAVING = "This browser’s storage is full or switched off, so closing the tab loses a game.";

/** Says in a few words, under its breaker's name, how far a game has got. */
export function boardStatus(game: Game) {
  const { phase, outcome, rows, forfeited_by } = game;
  if (phase === "setting") return "not started";
  if (phase === "guessing") return `guess ${turnText(game)}`;
  if (outcome === "broken") return `broke it in ${rows.length}`;
  return forfeited_by === "setter" ? "need not break it" : "did not break it";
}
