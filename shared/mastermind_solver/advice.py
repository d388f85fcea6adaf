"""Finds the best guess in a position: exact where that fits the budget, or else from a book or estimated."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from mastermind_shared import MastermindError, Row, Rules
from mastermind_shared.text import plural

from . import MAX_ROWS, TooLarge
from .book import book_guess
from .notes import FEW
from .openings import look_up
from .phrases import listed
from .search import OutOfBudget, Search
from .space import Codes, Space, space_of
from .strategies import estimate
from .symmetry import Symmetry

SMALL_GAME = 1296  # codes; such a game is searched from any position
ENDGAME = 64  # possible codes; any game is searched from here
ESTIMATE_PAIRS = 20_000_000  # of a guess and a secret, that are marked for an estimate
SMALL_GAME_BUDGET = 500e6  # the work of one search, as `Search` counts it
ENDGAME_BUDGET = 35e6


class Contradiction(MastermindError):
    """No code fits all the rows."""


class Hint(NamedTuple):
    code: str
    remaining: int
    proven: bool
    probe: bool  # it cannot be the secret
    expected: float | None  # guesses still to make, where proven
    few: tuple[str, ...] = ()  # the codes possible, if they are few
    won: bool = False

    def __str__(self) -> str:
        if self.won:
            return f"The game is already won: the secret is {self.code}."
        if self.remaining == 1:
            return f"Try {self.code}. It is the only code that fits every row."
        worth = "the best guess" if self.proven else "a strong guess, by the coach's estimate"
        advice = f"Try {self.code}. With {plural(self.remaining, 'code')} possible, it is {worth}"
        advice += ": it cannot be the secret, but it tells the most." if self.probe else "."
        return f"{advice} The secret is {listed(self.few, 'or')}." if self.few else advice


def search_for(space: Space) -> Search:
    """Returns a search with the budget of one hint."""
    return Search(space, SMALL_GAME_BUDGET if space.size <= SMALL_GAME else ENDGAME_BUDGET)


class Choice(NamedTuple):
    guess: int
    total: int | None  # the least total, if the guess is proven to reach it


def choose(search: Search, rows: Sequence[Row], secrets: Codes, symmetry: Symmetry) -> Choice:
    """Returns a guess from the surest source that has one: the table, a search, a book or an estimate."""
    space = search.space
    if entry := look_up(space.rules, rows):
        return Choice(space.number(entry.code), entry.total)
    if space.size <= SMALL_GAME or len(secrets) <= ENDGAME:
        with suppress(OutOfBudget):
            optimum = search.best(secrets, symmetry)
            return Choice(optimum.guess, optimum.total)
    if code := book_guess(space.rules, rows):
        return Choice(space.number(code), total=None)
    return Choice(estimate(space, secrets, symmetry, ESTIMATE_PAIRS), total=None)


def total_after(search: Search, rows: Sequence[Row], guess: int, secrets: Codes, symmetry: Symmetry) -> int:
    """Returns the least total if `guess` comes next. Raises `OutOfBudget`."""
    space = search.space
    total = len(secrets)
    for part in space.split(guess, secrets):
        row = space.row(space.text(guess), secret=part[0])
        optimum = look_up(space.rules, [*rows, row]) or search.best(part, symmetry.after(space, guess))
        total += optimum.total
    return total


def is_last_turn(rules: Rules, earlier: Sequence[Row]) -> bool:
    return len(earlier) == rules.turns - 1


def hint(rules: Rules, rows: Sequence[Row]) -> Hint:
    space = space_of(rules)
    secrets = possible_after(rules, rows)
    symmetry = Symmetry.of(space, (space.number(row.code) for row in rows))
    guess, total = choose(search_for(space), rows, secrets, symmetry)
    expected = None if total is None else total / len(secrets)
    proven = total is not None
    if is_last_turn(rules, rows) and guess not in secrets:
        # A probe cannot win, and every code that fits has the same chance.
        guess = int(secrets[0])
        expected = None
        proven = True
    return Hint(
        code=space.text(guess),
        remaining=len(secrets),
        proven=proven,
        probe=guess not in secrets,
        expected=expected,
        few=tuple(map(space.text, secrets)) if len(secrets) <= FEW else (),
        won=any(row.exact == rules.pegs for row in rows),
    )


def possible_after(rules: Rules, rows: Sequence[Row]) -> Codes:
    """Returns the codes that fit the rows. Raises `TooLarge`, or `Contradiction` if there are none."""
    if len(rows) > MAX_ROWS:
        raise TooLarge(f"a game has at most {MAX_ROWS} rows, not {len(rows):,}")
    secrets = space_of(rules).possible(rows)
    if len(secrets) == 0:
        raise Contradiction(_blame(rules, rows))
    return secrets


def remaining(rules: Rules, rows: Sequence[Row]) -> int:
    return len(space_of(rules).possible(rows))


def _blame(rules: Rules, rows: Sequence[Row]) -> str:
    """Names rows that no code fits, none of which can be left out, and the likeliest to be wrong."""

    def fit_without(left_out: int, numbers: list[int]) -> bool:
        return remaining(rules, [rows[number - 1] for number in numbers if number != left_out]) > 0

    every = list(range(1, len(rows) + 1))
    conflicting = every.copy()
    for number in reversed(every):
        if not fit_without(number, conflicting):
            conflicting.remove(number)
    if len(conflicting) == 1:
        return f"row {conflicting[0]} is impossible: no code gives that guess those marks"
    suspects = [number for number in conflicting if fit_without(number, every)]
    message = f"rows {listed(conflicting)} conflict: no code fits them all"
    if suspects and suspects != conflicting:
        message += f" (if only one mark is wrong, it is in row {listed(suspects, 'or')})"
    return message
