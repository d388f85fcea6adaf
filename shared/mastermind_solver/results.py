"""Defines what the coach says, as the JSON that the lab prints and the server sends. This needs no NumPy."""

from typing import Literal

from msgspec import Struct

from mastermind_shared import Row, Rules

from .presses import Fact, Press

Level = Literal["easy", "medium", "hard"]
Verdict = Literal["best", "good", "weak", "mistake"]
POOR = "weak", "mistake"  # the verdicts that are worth a second try
StepKind = Literal["count", "row", "pair", "suppose"]
# A poor guess was played before, kept too many of a row's pegs or too few, had the wrong number of them in
# their places, or else fitted every row and told too little.
Slip = Literal["repeat", "kept", "dropped", "places", "vague"]


class Nudge(Struct, frozen=True):
    """Holds the help that comes before a guess is given away."""

    look: str  # where to look
    text: str  # what follows from it
    cites: tuple[int, ...]
    presses: tuple[Press, ...]  # the text, a deduction at a time


class HintResult(Struct, frozen=True, omit_defaults=True):
    code: str
    remaining: int
    proven: bool
    probe: bool  # it cannot be the secret
    few: tuple[str, ...] = ()  # the codes possible, if they are few
    nudge: Nudge | None = None


class Conflict(Struct, frozen=True):
    """Names an earlier row, from 1, and the marks that it would have got if the guess were the secret."""

    row: int
    exact: int
    misplaced: int


class ReviewedRow(Struct, frozen=True, kw_only=True, omit_defaults=True):
    code: str
    verdict: Verdict
    before: int  # codes possible
    after: int
    lost: float  # expected guesses, against best play
    proven: bool
    better: str | None = None
    notes: tuple[str, ...]
    cites: tuple[int, ...]  # the rows that the notes name, counted from 1
    conflict: Conflict | None = None
    presses: tuple[Press, ...] = ()  # one for each note
    slip: Slip | None = None  # if it was weak or a mistake, and did not win


class Review(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """In a game that was won, guesses = par + lost - luck."""

    par: float  # expected guesses with best play from the start
    par_proven: bool
    lost: float
    luck: float | None = None
    headline: str | None = None  # the game in one sentence
    worst: int | None = None  # the row that cost most, from 1, of those with a slip
    notes: tuple[str, ...]  # the figures of the game as a whole
    rows: tuple[ReviewedRow, ...]


class Step(Struct, frozen=True, omit_defaults=True):
    kind: StepKind
    cites: tuple[int, ...]  # rows, from 1
    facts: tuple[Fact, ...]
    text: str  # the reason and its conclusion
    look: str  # where to look, which gives neither away
    chain: tuple[str, ...] = ()  # the text, press by press, if it takes several
    presses: tuple[Press, ...] = ()


class Puzzle(Struct, frozen=True):
    rules: Rules
    level: Level
    rows: tuple[Row, ...]
    answer: str
    steps: tuple[Step, ...]


class Explanation(Struct, frozen=True, omit_defaults=True):
    rules: Rules
    rows: tuple[Row, ...]
    remaining: int
    steps: tuple[Step, ...]
    answer: str | None = None  # if only one code fits
    level: Level | None = None  # if the steps reach it


class Asked(Struct, frozen=True):
    """Answers, for one row of a game, whether its guess could have been the secret."""

    text: str
    cites: tuple[int, ...]
    press: Press


class Debrief(Struct, frozen=True):
    counts: tuple[int, ...]  # of the games that broke the code in one guess, in two, and so on
    unbroken: int
    average: float | None  # guesses, of those that broke it
    best: tuple[int, ...]  # the games with the best reasoning, by their place in the question, from 0
    rows: tuple[Row, ...]  # of a game that has something to teach
    answers: tuple[Asked, ...]  # for each of those rows after the first
