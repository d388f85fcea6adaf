// The code being put together. An empty slot is "", and the cursor may stand one past the last slot.

/** @typedef {{slots: string[], cursor: number}} Draft */

/** @param {number} pegs @param {string} code @returns {Draft} */
export const filled = (pegs, code) => ({ slots: Array.from({ length: pegs }, (_, index) => code[index] ?? ""), cursor: code.length });

/** @param {Draft} draft @param {number} slot @returns {Draft} */
export const moved = ({ slots }, slot) => ({ slots, cursor: Math.max(0, Math.min(slots.length, slot)) });

/** @param {Draft} draft @param {string} symbol @returns {Draft} */
export function placed(draft, symbol) {
  const slot = draft.cursor < draft.slots.length ? draft.cursor : draft.slots.indexOf("");
  return slot < 0 ? draft : { slots: draft.slots.map((old, index) => (index === slot ? symbol : old)), cursor: slot + 1 };
}

/** @param {Draft} draft @returns {Draft} */
export function erased({ slots, cursor }) {
  const slot = slots[cursor] ? cursor : Math.max(0, cursor - 1);
  return { slots: slots.map((old, index) => (index === slot ? "" : old)), cursor: slot };
}
