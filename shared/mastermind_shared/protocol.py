"""Defines version 1 of the wire protocol: the messages, typed by direction."""

import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

from .game import Phase, Role, Row
from .rules import RuleChoices, Rules

PORT = 1296
SUBPROTOCOL = "mastermind.v1"
SERVICE = "_mastermind._tcp.local."
TAKEN_OVER = 4001
MAX_TOKENS = 20  # in one `list`

WishedRole = Literal["setter", "breaker", "any", "both"]
Viewer = Literal["setter", "breaker", "spectator"]
RacePhase = Literal["gathering", "racing", "between", "over"]
EntrantStatus = Literal["waiting", "guessing", "broken", "out"]
RequestId = str | int | float | None
Token = Annotated[str, Meta(pattern="^[0-9a-fA-F]{32,64}$")]
GameId = Annotated[str, Meta(pattern="^[a-z0-9]{1,64}$")]


class Message(Struct, frozen=True, omit_defaults=True, tag_field="type", tag=str.lower):
    pass


# From the client


class Request(Message, frozen=True, kw_only=True):
    id: RequestId = None


class Play(Request, frozen=True):
    role: WishedRole
    opponent: Literal["human", "computer"] | None = None
    name: str | None = None
    rules: RuleChoices | None = None
    room: str | None = None
    games: int | None = None
    clock: int | None = None
    token: Token | None = None
    redirect: bool | None = None


class Secret(Request, frozen=True):
    game: str
    code: str


class Guess(Request, frozen=True):
    game: str
    turn: int
    code: str


class Resign(Request, frozen=True):
    game: str


class Ready(Request, frozen=True):
    game: str


class Resume(Request, frozen=True):
    token: str


class Leave(Request, frozen=True):
    pass


class List(Request, frozen=True):
    room: str | None = None
    tokens: Annotated[tuple[Token, ...], Meta(max_length=MAX_TOKENS)] | None = None  # the asker's own


class Watch(Request, frozen=True):
    game: str
    room: str | None = None
    twin: bool | None = None  # asks for both games of a match that is head to head


class Enter(Request, frozen=True):
    room: str | None = None
    name: str | None = None
    token: Token | None = None
    playing: bool | None = None
    can_host: bool | None = None
    rules: RuleChoices | None = None
    rounds: int | None = None
    clock: int | None = None
    replaces: Token | None = None  # This device's removed entrant. The newcomer sits out their round.


class Start(Request, frozen=True):
    race: str
    round: int
    rules: RuleChoices | None = None
    rounds: int | None = None
    clock: int | None = None


class Stop(Request, frozen=True):
    race: str
    round: int
    last: bool | None = None  # ends the race too


class Lock(Request, frozen=True):
    race: str
    locked: bool


class Remove(Request, frozen=True):
    race: str
    entrant: str


class Dismiss(Request, frozen=True):
    race: str


class Challenge(Request, frozen=True):
    token: Token
    name: str
    code: str | None = None  # without one, the server draws it
    rules: RuleChoices | None = None
    days: int | None = None
    room: str | None = None


class Attempt(Request, frozen=True):
    challenge: str | None = None
    daily: bool | None = None
    room: str | None = None
    name: str | None = None
    token: Token | None = None
    after: Token | None = None  # This device has already played or set the same code with it.


class Results(Request, frozen=True):
    challenge: str | None = None
    daily: bool | None = None
    room: str | None = None
    date: datetime.date | None = None
    token: Token | None = None
    name: str | None = None


Move = Secret | Guess | Resign | Ready
Order = Start | Stop | Lock | Remove | Dismiss
ClientMessage = Play | Move | Resume | Leave | List | Watch | Enter | Order | Challenge | Attempt | Results


# Parts of the server's messages


class OpenSeat(Struct, frozen=True, omit_defaults=True):
    name: str
    role: WishedRole
    rules: Rules | None = None
    games: int | None = None
    clock: int | None = None
    yours: bool | None = None


class Player(Struct, frozen=True, omit_defaults=True):
    name: str
    score: int
    connected: bool
    ready: bool
    grace_left: float | None = None
    computer: bool = False
    anonymous: bool = False  # gave no name
    shown_as: str | None = None  # where the name would not tell the players apart
    left: bool = False  # for good, and not by a lost connection
    wins: int = 0  # games of this match


class Players(Struct, frozen=True):
    setter: Player
    breaker: Player

    def __getitem__(self, role: str) -> Player:
        return self.setter if role == "setter" else self.breaker


class MatchStatus(Struct, frozen=True, omit_defaults=True):
    number: int
    games: int
    over: bool
    winner: Role | None = None
    forfeited_by: Role | None = None
    by_points: bool = False


class EachRole(Struct, frozen=True):
    setter: int
    breaker: int

    def __getitem__(self, role: str) -> int:
        return self.setter if role == "setter" else self.breaker


class Tally(Struct, frozen=True, omit_defaults=True):
    """Says how two people stand in guesses, over a match, or over a single game and its rematch."""

    match: GameId  # which the games that count together share
    games: int
    played: int
    guesses: EachRole
    won: EachRole  # tallies, since these two sat down
    drawn: int
    to_draw: int | None = None  # the guesses with which whoever has a game in hand would draw level
    result: Literal["setter", "breaker", "draw"] | None = None


class LiveGame(Struct, frozen=True, omit_defaults=True):
    game: GameId
    players: Players
    rules: Rules
    phase: Phase
    twin: GameId | None = None


class RaceSummary(Struct, frozen=True, omit_defaults=True):
    phase: RacePhase
    players: int
    locked: bool = False


class Line(Struct, frozen=True, omit_defaults=True):
    """Shows one entrant in a race's standings."""

    entrant: str
    name: str
    place: int
    points: int
    seconds: float
    connected: bool
    status: EntrantStatus
    guesses: int
    marks: tuple[tuple[int, int], ...]  # empty where they are withheld
    took: float | None = None
    codes: tuple[str, ...] | None = None
    round_points: int | None = None
    unplaced: bool = False  # nobody has scored yet, or they entered after the last round


class ChallengeLine(Struct, frozen=True, omit_defaults=True):
    name: str
    points: int
    status: EntrantStatus
    guesses: int
    marks: tuple[tuple[int, int], ...]  # empty where they are withheld
    place: int | None = None
    codes: tuple[str, ...] | None = None
    after: str | None = None  # who had already played or set this code on the same device


class WeekLine(Struct, frozen=True, omit_defaults=True):
    name: str
    points: int
    days: tuple[int | None, ...]  # from Monday, with None for a day that was not finished
    place: int | None = None


class Week(Struct, frozen=True, omit_defaults=True):
    monday: datetime.date
    lines: tuple[WeekLine, ...]
    you: WeekLine | None = None


class DailySummary(Struct, frozen=True):
    date: datetime.date
    players: int


class ChallengeSummary(Struct, frozen=True):
    challenge: GameId
    by: str
    rules: Rules
    players: int
    seconds_left: float


# From the server


class Waiting(Message, frozen=True):
    others: tuple[OpenSeat, ...]
    room: str | None = None


class Seated(Message, frozen=True):
    token: str
    grace: float
    server: str | None = None  # its id, which stays the same at a new address


class State(Message, frozen=True):
    game: GameId
    phase: Phase
    role: Viewer
    rules: Rules
    rows: tuple[Row, ...]
    players: Players
    match: MatchStatus
    clock: int | None = None
    seconds_left: float | None = None
    commitment: str | None = None
    secret: str | None = None
    salt: str | None = None
    outcome: str | None = None
    forfeited_by: Role | None = None
    race: str | None = None
    rules_name: str | None = None  # the preset that the rules play as
    points: int | None = None  # The breaker's for this game in a contest, and the setter's in a match.
    par: float | None = None
    par_proven: bool = False
    challenge: GameId | None = None
    date: datetime.date | None = None  # of a daily code
    settled: bool = False  # The challenge has been closed for so long that this game earns nothing.
    twin: GameId | None = None  # the game that is played at the same time, head to head
    tally: Tally | None = None


class Over(State, frozen=True):
    pass


class Marked(Message, frozen=True):
    game: GameId
    turn: int
    code: str
    exact: int
    misplaced: int


class Lobby(Message, frozen=True):
    games: tuple[LiveGame, ...]
    seats: tuple[OpenSeat, ...]
    challenges: tuple[ChallengeSummary, ...]
    race: RaceSummary | None = None
    daily: DailySummary | None = None
    server: str | None = None  # its id, which stays the same at a new address


class Standings(Message, frozen=True):
    rules: Rules
    open: bool
    drawn: bool
    players: int
    finished: int
    lines: tuple[ChallengeLine, ...]
    challenge: GameId | None = None  # a daily code has one only once somebody has tried it
    room: str | None = None
    seconds_left: float | None = None
    by: str | None = None
    date: datetime.date | None = None
    you: ChallengeLine | None = None
    secret: str | None = None
    salt: str | None = None
    settles_in: float | None = None  # the seconds until anyone may see the secret
    week: Week | None = None
    last_week: Week | None = None

    @property
    def has_settled(self) -> bool:
        return self.settles_in is None


class RaceState(Message, frozen=True, tag="race"):
    race: str
    rules: Rules
    rounds: int
    clock: int
    phase: RacePhase
    round: int
    hosting: bool
    players: int
    finished: int
    standings: tuple[Line, ...]
    ranked: int  # the lines of the whole standings, but for those who wait for the next race
    room: str | None = None
    seconds_left: float | None = None
    host: str | None = None
    you: Line | None = None
    secret: str | None = None
    salt: str | None = None
    round_winner: Line | None = None
    host_anonymous: bool = False
    opener: bool = False  # This listener can remove and dismiss, which a host who stands in cannot.
    locked: bool = False
    planned_rounds: int | None = None  # of a race that was cut short; the next has this many


class Redirect(Message, frozen=True):
    url: str


class Error(Message, frozen=True):
    code: str
    message: str
    id: RequestId = None
    retry_after: int | None = None  # seconds, where a limit will refuse the request for long


ServerMessage = Waiting | Seated | State | Over | Marked | Lobby | RaceState | Standings | Redirect | Error
