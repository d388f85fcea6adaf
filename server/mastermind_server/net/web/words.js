// What the page says.

/** @import {Game, OpenSeat, Role, Row, Rules} from "./protocol.js" */

/** @type {Role[]} */
export const ROLES = ["setter", "breaker"];
/** @param {string} role @returns {Role} */
export const other = (role) => (role === "setter" ? "breaker" : "setter");
/** @param {string} text */
export const sentence = (text) => `${/^[b-z] |^a is/.test(text) ? text[0] : text[0].toUpperCase()}${text.slice(1)}.`;
/** @param {number} n @param {string} one */
const count = (n, one, many = `${one}s`) => `${n} ${n === 1 ? one : many}`;
/** @param {string} code */
const spelled = (code) => [...code].join(" ");

/** @param {Rules} rules */
export function rulesText({ pegs, turns, repeats }) {
  return `${pegs} pegs, ${count(turns, "turn")}, ${repeats ? "repeats allowed" : "no repeats"}`;
}

/** @param {Row} row @param {number} turn */
export function rowText(row, turn) {
  return `Guess ${turn}: ${spelled(row.code)}. ${row.exact} exact, ${row.misplaced} misplaced.`;
}

/** @param {OpenSeat} seat @param {string} role */
export function otherWaiterText(seat, role) {
  if (seat.role === role) return `${seat.name} is also waiting as a ${role}.`;
  const terms = [seat.rules && rulesText(seat.rules), seat.games && count(seat.games, "game"), seat.clock && `${seat.clock} s a move`];
  return `${seat.name} is waiting with other rules: ${terms.filter(Boolean).join("; ") || "no clock"}.`;
}

/** @param {Game} state */
export function statusText(state) {
  const { players, role, rows, rules } = state;
  const who = (/** @type {Role} */ seat) => (seat === role ? "You" : players[seat].name);
  if (state.phase === "setting") {
    return role === "setter" ? "Choose your secret." : `${who("setter")} is choosing the secret…`;
  }
  if (state.phase === "guessing") {
    const mover = role === "breaker" ? "Your" : `${who("breaker")}’s`;
    return `${mover} move: guess ${Math.min(rows.length + 1, rules.turns)} of ${rules.turns}.`;
  }
  const winner = state.forfeited_by ? other(state.forfeited_by) : state.outcome === "broken" ? "breaker" : "setter";
  const deed = {
    broken: `broke the code in ${count(rows.length, "guess", "guesses")}`,
    unbroken: "ran out of turns",
    resigned: "resigned",
    timeout: "ran out of time",
  }[state.outcome ?? ""];
  return `${winner === role ? "Congratulations! " : ""}${who(state.forfeited_by ?? "breaker")} ${deed ?? "abandoned the game"}.`;
}

/** @param {Game} state */
export function detailText(state) {
  const { players, match, role } = state;
  const parts = [];
  if (state.phase === "over" && state.secret) parts.push(`The secret was ${spelled(state.secret)}.`);
  if (match.over && match.games > 1) {
    parts.push(match.winner ? `${players[match.winner].name} wins the match.` : "The match is a draw.");
  }
  for (const [seat, player] of Object.entries(players)) {
    if (seat === role) continue;
    if (!player.connected) parts.push(`${player.name} ${match.over ? "has left" : "is disconnected"}.`);
    else if (player.ready) parts.push(`${player.name} ${match.over ? "offers a rematch" : "is ready"}.`);
  }
  return parts.join(" ");
}
