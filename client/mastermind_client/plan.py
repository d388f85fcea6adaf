"""Describes what the player asked for."""

import datetime
from typing import Any, Literal, Self

from msgspec import Struct, convert, to_builtins
from msgspec.structs import replace

from mastermind_shared import Row
from mastermind_shared.errors import UsageError
from mastermind_shared.game import other
from mastermind_shared.protocol import OpenSeat, WishedRole
from mastermind_shared.rules import RuleChoices, Rules, check_match, check_race, rules_key
from mastermind_shared.text import fold, label
from mastermind_solver import LEVELS
from mastermind_solver.results import Level

# The kinds of seat. A challenge is opened, attempted, or shown on a wall.
Kind = Literal["duel", "solo", "watch", "racer", "screen", "opener", "attempt", "wall", "puzzle"]


class Terms(Struct, frozen=True):
    """Says what a match or a race is played under, whoever chose it. A race's `games` are its rounds."""

    rules: Rules
    games: int
    clock: int


def choices_for(rules: Rules) -> RuleChoices:
    return convert(to_builtins(rules), RuleChoices)


def partner_of(role: WishedRole) -> WishedRole:
    """Returns the role to invite someone to, so that they pair with a player who waits in this one."""
    return other(role) if role in ("setter", "breaker") else role


class Plan(Struct, frozen=True, omit_defaults=True):
    kind: Kind
    role: WishedRole = "any"
    server: str | None = None  # a URL
    serve: bool = False  # whether this client runs a server for the LAN
    room: str = ""
    rules: RuleChoices | None = None
    games: int | None = None
    clock: int | None = None
    name: str = ""
    level: str | None = None
    game: str | None = None  # to watch
    rounds: int | None = None
    challenge: str | None = None  # An attempt or a wall without this id is for the daily code.
    date: datetime.date | None = None  # of the daily code, if not today's
    days: int | None = None
    name_given: bool = False  # whether the name was asked for, and is not just the usual one
    puzzle_level: Level | None = None
    seed: int | None = None  # of the puzzle that a link names
    rows: tuple[Row, ...] = ()  # of the puzzle that a link carries

    @property
    def in_challenge(self) -> bool:
        return self.kind in ("opener", "attempt", "wall")

    @property
    def in_race(self) -> bool:
        return self.kind in ("racer", "screen")

    @property
    def terms(self) -> Terms:
        fewest_games = 2 if self.role == "both" else 1
        rules = (self.rules or RuleChoices()).resolve()
        return Terms(rules, games=max(fewest_games, self.games or 0), clock=self.clock or 0)

    def check(self) -> None:
        """Raises a `MastermindError` that names what is wrong."""
        label(self.name, "name")
        label(self.room, "room")
        check_match(self.games, self.clock)
        check_race(self.rounds, self.clock)
        (self.rules or RuleChoices()).resolve()
        if self.level not in (None, *LEVELS):
            raise UsageError(f"a level is one of {', '.join(LEVELS)}")

    def continues(self, saved: "Plan") -> bool:
        """Says whether this asks for the same seat as `saved`, leaving the rules to `accepts`."""
        same_part = self.kind == saved.kind and self.role == saved.role
        same_server = self.serve == saved.serve and self.server == saved.server
        same_level = self.level in (None, saved.level or "fair")
        return same_part and same_server and same_level and fold(self.room) == fold(saved.room)

    def accepts(self, terms: Terms) -> bool:
        return (
            (self.rules is None or rules_key(self.rules.resolve()) == rules_key(terms.rules))
            and (self.rounds if self.in_race else self.games) in (None, terms.games)
            and self.clock in (None, terms.clock)
        )

    def stated(self) -> Self:
        """Returns the plan with no term left for an opponent to decide."""
        terms = self.terms
        return replace(self, rules=choices_for(terms.rules), games=terms.games, clock=terms.clock)

    def against(self, waiter: OpenSeat) -> Self:
        """Returns the plan that meets someone who is waiting, on their terms."""
        keeps_own_side = waiter.role == "any" and self.role != "both"
        role = self.role if keeps_own_side else partner_of(waiter.role)
        rules = choices_for(waiter.rules) if waiter.rules else None
        return replace(
            self, kind="duel", role=role, rules=rules, games=waiter.games, clock=waiter.clock
        ).stated()


def with_plan_upgraded(stored: dict[str, Any]) -> dict[str, Any]:
    """Takes a stored file whose plan may have a `mode` and a `race`, and gives that plan its `kind`."""
    match stored.get("plan"):
        case {"mode": mode, **plan}:
            race = plan.get("race")
            if race:
                kind = "racer" if race == "play" else race
            else:
                kind = "duel" if mode in ("join", "serve") else mode
            return stored | {"plan": plan | {"kind": kind, "serve": mode == "serve"}}
    return stored
