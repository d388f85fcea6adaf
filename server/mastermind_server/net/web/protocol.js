// The messages of docs/protocol.md, as types. No browser loads this file.

/**
 * @typedef {"setter" | "breaker"} Role
 * @typedef {{preset: string, pegs: number, symbols: string, turns: number, repeats: boolean}} Rules
 * @typedef {{code: string, exact: number, misplaced: number}} Row
 * @typedef {{name: string, score: number, connected: boolean, ready: boolean, grace_left?: number}} Player
 * @typedef {Record<Role, Player>} Players
 * @typedef {{number: number, games: number, over: boolean, winner?: Role, forfeited_by?: Role}} Match
 * @typedef {{name: string, role: Role | "any", rules?: Rules, games?: number, clock?: number}} OpenSeat
 * @typedef {{game: string, players: Players, rules: Rules}} LiveGame
 *
 * @typedef {{type: "state" | "over", game: string, phase: "setting" | "guessing" | "over",
 *   role: Role | "spectator", rules: Rules, rows: Row[], players: Players, match: Match,
 *   clock?: number, seconds_left?: number, commitment?: string, secret?: string,
 *   outcome?: string, forfeited_by?: Role}} Game
 * @typedef {{type: "marked", game: string, turn: number} & Row} Marked
 * @typedef {{type: "lobby", games: LiveGame[], seats: OpenSeat[]}} Lobby
 * @typedef {{type: "error", code: string, message: string, id?: string}} Refusal
 * @typedef {Game | Marked | Lobby | Refusal | {type: "waiting", others: OpenSeat[]}
 *   | {type: "seated", token: string}} Reply
 *
 * @typedef {{type: "play", role: Role | "any", opponent?: "computer", name?: string, room?: string,
 *   rules?: Partial<Rules>, games?: number, clock?: number, token?: string}} Play
 * @typedef {{type: "list", room?: string} | {type: "watch", game: string, room?: string}} Look
 * @typedef {Play | Look | {type: "resume", token: string}} Greeting
 * @typedef {{type: "guess", game: string, turn: number, code: string}
 *   | {type: "secret", game: string, code: string}
 *   | {type: "resign" | "ready", game: string} | {type: "leave"}} Move
 */

export {};
