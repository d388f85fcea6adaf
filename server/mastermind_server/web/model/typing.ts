// Turns keys and pasted text into pegs. What is played is what was meant, or nothing.

import { type Draft, erased, filled, type Pencil, placed } from "./draft";
import type { Rules } from "./protocol";
import { COLOURS } from "./rules";
import { count, palette } from "./words";

const SEPARATOR = /[\s,;:./\\|+_،؛、。·・•\-\u2010-\u2015\u2212'"`\u2018-\u201f«»‹›「」()[\]{}<>]/;
const INVISIBLE = /\p{Cf}/gu;
const NAMES = Object.values(COLOURS);

const isDigit = (codePoint: number) => /\p{Nd}/u.test(String.fromCodePoint(codePoint));

/** Unicode has each script's digits in order from 0 to 9, and some of those runs follow one another. */
function westernDigit(digit: string) {
  const codePoint = digit.codePointAt(0) ?? 0;
  let before = 0;
  while (isDigit(codePoint - before - 1)) before += 1;
  return `${before % 10}`;
}

const plain = (text: string) =>
  text
    .replace(INVISIBLE, "")
    .normalize("NFKC")
    .replace(/\p{Nd}/gu, westernDigit)
    .toLowerCase();

/**
 * Returns the character that a key stands for. On AZERTY the digits need Shift, and a Cyrillic layout has no r,
 * so such a key counts as what is printed in its place on a US keyboard.
 */
export function character(
  { key, code, shiftKey }: { key: string; code: string; shiftKey: boolean },
  { symbols }: Rules,
) {
  const typed = plain(key);
  if (/^[a-z0-9]$/.test(typed)) return typed;
  const [, digit, letter] = /^(?:Digit(.)|Key(.))$/.exec(code) ?? [];
  if (digit && !shiftKey && symbols.includes(digit)) return digit;
  return letter && /\p{L}/u.test(typed) ? letter.toLowerCase() : typed;
}

/** Returns the pegs in some text, and what is wrong with it. A colour's name is one peg, as soon as it can be nothing else. */
function read(text: string, rules: Rules) {
  const isSymbol = (char: string) => rules.symbols.includes(char);
  const names = NAMES.filter((name) => isSymbol(name[0]));
  const words = text.split(SEPARATOR);
  let pegs = "";
  let doubt = "";
  for (const [index, word] of words.entries()) {
    const isUnfinished = index === words.length - 1;
    const stray = [...word].find((char) => !isSymbol(char));
    const name = stray && names.find((name) => (isUnfinished ? name.startsWith(word) : name === word));
    pegs += name ? name[0] : [...word].filter(isSymbol).join("");
    if (!stray || name) continue;
    const meantAsName = words.length > 1 && /^\p{L}{3,20}$/u.test(word);
    doubt ||= `${meantAsName ? `“${word}”` : stray} is not one of ${palette(rules)}.`;
  }
  return { pegs, doubt };
}

/** A few pegs go in at the cursor, and a whole code replaces the row. */
function withText(before: Draft, text: string, rules: Rules, pencil: Pencil): Draft {
  let { pegs, doubt } = read(text, rules);
  let draft = pegs.length < rules.pegs ? before : filled(rules.pegs, "");
  for (const symbol of pegs) {
    const next = placed(draft, symbol, pencil);
    if (next) draft = next;
    else doubt ||= `A code has only ${rules.pegs} pegs.`;
  }
  return { slots: draft.slots, cursor: draft.cursor, doubt: doubt || undefined, typing: { text, before } };
}

/**
 * The text is read again at each key, since "gr" is two pegs and "gre" is the start of one.
 * @param paused which, after a whole code, begins a new one
 */
export function typed(draft: Draft, char: string, rules: Rules, pencil: Pencil, paused = false) {
  const { typing, doubt, slots } = draft;
  const isWholeCode = !doubt && typing?.text.length === rules.pegs && !slots.includes("");
  if (!typing || (paused && isWholeCode)) return withText(draft, plain(char), rules, pencil);
  return withText(typing.before, typing.text + plain(char), rules, pencil);
}

/** Backspace takes back the keys that were refused, and otherwise a peg. */
export function backspaced(draft: Draft, rules: Rules, pencil: Pencil) {
  if (!draft.doubt || !draft.typing) return erased(draft, pencil);
  const looksTheSame = ({ slots }: Draft) => slots.join() === draft.slots.join();
  let shorter = draft;
  while (shorter.doubt && shorter.typing?.text && looksTheSame(shorter))
    shorter = withText(shorter.typing.before, shorter.typing.text.slice(0, -1), rules, pencil);
  return shorter;
}

/** Returns a whole code, or what is wrong with the text. */
export function pasted(text: string, rules: Rules): Draft | string {
  const { pegs, doubt } = read(`${plain(text)} `, rules);
  if (doubt) return doubt;
  return pegs.length === rules.pegs
    ? filled(rules.pegs, pegs)
    : `${count(pegs.length, "peg")} given, ${rules.pegs} needed.`;
}

/** Says why a row cannot be played. */
export function fault({ slots }: Draft, { repeats }: Rules) {
  if (slots.includes("")) return "Fill every hole first.";
  const repeated = slots.find((symbol, index) => slots.indexOf(symbol) < index);
  return repeated && !repeats ? `${repeated} is repeated, and this game allows no repeats.` : "";
}

/** Says why a row that can be played should be looked at first. */
export function warning({ slots, doubt, warned }: Draft, earlier: string[]) {
  if (warned) return "";
  if (doubt) return `${doubt} Press again if this row is right.`;
  const turn = earlier.indexOf(slots.join("")) + 1;
  return turn ? `That was guess ${turn}. Press again to repeat it.` : "";
}
