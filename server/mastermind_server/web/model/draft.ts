// Edits the row being filled, and the breaker's pencil marks. An empty slot is "".

import { clamp } from "./numbers";
import type { Rules } from "./protocol";

export interface Draft {
  slots: string[];
  cursor: number; // one past the last slot when the row is full
  doubt?: string; // why the row may not be what was meant
  warned?: boolean; // whether the player has been asked to check it
  typing?: { text: string; before: Draft }; // the keys since any other edit, and the row before them
}

export interface Pencil {
  held: string[]; // by slot, the pegs that each new row starts with
  crossed: string;
}

/** A row that is being filled in, with the way to change it. */
export interface Entry {
  rules: Rules;
  draft: Draft;
  edit: (draft: Draft) => void;
}

export const NO_PENCIL: Pencil = { held: [], crossed: "" };

const put = (slots: string[], index: number, symbol: string) =>
  slots.map((old, at) => (at === index ? symbol : old));

export function filled(pegs: number, code: ArrayLike<string>): Draft {
  const slots = Array.from({ length: pegs }, (_, index) => code[index] ?? "");
  return { slots, cursor: slots.includes("") ? slots.indexOf("") : pegs };
}

export const moved = ({ slots }: Draft, slot: number): Draft => ({
  slots,
  cursor: clamp(slot, 0, slots.length),
});

/** Puts a peg at the cursor, which steps over held pegs. Returns null if there is no room. */
export function placed({ slots, cursor }: Draft, symbol: string, { held }: Pencil): Draft | null {
  const slot = cursor < slots.length ? cursor : slots.indexOf("");
  if (slot < 0) return null;
  const isHeld = (index: number) => slots[index] !== "" && slots[index] === held[index];
  const next = slots.findIndex((_, index) => index > slot && !isHeld(index));
  return { slots: put(slots, slot, symbol), cursor: next < 0 ? slots.length : next };
}

/** Empties the slot at the cursor, or else the one before it that is not held. */
export function erased({ slots, cursor }: Draft, { held }: Pencil): Draft {
  let slot = cursor;
  if (!slots[slot]) {
    do slot--;
    while (slots[slot] && slots[slot] === held[slot]);
  }
  return slot < 0 ? { slots, cursor } : { slots: put(slots, slot, ""), cursor: slot };
}

export const withPeg = ({ slots }: Draft, slot: number, symbol: string): Draft =>
  filled(slots.length, put(slots, slot, symbol));

/** Holds a peg, or lets it go. */
export function holding({ held, crossed }: Pencil, slot: number, symbol: string): Pencil {
  const next = Array.from({ length: Math.max(held.length, slot + 1) }, (_, index) => held[index] ?? "");
  return { held: put(next, slot, held[slot] === symbol ? "" : symbol), crossed: crossed.replace(symbol, "") };
}

/** Crosses a symbol out, or brings it back. */
export function crossing({ held, crossed }: Pencil, symbol: string): Pencil {
  if (crossed.includes(symbol)) return { held, crossed: crossed.replace(symbol, "") };
  return { held: held.map((old) => (old === symbol ? "" : old)), crossed: crossed + symbol };
}

/** A held peg that is replaced or deleted is held no longer. */
export const stillHeld = ({ held, crossed }: Pencil, { slots }: Draft): Pencil => ({
  held: held.map((old, slot) => (slots[slot] === old ? old : "")),
  crossed,
});
