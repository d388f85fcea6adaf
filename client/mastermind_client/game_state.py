"""Holds the game as the client knows it. Line mode, the board and bots all read this one model."""

import time
from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from mastermind_shared import Row
from mastermind_shared.commitment import commitment
from mastermind_shared.game import Role, other
from mastermind_shared.marking import count_pairs
from mastermind_shared.protocol import Marked, RaceState, Seated, State, Waiting

from . import events
from .events import Event
from .incoming import Dropped, Incoming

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


def sealed(state: State) -> bool:
    """Says whether a game is over, while its secret waits for the others in its race or its challenge."""
    is_contest = state.race is not None or state.challenge is not None
    return is_contest and state.phase == "over" and state.secret is None


class GameState:
    def __init__(self) -> None:
        self.state: State | None = None
        self.waiting: Waiting | None = None
        self.race: RaceState | None = None
        self.dropped = False
        self.grace = 0.0  # the seconds for which the server waits for an absent player
        self.fraud: str | None = None  # what failed the check at the end of this game
        self._state_at = self._clock_at = self._race_at = 0.0
        self.promise: str | None = None  # the commitment, as it was first seen

    def apply(self, message: Incoming) -> list[Event]:
        """Takes in a message, and returns what it changed."""
        state = self.state
        waiting = self.waiting
        race = self.race
        dropped = self.dropped
        self._update(message)
        found: list[Event] = [events.ConnectionChanged(up=dropped)] if dropped != self.dropped else []
        if isinstance(message, RaceState):
            found += events.in_race(race, message)
        elif self.waiting:
            found += events.in_queue(waiting, self.waiting)
        elif self.state and self.state is not state:
            found += [events.Paired()] if waiting else []
            found += events.in_game(state, self.state)
        return found

    def _update(self, message: Incoming) -> None:
        now = time.monotonic()
        state = self.state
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
                self._race_at = now
                self.dropped = False
            case State():
                earlier = state if state and state.game == message.game else None
                if not earlier:
                    self.promise = self.fraud = None
                self.promise = self.promise or message.commitment
                if message.phase == "over" and not sealed(message):
                    self.fraud = self.fraud or _fraud(message, self.promise, earlier.rows if earlier else ())
                self.state = message
                self.waiting = None
                self.dropped = False
                self._state_at = self._clock_at = now
            case Marked() if state and (message.game, message.turn) == (state.game, next_turn(state)):
                rows = (*state.rows, Row(message.code, message.exact, message.misplaced))
                self.state = replace(state, rows=rows, seconds_left=state.clock)
                self._clock_at = now

    @property
    def need(self) -> Need | None:
        """Returns what this player can do next."""
        state = self.state
        if state is None or state.role == "spectator" or (state.race and state.phase == "over"):
            return None
        if state.phase == "over":
            ready = state.players[state.role].ready
            if not state.match.over:
                return None if ready else "ready"
            # An offer to someone who has gone still stands, but the player is free to look for another.
            return None if ready and state.players[other(state.role)].connected else "rematch"
        if state.phase == "setting":
            return "secret" if state.role == "setter" else None
        # `over` is on its way after such a row.
        ended = len(state.rows) >= state.rules.turns or any(
            row.exact == state.rules.pegs for row in state.rows
        )
        return "guess" if state.role == "breaker" and not ended else None

    @property
    def is_breaking(self) -> bool:
        return self.state is not None and self.state.role == "breaker"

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
    def seconds_left(self) -> float | None:
        if self.race:
            return _less_time_since(self.race.seconds_left, self._race_at)
        return _less_time_since(self.state.seconds_left, self._clock_at) if self.state else None

    @property
    def hosting(self) -> bool:
        return self.race is not None and self.race.hosting

    def grace_left(self, role: str) -> float | None:
        return _less_time_since(self.state.players[role].grace_left, self._state_at) if self.state else None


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
