// Lights the rows and the pegs that a reason speaks of, on any board.

import type { Press } from "../model/press";
import { classes } from "./dom";

const litRow = (press: Press | undefined, number: number) => press?.rows?.find(({ row }) => row === number);

/** Returns a row's classes, and its order among those that are lit, by which they stack as a board scrolls. */
export function lighting(press: Press | undefined, number: number) {
  const lit = litRow(press, number);
  if (!lit) return { lit: classes(press?.picture && "unlit"), order: undefined };
  const verdict = lit.fits ? "fits" : "misfits";
  return {
    lit: classes("cited", `counts-${lit.counted ?? "marks"}`, lit.fits !== undefined && verdict),
    order: press?.rows?.indexOf(lit),
  };
}

export const lightOn = (press: Press | undefined, number: number, place: number) =>
  litRow(press, number)?.pegs?.[place];
