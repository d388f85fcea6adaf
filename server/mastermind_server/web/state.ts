// Holds all that the page knows. It changes only through `update`, and is drawn whole each time.

import type { Draft, Pencil } from "./model/draft";
import type { Help } from "./model/hints";
import type { Played } from "./model/history";
import { type Invitation, isAgainstComputer } from "./model/invitation";
import type { Space } from "./model/layout";
import type { Press } from "./model/press";
import type {
  ChallengeLine,
  Line,
  Lobby,
  Move,
  OpenSeat,
  Race,
  Role,
  Row,
  Rules,
  Standings,
  Target,
} from "./model/protocol";
import type { Puzzle, Rung, Work } from "./model/puzzle";
import type { Debrief, Par, Review, Slip } from "./model/review";
import { type Choices, fromPreset, type Ranges, rulesOf } from "./model/rules";
import type { Games } from "./model/twins";
import { absenceText } from "./model/words";
import type { Place, Seat } from "./storage/seats";

/** A game, and what this player is doing with it. */
export interface Table extends Games {
  deadlines: Partial<Record<Role | "clock" | "twinClock", number>>; // times on this device's clock
  draft: Draft;
  pencil: Pencil;
  pencilling: boolean; // whether a peg that is tapped or typed is marked, not placed
  revealed: boolean; // whether the setter's secret is shown
  hinted?: boolean;
  advice?: string[]; // the coach's guess, by turn, where it has given one
  hint?: Press; // what the coach has just said
  help?: Help & { turn: number };
  par?: Par;
  comparison?: string; // the coach's line on the two games of a head to head
}

/** One game on the wall. */
export interface Tile {
  id: string; // of the game that was asked for; the match may have gone on to another
  listed: number; // when the lobby last had it
  moved: number; // when it was put up, or last had a guess
  games?: Games;
  clocks: Record<string, number | undefined>; // deadlines, by game
}

/** A look at a challenge's standings. */
export interface Visit {
  target: Target;
  standings?: Standings;
  wall?: boolean;
  expected?: string; // the id of the challenge that has just been played
  taken?: string; // a name that was refused, whose line is shown
  revealed?: boolean; // whether the secret is shown
  sharing?: boolean; // whether the result to share is shown
}

export interface Solving {
  puzzle: Puzzle;
  work: Work;
  draft: Draft;
  said?: Press; // anything but a press of the proof, which the work keeps
}

export type Screen =
  | { name: "home"; invitation: Invitation | null; word?: string }
  | { name: "wall"; room?: string; tiles: Tile[] }
  | { name: "connecting" }
  | { name: "waiting"; others: OpenSeat[] }
  | { name: "race" }
  | { name: "opening" }
  | { name: "puzzle"; solving?: Solving; retry?: () => void }
  | { name: "worksheet"; seed: string; level: string; puzzles?: Puzzle[] }
  | { name: "certificate"; holder: string }
  | ({ name: "challenge" } & Visit)
  | ({ name: "game" } & Table);

export interface ReviewedGame {
  rules: Rules;
  rows: Row[];
  secret?: string;
  advice?: string[];
}

export interface ReviewSheet {
  name: "review";
  game: ReviewedGame;
  step: number; // the row being shown, counted from 1, or 0 for the figures
  press?: number; // which of that row's presses, from 0
  answer?: Review | string; // or why there is none
  back?: Sheet; // For a second try, this is the review of the real game.
  practising?: Slip; // the kind of mistake for which the stats led here
}

/** Another guess for the row that a review is on, as it is being filled in. */
export interface RetrySheet {
  name: "retry";
  draft: Draft;
  review: ReviewSheet;
  back?: Sheet; // the review or, if this was offered before it, whatever led there
}

export interface ReplaySheet {
  name: "replay";
  line: ChallengeLine;
  rules: Rules;
  secret?: string;
  step: number; // how many rows are shown
}

export interface DebriefSheet {
  name: "debrief";
  answer: Debrief;
  step: number; // After the first step, each odd one asks about a row, and the next answers.
}

export interface PeopleSheet {
  name: "people";
  typed: string; // the name of someone new
}

export interface ElsewhereSheet {
  name: "elsewhere";
  share?: Share;
}

export interface FileSheet {
  name: "file";
  said?: string; // about the file that was opened
  failed?: boolean;
}

export type Question = "resign" | "leave" | "stop" | "finish" | "restart" | "afresh";

/** A sheet that needs nothing but the rest of the state. */
export type PlainSheet = "help" | "rules" | "terms" | "stats" | "host" | "invite" | "ladder" | Question;

/** What lies over the screen. Closing one goes to its `back`, if it has one. */
export type Sheet =
  | { name: PlainSheet }
  | { name: "remove"; line: Line }
  | PeopleSheet
  | ElsewhereSheet
  | FileSheet
  | ReviewSheet
  | RetrySheet
  | ReplaySheet
  | DebriefSheet;

export interface Share {
  url: string;
  qr?: string[];
  reachable: boolean;
  copied?: "link" | "private-link" | "shared";
}

export interface State {
  screen: Screen;
  sheet: Sheet | null;
  trouble: string;
  announcement: string;
  resultIsFresh: boolean; // too new to be dismissed
  hidesSecret: boolean; // head to head, from a rival who can see this screen
  showingQrCode: boolean; // on a race's screen, in place of the results

  // From the server
  place: Place | null;
  lobby: Lobby | null;
  race: Race | null;
  roundEnds?: number;
  debrief: { answer: Debrief; bestEntrants: string[] } | null;
  share: Share | null;
  unanswered: Move[];
  offline: boolean;

  // From this browser, for the person who is playing
  name: string;
  naming: boolean; // whether the name is being typed
  renaming?: { from: string; typed: string; takenBy?: string };
  room: string;
  days: number; // for which a new challenge is open
  choices: Choices;
  seats: Seat[];
  history: Played[];
  hasPlayed: boolean;
  savingFails: boolean;
  space: Space;
  now: number;
}

interface Setup {
  presets: Rules[];
  ranges: Ranges;
  coach: boolean;
  ladder: Rung[];
  summit: Rung; // above the ladder
  on_a_sheet: number; // puzzles
  enough: number; // puzzles solved on one rung, before the next is suggested
  version: string;
}

/** Holds what the server has written into the page. */
export const setup: Setup = JSON.parse(document.getElementById("setup")?.textContent ?? "");

export const usualRules = setup.presets[0];

export const state: Readonly<State> = {
  screen: { name: "connecting" },
  sheet: null,
  trouble: "",
  announcement: "",
  resultIsFresh: false,
  hidesSecret: false,
  showingQrCode: false,
  place: null,
  lobby: null,
  race: null,
  debrief: null,
  share: null,
  unanswered: [],
  offline: false,
  name: "",
  naming: true,
  room: "",
  days: 7,
  choices: fromPreset(usualRules),
  seats: [],
  history: [],
  hasPlayed: false,
  savingFails: false,
  space: { width: 0, height: 0, rem: 16 },
  now: 0,
};

let draw: (state: State) => void = () => {};

export function drawWith(view: (state: State) => void) {
  draw = view;
  update({});
}

export function update(changes: Partial<State>) {
  Object.assign(state, changes, { now: Date.now() });
  draw(state);
}

export const currentTable = () => (state.screen.name === "game" ? state.screen : null);

export const currentPuzzle = () => (state.screen.name === "puzzle" ? state.screen.solving : undefined);

export function updateTable(changes: Partial<Table>, more: Partial<State> = {}) {
  if (state.screen.name === "game") update({ ...more, screen: { ...state.screen, ...changes } });
}

export const openSheet = (name: PlainSheet) => update({ sheet: { name } });

/** Closes the sheet, or goes back to the one that opened it. */
export function closeSheet() {
  const { sheet, trouble } = state;
  const back = sheet && "back" in sheet ? sheet.back : null;
  update({ sheet: back ?? null, announcement: "", trouble: sheet?.name === "retry" ? "" : trouble });
}

export const isSolo = ({ place }: State) => Boolean(place && isAgainstComputer(place.request));

/** Says whether this tab is a race's big screen. */
export const isScreen = ({ place }: State) => place?.request.type === "enter" && !place.request.playing;

export const chosenRoom = ({ room }: State) => room.trim() || undefined;

export const chosenRules = ({ choices }: State) => rulesOf(choices, setup.presets);

export const deadline = (seconds: number | undefined) =>
  seconds === undefined ? undefined : Date.now() + seconds * 1000;

export function secondsTo({ now }: State, deadline: number | undefined) {
  return deadline === undefined ? undefined : Math.max(0, Math.ceil((deadline - now) / 1000));
}

export function absence(state: State, { game, deadlines }: Table) {
  return absenceText(game, {
    setter: secondsTo(state, deadlines.setter),
    breaker: secondsTo(state, deadlines.breaker),
  });
}
