// Gives the page's names to the protocol's types, which are generated from its schema.

import type * as wire from "./messages.generated";

export type {
  ChallengeLine,
  Error as Refusal,
  Guess,
  Line,
  LiveGame,
  Lobby,
  Marked,
  OpenSeat,
  RaceState as Race,
  RaceSummary,
  Row,
  Rules,
  ServerMessage as Reply,
  Standings,
  Tally,
  Watch,
  Week,
  WeekLine,
} from "./messages.generated";

export type Role = keyof wire.Players;
export type Game = wire.State | wire.Over;

/** What is left out, the opponent decides. */
export type Terms = Pick<wire.OpenSeat, "rules" | "games" | "clock">;
export type RaceTerms = Pick<wire.RaceState, "rules" | "rounds" | "clock">;

/** A challenge, or a room's daily code: today's, unless it has a date. */
export type Target = Pick<wire.Results, "challenge" | "daily" | "room" | "date">;

// The page always makes its own token, and states rules in full.
export type Play = wire.Play & Terms & { token: string };
export type Enter = wire.Enter & { token: string };
export type Attempt = wire.Attempt & { token: string; name: string };
export type Opening = wire.Challenge;

/** The first request on a connection, which is sent again after each drop. */
export type Greeting = Play | Enter | Attempt | Opening | wire.Watch | wire.Results | wire.List | wire.Resume;
export type Order = wire.Start | wire.Stop | wire.Lock | wire.Remove | wire.Dismiss;
export type Move = wire.Secret | wire.Guess | wire.Resign | wire.Ready | wire.Leave | Order;
