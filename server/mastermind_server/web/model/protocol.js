// Gives the protocol's messages their types. It holds no code.

/**
 * @typedef {"setter" | "breaker"} Role
 * @typedef {{preset: string, pegs: number, symbols: string, turns: number, repeats: boolean}} Rules
 * @typedef {{code: string, exact: number, misplaced: number}} Row
 * @typedef {{name: string, score: number, connected: boolean, ready: boolean, grace_left?: number,
 *   computer?: boolean, anonymous?: boolean, shown_as?: string, left?: boolean, wins?: number}} Player
 * @typedef {Record<Role, Player>} Players
 * @typedef {{number: number, games: number, over: boolean, winner?: Role, forfeited_by?: Role,
 *   by_points?: boolean}} Match
 * @typedef {{rules?: Rules, games?: number, clock?: number}} Terms what is left out, the opponent decides
 * @typedef {{name: string, role: Role | "any", yours?: boolean} & Terms} OpenSeat
 * @typedef {{game: string, players: Players, rules: Rules}} LiveGame
 */

/**
 * @typedef {object} Game
 * @property {"state" | "over"} type
 * @property {string} game
 * @property {"setting" | "guessing" | "over"} phase
 * @property {Role | "spectator"} role
 * @property {Rules} rules
 * @property {Row[]} rows
 * @property {Players} players
 * @property {Match} match
 * @property {number} [clock]
 * @property {number} [seconds_left]
 * @property {string} [secret]
 * @property {string} [outcome]
 * @property {Role} [forfeited_by]
 * @property {string} [race]
 * @property {string} [challenge]
 * @property {string} [date]
 * @property {boolean} [settled]
 * @property {string} [rules_name]
 * @property {number} [points]
 * @property {number} [par]
 * @property {boolean} [par_proven]
 */

/**
 * @typedef {object} Line One entrant in the standings.
 * @property {string} entrant
 * @property {string} name
 * @property {number} place
 * @property {number} points
 * @property {number} seconds
 * @property {boolean} connected
 * @property {"waiting" | "guessing" | "broken" | "out"} status
 * @property {[exact: number, misplaced: number][]} marks
 * @property {number} [took]
 * @property {string[]} [codes]
 * @property {number} [round_points]
 * @property {boolean} [unplaced]
 */

/**
 * @typedef {{phase: "gathering" | "racing" | "between" | "over", players: number, locked?: boolean}} RaceSummary
 * @typedef {{rules: Rules, rounds: number, clock: number}} RaceTerms
 * @typedef {{type: "race", race: string, room?: string, round: number, seconds_left?: number, host?: string,
 *   hosting: boolean, finished: number, standings: Line[], you?: Line, secret?: string, ranked: number,
 *   round_winner?: Line, host_anonymous?: boolean, planned_rounds?: number} & RaceSummary & RaceTerms} Race
 */

/**
 * @typedef {{name: string, place?: number, points: number}} Ranked
 * @typedef {Ranked & Pick<Line, "status" | "marks" | "codes">} ChallengeLine
 * @typedef {Ranked & {days: (number | null)[]}} WeekLine
 * @typedef {{monday: string, lines: WeekLine[], you?: WeekLine}} Week
 * @typedef {{challenge: string, by: string, rules: Rules, players: number, seconds_left: number}} ChallengeSummary
 * @typedef {{type: "standings", challenge?: string, rules: Rules, room?: string, open: boolean,
 *   seconds_left?: number, by?: string, drawn: boolean, date?: string, players: number, finished: number,
 *   lines: ChallengeLine[], you?: ChallengeLine, secret?: string, week?: Week, last_week?: Week}} Standings
 */

/**
 * @typedef {{type: "marked", game: string, turn: number} & Row} Marked
 * @typedef {{type: "lobby", games: LiveGame[], seats: OpenSeat[], race?: RaceSummary,
 *   daily?: {date: string, players: number}, challenges: ChallengeSummary[]}} Lobby
 * @typedef {{type: "error", code: string, message: string, id?: number}} Refusal
 * @typedef {{type: "waiting", others: OpenSeat[]}} Waiting
 * @typedef {Game | Marked | Race | Lobby | Standings | Refusal | Waiting | {type: "seated", token: string}} Reply
 */

/**
 * @typedef {{type: "play", role: Role | "any", opponent?: "computer", name?: string, room?: string,
 *   token: string} & Terms} Play
 * @typedef {{type: "enter", room?: string, name?: string, playing: boolean, rules: Rules, token: string,
 *   replaces?: string}} Enter
 * @typedef {{type: "watch", game: string, room?: string}} Watch
 * @typedef {{challenge?: string, daily?: true, room?: string}} Target a challenge, or a room's daily code
 * @typedef {{type: "attempt", name: string, token: string} & Target} Attempt
 * @typedef {{type: "challenge", token: string, name: string, code?: string, rules: Rules, days: number,
 *   room?: string}} Opening
 * @typedef {Play | Enter | Watch | Attempt | Opening | {type: "results", token?: string, name?: string} & Target
 *   | {type: "list", room?: string, tokens?: string[]}
 *   | {type: "resume", token: string}} Greeting
 * @typedef {{type: "guess", game: string, turn: number, code: string}} Guess
 * @typedef {{type: "start" | "stop", race: string, round: number, last?: boolean} & Partial<RaceTerms>
 *   | {type: "lock", race: string, locked: boolean}
 *   | {type: "remove", race: string, entrant: string}} Order
 * @typedef {Guess | Order | {type: "secret", game: string, code: string}
 *   | {type: "resign" | "ready", game: string} | {type: "leave"}} Move
 */

export {};
