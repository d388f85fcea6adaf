"""Holds the game as the client knows it. Line mode, the board and bots all read this one model."""

import time
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec.structs import replace

from mastermind_shared import Row
from mastermind_shared.commitment import commitment
from mastermind_shared.game import Role, other
from mastermind_shared.marking import count_pairs
from mastermind_shared.protocol import Marked, RaceState, Seated, State, Waiting

from . import events
from .events import Event
from .incoming import Dropped, Incoming, Twins

Need = Literal["secret", "guess", "ready", "rematch"]


def winner(state: State) -> Role | None:
    """Returns who won a finished game."""
    if state.forfeited_by:
        return other(state.forfeited_by)
    if state.outcome == "broken":
        return "breaker"
    return "setter" if state.outcome == "unbroken" else None


def next_turn(state: State) -> int:
    return len(state.rows) + 1


def is_running(state: State) -> bool:
    """Says whether a game takes another guess. Its last marks come just before the news that it is over."""
    was_broken = any(row.exact == state.rules.pegs for row in state.rows)
    return state.phase == "guessing" and not was_broken and len(state.rows) < state.rules.turns


def sealed(state: State) -> bool:
    """Says whether a game is over, while its secret waits for the others in its race or its challenge."""
    is_contest = state.race is not None or state.challenge is not None
    return is_contest and state.phase == "over" and state.secret is None


class _Game:
    """Follows one game, and checks it when it ends."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.promise: str | None = None  # the commitment, as it was first seen
        self.fraud: str | None = None  # what failed the check
        self.see(state)

    def see(self, state: State) -> None:
        self.promise = self.promise or state.commitment
        if state.phase == "over" and not sealed(state):
            self.fraud = self.fraud or _fraud(state, self.promise, seen=self.state.rows)
        self.state = state
        self._clock_at = time.monotonic()

    def see_marks(self, marked: Marked) -> None:
        state = self.state
        if (marked.game, marked.turn) == (state.game, next_turn(state)):
            row = Row(marked.code, marked.exact, marked.misplaced)
            self.state = replace(state, rows=(*state.rows, row), seconds_left=state.clock)
            self._clock_at = time.monotonic()

    @property
    def seconds_left(self) -> float | None:
        return _less_time_since(self.state.seconds_left, self._clock_at)


class GameState:
    """Head to head, `state` is the game that the player breaks, and `twin` is the one that they set."""

    def __init__(self) -> None:
        self.waiting: Waiting | None = None
        self.race: RaceState | None = None
        self.dropped = False
        self.grace = 0.0  # the seconds for which the server waits for an absent player
        self._games: list[_Game] = []
        self._state_at = 0.0
        self._race_at = 0.0

    def apply(self, message: Incoming) -> list[Event]:
        """Takes in a message, and returns what it changed."""
        games = self.games
        waiting = self.waiting
        race = self.race
        dropped = self.dropped
        self._update(message)
        found: list[Event] = [events.ConnectionChanged(up=dropped)] if dropped != self.dropped else []
        if isinstance(message, RaceState):
            found += events.in_race(race, message)
        elif self.waiting:
            found += events.in_queue(waiting, self.waiting)
        elif self.games != games:
            if waiting:
                found.append(events.Paired())
            found += _changes(games, self.games)
        return found

    def _update(self, message: Incoming) -> None:
        match message:
            case Dropped():
                self.dropped = True
            case Waiting():
                self.waiting = message
                self.dropped = False
            case Seated():
                self.grace = message.grace
            case RaceState():
                self.race = message
                self._race_at = time.monotonic()
                if message.phase == "gathering":  # Any game is from the last class's race.
                    self._games = []
                self.dropped = False
            case State():
                self._see([message])
            case Twins(first, second):
                # A spectator breaks neither, and has the earlier in front.
                self._see(
                    sorted([first, second], key=lambda game: (game.role == "setter", game.match.number))
                )
            case Marked():
                for game in self._games:
                    game.see_marks(message)

    def _see(self, states: list[State]) -> None:
        if [state.game for state in states] == [state.game for state in self.games]:
            for game, state in zip(self._games, states, strict=True):
                game.see(state)
        else:
            self._games = [_Game(state) for state in states]
        self._state_at = time.monotonic()
        self.waiting = None
        self.dropped = False

    # The games

    @property
    def games(self) -> list[State]:
        return [game.state for game in self._games]

    @property
    def state(self) -> State | None:
        return self._games[0].state if self._games else None

    @property
    def twin(self) -> State | None:
        return self._games[1].state if len(self._games) > 1 else None

    @property
    def is_choosing(self) -> bool:
        """Says whether the player has a secret to set."""
        return any(
            game.role == "setter" and game.phase == "setting" and not game.secret for game in self.games
        )

    @property
    def in_hand(self) -> State | None:
        """Returns the game that the player's next code is for."""
        return self.twin if self.twin and self.is_choosing else self.state

    @property
    def is_breaking(self) -> bool:
        return self.in_hand is not None and self.in_hand.role == "breaker"

    @property
    def has_ended(self) -> bool:
        """Says whether the game is over and, head to head, its twin too."""
        return bool(self._games) and all(game.phase == "over" for game in self.games)

    @property
    def promise(self) -> str | None:
        return self._games[0].promise if self._games else None

    @property
    def fraud(self) -> str | None:
        return next((game.fraud for game in self._games if game.fraud), None)

    @property
    def need(self) -> Need | None:
        """Returns what this player can do next."""
        state = self.state
        if state is None or state.role == "spectator":
            return None
        if self.is_choosing:
            return "secret"
        if self.has_ended:
            return None if state.race else _need_after(state)
        return "guess" if state.role == "breaker" and is_running(state) else None

    # The match or the race

    @property
    def match_is_over(self) -> bool:
        return self.state is not None and self.state.match.over

    @property
    def playing(self) -> bool:
        """Says whether this player has a seat in an unfinished match or race."""
        if self.race:
            return self.race.phase != "over"
        return self.state is not None and self.state.role != "spectator" and not self.state.match.over

    @property
    def deserted(self) -> bool:
        """Says whether there is nothing more to watch, unless someone comes back."""
        if self.state is None:
            return False
        setter = self.state.players.setter
        breaker = self.state.players.breaker
        if self.state.match.over:
            return not (setter.connected and breaker.connected)
        return not breaker.connected and (not setter.connected or setter.computer)

    @property
    def hosting(self) -> bool:
        return self.race is not None and self.race.hosting

    @property
    def seconds_left(self) -> float | None:
        """Returns the time on the player's own clock or, once that has stopped, on the other game's."""
        if self.race:
            return _less_time_since(self.race.seconds_left, self._race_at)
        games = reversed(self._games) if self.is_choosing else self._games
        return next((game.seconds_left for game in games if game.seconds_left is not None), None)

    def grace_left(self, role: str) -> float | None:
        return _less_time_since(self.state.players[role].grace_left, self._state_at) if self.state else None


def _changes(before: list[State], now: list[State]) -> Iterator[Event]:
    if before and before[0].game != now[0].game:
        before = []
    earlier = before[0] if before else None
    yield from events.in_game(earlier, now[0])
    if len(now) == 2:
        yield from events.in_twins(before, now)
    if not now[0].race:
        yield from events.in_match(earlier, now[0])


def _need_after(state: State) -> Need | None:
    is_ready = state.players[state.role].ready
    if not state.match.over:
        return None if is_ready else "ready"
    # An offer to someone who has gone still stands, but the player is free to look for another.
    return None if is_ready and state.players[other(state.role)].connected else "rematch"


def _less_time_since(seconds: float | None, then: float) -> float | None:
    return None if seconds is None else max(0.0, seconds - (time.monotonic() - then))


def _fraud(over: State, promise: str | None, seen: tuple[Row, ...]) -> str | None:
    """Checks a finished game, and the rows that were `seen` during it. Returns what is wrong, if anything."""
    if over.secret is None and promise is None and not over.rows:
        return None  # It ended before there was a secret.
    for rows in seen, over.rows:
        if wrong := check_marks(rows, secret=over.secret, salt=over.salt, promise=promise):
            return wrong
    if over.rows[: len(seen)] != seen:
        return "the rows changed during the game"
    return check_outcome(over.rows, over.secret, over.outcome)


def check_marks(
    rows: Sequence[Row], *, secret: str | None, salt: str | None, promise: str | None
) -> str | None:
    if secret is None or salt is None or commitment(salt, secret) != promise:
        return "the secret does not match the server's commitment"
    for turn, row in enumerate(rows, 1):
        if len(row.code) != len(secret) or count_pairs(secret, row.code) != row.marks:
            return f"the marks in row {turn} are wrong"
    return None


def check_outcome(rows: Sequence[Row], secret: str | None, outcome: str | None) -> str | None:
    was_guessed = any(row.code == secret for row in rows)
    return None if was_guessed == (outcome == "broken") else "the outcome does not follow from the rows"
