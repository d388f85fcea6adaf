"""Defines one game, as an immutable value: a move returns the next game or raises."""

from collections.abc import Sequence
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from .codes import parse_code
from .errors import NotAllowed
from .marking import Marks, count_pairs
from .rules import Rules

Role = Literal["setter", "breaker"]
Phase = Literal["setting", "guessing", "over"]
Forfeit = Literal["resigned", "abandoned", "timeout"]
Outcome = Literal["broken", "unbroken", "resigned", "abandoned", "timeout"]


def other(role: str) -> Role:
    return "breaker" if role == "setter" else "setter"


class Row(Struct, frozen=True, gc=False):
    """Holds a guess and its marks."""

    code: str
    exact: int
    misplaced: int

    @property
    def marks(self) -> Marks:
        return Marks(self.exact, self.misplaced)


class Game(Struct, frozen=True, omit_defaults=True, gc=False):
    """
    >>> game = Game(Rules.of(turns=1)).set_secret("1234").guess("1234")
    >>> game.outcome, game.winner, game.points
    ('broken', 'breaker', 1)
    """

    rules: Rules
    secret: str | None = None
    rows: tuple[Row, ...] = ()
    outcome: Outcome | None = None
    forfeited_by: Role | None = None

    @property
    def phase(self) -> Phase:
        if self.outcome:
            return "over"
        return "guessing" if self.secret else "setting"

    @property
    def winner(self) -> Role | None:
        if self.outcome is None:
            return None
        if self.forfeited_by:
            return other(self.forfeited_by)
        return "breaker" if self.outcome == "broken" else "setter"

    @property
    def points(self) -> int:
        """Returns what the setter has earned."""
        if self.forfeited_by:
            return self.rules.turns + 1 if self.forfeited_by == "breaker" else 0
        return len(self.rows) + (self.outcome == "unbroken")

    def set_secret(self, code: str) -> Self:
        if self.phase != "setting":
            raise NotAllowed("this game is over" if self.outcome else "the secret is already set")
        return replace(self, secret=parse_code(code, self.rules))

    def guess(self, code: str) -> Self:
        if self.outcome or self.secret is None:
            raise NotAllowed("this game is over" if self.outcome else "the secret is not set yet")
        code = parse_code(code, self.rules)
        exact, misplaced = count_pairs(self.secret, code)
        rows = (*self.rows, Row(code, exact, misplaced))
        if code == self.secret:
            return replace(self, rows=rows, outcome="broken")
        return replace(self, rows=rows, outcome="unbroken" if len(rows) == self.rules.turns else None)

    def forfeit(self, role: Role, outcome: Forfeit = "resigned") -> Self:
        if self.outcome:
            raise NotAllowed("this game is over")
        return replace(self, outcome=outcome, forfeited_by=role)


def contest_points(rules: Rules, rows: Sequence[Row]) -> int:
    """Returns what these guesses earn in a contest: for a broken code, one more than the turns left."""
    return rules.turns + 1 - len(rows) if rows and rows[-1].exact == rules.pegs else 0
