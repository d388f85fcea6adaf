// What the page asks of the server's coach. A server without one leaves its <meta> out of the page.

import { codeCount, rulesKey } from "../model/rules.js";
import { table, updateTable } from "../state.js";

/**
 * @import {Rules} from "../model/protocol.js"
 * @import {Par} from "../model/results.js"
 */

const MOST_CODES = 1_000_000; // the coach refuses more
const HAS_COACH = Boolean(document.querySelector("meta[name=coach]"));

/** @type {Map<string, Par>} */
const pars = new Map();

/** @param {Rules} rules @returns {Promise<Par | undefined>} */
async function askPar({ pegs, symbols, turns, repeats }) {
  const query = new URLSearchParams({ pegs: `${pegs}`, symbols, turns: `${turns}`, repeats: `${repeats}` });
  try {
    const response = await fetch(`coach/review?${query}`);
    return response.ok ? await response.json() : undefined;
  } catch {
    return undefined;
  }
}

/**
 * A result does without par if the coach is off, busy or out of reach.
 * @param {Rules} rules
 */
export async function fetchPar(rules) {
  if (!HAS_COACH || codeCount(rules) > MOST_CODES) return;
  const key = rulesKey(rules);
  const par = pars.get(key) ?? (await askPar(rules));
  if (!par) return;
  pars.set(key, par);
  const shown = table();
  if (shown && rulesKey(shown.game.rules) === key) updateTable({ par });
}
