// The first screen: a form that becomes a `play` or a `list` request.

import { peg } from "./board.js";
import { $, recall, remember, setText } from "./dom.js";
import { rulesText } from "./words.js";

/** @import {Look, Play, Role, Rules} from "./protocol.js" */

const fields = /** @type {Record<string, HTMLInputElement & HTMLSelectElement>} */ (/** @type {unknown} */ ($("home")));
/** @param {string} name */
const number = (name) => (fields[name].value ? Number(fields[name].value) : undefined);
let presets = /** @type {Rules[]} */ ([]);

// Whatever is left at its default stays unstated, so that it fits an opponent's choice.
function chosenRules() {
  const rules = {
    preset: fields.preset.selectedIndex > 0 ? fields.preset.value : undefined,
    pegs: number("pegs"),
    turns: number("turns"),
    symbols: fields.symbols.value.trim().toLowerCase() || undefined,
    repeats: fields.unique.checked ? false : undefined,
  };
  const stated = Object.entries(rules).filter(([, value]) => value !== undefined);
  return stated.length ? Object.fromEntries(stated) : undefined;
}

function preview() {
  const preset = presets[fields.preset.selectedIndex];
  if (!preset) return;
  for (const name of /** @type {const} */ (["pegs", "turns", "symbols"])) fields[name].placeholder = `${preset[name]}`;
  const rules = { ...preset, ...chosenRules() };
  $("sample").replaceChildren(...[...rules.symbols].map((symbol) => peg(symbol, rules.symbols)));
  setText("about", rulesText(rules));
}

/** @param {Role | "any" | "solo" | "watch"} way @returns {Play | Look} */
function request(way) {
  const room = fields.room.value.trim() || undefined;
  if (way === "watch") return { type: "list", room };
  const seat = way === "solo" ? /** @type {const} */ ({ role: "breaker", opponent: "computer" }) : { role: way };
  return { type: "play", ...seat, name: fields.name.value, room, rules: chosenRules(), games: number("games"), clock: number("clock") };
}

/** @param {URLSearchParams} query @param {(request: Play | Look) => void} start */
export async function setUpHome(query, start) {
  fields.name.value = recall("localStorage", "name") ?? "";
  fields.room.value = query.get("room") ?? "";
  const role = query.get("role") ?? (query.has("room") ? "any" : "");
  if (["setter", "breaker", "any"].includes(role)) {
    const room = fields.room.value && ` in room ${fields.room.value}`;
    Object.assign($("invited"), { hidden: false, value: role, textContent: `Join${role === "any" ? "" : ` as the ${role}`}${room}` });
    $("solo").classList.remove("primary");
  } else {
    $("invited").remove(); // Enter presses a form's first button, hidden or not
  }
  $("home").oninput = preview;
  $("home").onsubmit = (event) => {
    event.preventDefault();
    remember("localStorage", "name", fields.name.value);
    start(request(/** @type {Role} */ (event.submitter?.getAttribute("value"))));
  };
  presets = await (await fetch("presets.json")).json();
  fields.preset.append(...presets.map(({ preset }) => new Option(preset)));
  preview();
}
