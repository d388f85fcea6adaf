// Edits the row being filled, and the breaker's pencil marks. An empty slot is "".

/**
 * @typedef {object} Draft
 * @property {string[]} slots
 * @property {number} cursor one past the last slot when the row is full
 * @property {string} [doubt] why the row may not be what was meant
 * @property {boolean} [warned] whether the player has been asked to check it
 * @property {{text: string, before: Draft}} [typing] the keys since any other edit, and the row before them
 *
 * @typedef {object} Pencil
 * @property {string[]} held by slot, the pegs that each new row starts with
 * @property {string} crossed
 */

/** @type {Pencil} */
export const NO_PENCIL = { held: [], crossed: "" };

/** @param {string[]} slots @param {number} index @param {string} symbol */
const put = (slots, index, symbol) => slots.map((old, at) => (at === index ? symbol : old));

/** @param {number} pegs @param {ArrayLike<string>} code @returns {Draft} */
export function filled(pegs, code) {
  const slots = Array.from({ length: pegs }, (_, index) => code[index] ?? "");
  return { slots, cursor: slots.includes("") ? slots.indexOf("") : pegs };
}

/** @param {Draft} draft @param {number} slot @returns {Draft} */
export const moved = ({ slots }, slot) => ({ slots, cursor: Math.max(0, Math.min(slots.length, slot)) });

/**
 * Puts a peg at the cursor, which steps over held pegs. Returns null if there is no room.
 * @param {Draft} draft
 * @param {string} symbol
 * @param {Pencil} pencil
 * @returns {Draft | null}
 */
export function placed({ slots, cursor }, symbol, { held }) {
  const slot = cursor < slots.length ? cursor : slots.indexOf("");
  if (slot < 0) return null;
  const next = slots.findIndex((old, index) => index > slot && (!old || old !== held[index]));
  return { slots: put(slots, slot, symbol), cursor: next < 0 ? slots.length : next };
}

/**
 * Empties the slot at the cursor, or else the one before it that is not held.
 * @param {Draft} draft
 * @param {Pencil} pencil
 * @returns {Draft}
 */
export function erased({ slots, cursor }, { held }) {
  let slot = cursor;
  if (!slots[slot]) {
    do slot--;
    while (slots[slot] && slots[slot] === held[slot]);
  }
  return slot < 0 ? { slots, cursor } : { slots: put(slots, slot, ""), cursor: slot };
}

/** @param {Draft} draft @param {number} slot @param {string} symbol @returns {Draft} */
export const withPeg = ({ slots }, slot, symbol) => filled(slots.length, put(slots, slot, symbol));

/**
 * Holds a peg, or lets it go.
 * @param {Pencil} pencil
 * @param {number} slot
 * @param {string} symbol
 * @returns {Pencil}
 */
export function holding({ held, crossed }, slot, symbol) {
  const next = Array.from({ length: Math.max(held.length, slot + 1) }, (_, index) => held[index] ?? "");
  return { held: put(next, slot, held[slot] === symbol ? "" : symbol), crossed: crossed.replace(symbol, "") };
}

/**
 * Crosses a symbol out, or brings it back.
 * @param {Pencil} pencil
 * @param {string} symbol
 * @returns {Pencil}
 */
export function crossing({ held, crossed }, symbol) {
  if (crossed.includes(symbol)) return { held, crossed: crossed.replace(symbol, "") };
  return { held: held.map((old) => (old === symbol ? "" : old)), crossed: crossed + symbol };
}

/**
 * A held peg that is replaced or deleted is held no longer.
 * @param {Pencil} pencil
 * @param {Draft} draft
 * @returns {Pencil}
 */
export const stillHeld = ({ held, crossed }, { slots }) => ({
  held: held.map((old, slot) => (slots[slot] === old ? old : "")),
  crossed,
});
