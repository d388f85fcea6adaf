// Turns keys and pasted text into pegs. What is played is what was meant, or nothing.

import { erased, filled, placed } from "./draft.js";
import { COLOURS } from "./rules.js";
import { count, palette } from "./words.js";

/**
 * @import {Draft, Pencil} from "./draft.js"
 * @import {Rules} from "./protocol.js"
 */

const SEPARATOR = /[\s,;:./\\|+_、。·・•\-\u2010-\u2015\u2212'"`\u2018-\u201f«»‹›「」()[\]{}<>]/;
const INVISIBLE = /\p{Cf}/gu;
const NAMES = Object.values(COLOURS);

/** @param {string} text */
const plain = (text) => text.replace(INVISIBLE, "").normalize("NFKC").toLowerCase();

/**
 * Returns the character that a key stands for. On AZERTY the digits need Shift, and a Cyrillic layout has no r,
 * so such a key counts as what is printed in its place on a US keyboard.
 * @param {{key: string, code: string, shiftKey: boolean}} event @param {Rules} rules
 */
export function character({ key, code, shiftKey }, { symbols }) {
  const typed = plain(key);
  if (/^[a-z0-9]$/.test(typed)) return typed;
  const [, digit, letter] = /^(?:Digit(.)|Key(.))$/.exec(code) ?? [];
  if (digit && !shiftKey && symbols.includes(digit)) return digit;
  return letter && /\p{L}/u.test(typed) ? letter.toLowerCase() : typed;
}

/**
 * A colour's name is one peg, as soon as it can be nothing else.
 * @param {string} text
 * @param {Rules} rules
 */
function read(text, rules) {
  const known = (/** @type {string} */ symbol) => rules.symbols.includes(symbol);
  const words = text.split(SEPARATOR);
  let [pegs, doubt] = ["", ""];
  for (const [index, word] of words.entries()) {
    const unknown = [...word].find((each) => !known(each));
    const fits = (/** @type {string} */ name) =>
      index === words.length - 1 ? name.startsWith(word) : name === word;
    const name = unknown && NAMES.find((each) => fits(each) && known(each[0]));
    pegs += name ? name[0] : [...word].filter(known).join("");
    if (!unknown || name) continue;
    const meantAsName = words.length > 1 && /^\p{L}{3,20}$/u.test(word);
    doubt ||= `${meantAsName ? `“${word}”` : unknown} is not one of ${palette(rules)}.`;
  }
  return { pegs, doubt };
}

/**
 * A few pegs go in at the cursor, and a whole code replaces the row.
 * @param {Draft} before
 * @param {string} text
 * @param {Rules} rules
 * @param {Pencil} pencil
 * @returns {Draft}
 */
function withText(before, text, rules, pencil) {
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
 * @param {Draft} draft
 * @param {string} char
 * @param {Rules} rules
 * @param {Pencil} pencil
 * @param {boolean} paused which, after a whole code, begins a new one
 */
export function typed(draft, char, rules, pencil, paused = false) {
  const afresh =
    paused && !draft.doubt && draft.typing?.text.length === rules.pegs && !draft.slots.includes("");
  const { text, before } = (!afresh && draft.typing) || { text: "", before: draft };
  return withText(before, text + plain(char), rules, pencil);
}

/**
 * Backspace takes back a key that was refused, and otherwise a peg.
 * @param {Draft} draft
 * @param {Rules} rules
 * @param {Pencil} pencil
 */
export function backspaced(draft, rules, pencil) {
  const { doubt, typing } = draft;
  return doubt && typing
    ? withText(typing.before, typing.text.slice(0, -1), rules, pencil)
    : erased(draft, pencil);
}

/**
 * Returns a whole code, or what is wrong with the text.
 * @param {string} text
 * @param {Rules} rules
 * @returns {Draft | string}
 */
export function pasted(text, rules) {
  const { pegs, doubt } = read(`${plain(text)} `, rules);
  if (doubt) return doubt;
  return pegs.length === rules.pegs
    ? filled(rules.pegs, pegs)
    : `${count(pegs.length, "peg")} given, ${rules.pegs} needed.`;
}

/**
 * Says why a row cannot be played.
 * @param {Draft} draft
 * @param {Rules} rules
 */
export function fault({ slots }, { repeats }) {
  if (slots.includes("")) return "Fill every hole first.";
  const repeated = slots.find((symbol, index) => slots.indexOf(symbol) < index);
  return repeated && !repeats ? `${repeated} is repeated, and this game allows no repeats.` : "";
}

/**
 * Says why a row that can be played should be looked at first.
 * @param {Draft} draft
 * @param {string[]} earlier
 */
export function warning({ slots, doubt, warned }, earlier) {
  if (warned) return "";
  if (doubt) return `${doubt} Press again if this row is right.`;
  const turn = earlier.indexOf(slots.join("")) + 1;
  return turn ? `That was guess ${turn}. Press again to repeat it.` : "";
}
