"""Defines what the coach says, as the JSON that the lab prints and the server sends. This needs no NumPy."""

from msgspec import Struct


class HintResult(Struct, frozen=True, omit_defaults=True):
    code: str
    remaining: int
    proven: bool
    probe: bool  # it cannot be the secret
    few: tuple[str, ...] = ()  # the codes possible, if they are few


class Conflict(Struct, frozen=True):
    """Names an earlier row, from 1, and the marks that it would have got if the guess were the secret."""

    row: int
    exact: int
    misplaced: int


class ReviewedRow(Struct, frozen=True, kw_only=True, omit_defaults=True):
    code: str
    before: int  # codes possible
    after: int
    lost: float  # expected guesses, against best play
    proven: bool
    better: str | None = None
    notes: tuple[str, ...]
    cites: tuple[int, ...]  # the rows that the notes name, counted from 1
    conflict: Conflict | None = None


class Review(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """In a game that was won, guesses = par + lost - luck."""

    par: float  # expected guesses with best play from the start
    par_proven: bool
    lost: float
    luck: float | None = None
    notes: tuple[str, ...]  # on the game as a whole
    rows: tuple[ReviewedRow, ...]
