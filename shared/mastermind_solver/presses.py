"""Defines what one press of Help shows: a sentence, and all that is needed to draw it. This needs no NumPy.

A drawing has three parts. Some rows are lit, peg by peg. Under them is a `picture`, which reads like a sum,
as in `1 4 = ●○ → no 6`. And in the notes, what is `given` and what is `found` stand out.
"""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

MOST_WORDS = 30  # in one press
EITHER_MARK = "◐"  # In a picture, it stands for a mark that may be of either kind.

# A peg is known to earn a mark or none, or is now found to. It would earn a certain mark.
# Or it is only spoken of, or plays no part.
Light = Literal["earns", "fails", "must", "cannot", "would-exact", "would-misplace", "named", "dim"]
Counted = Literal["marks", "exact"]
TermKind = Literal[
    "given",
    "found",
    "supposed",
    "pegs",
    "shared",
    "struck",
    "code",
    "marks",
    "lacks",
    "sign",
    "words",
    "row",
    "trial",
    "bar",
]


class Fact(Struct, frozen=True, omit_defaults=True):
    """Says that the peg in a `place`, from 1, is one of some `symbols`, or how often a `symbol` occurs."""

    place: int | None = None
    symbols: str | None = None
    symbol: str | None = None
    min: int | None = None
    max: int | None = None


class Note(Struct, frozen=True, omit_defaults=True):
    """Says how many of a symbol there are, in the secret or else in one `place` of it, from 1."""

    symbol: str
    min: int
    max: int
    place: int | None = None


class LitRow(Struct, frozen=True, omit_defaults=True):
    row: int  # from 1
    pegs: tuple[Light, ...] = ()  # With none, the row is lit as a whole.
    counted: Counted = "marks"  # which of its marks matter
    fits: bool | None = None  # whether what is being tried gives it the marks that it got


class Term(Struct, frozen=True, omit_defaults=True):
    """Holds one piece of a picture.

    | Kind | Draws |
    |---|---|
    | `given`, `found`, `supposed` | the press's notes of that name |
    | `pegs` | its text, in which `?` is a covered peg and a space an empty place |
    | `shared`, `struck`, `code` | the same, as pegs that two rows share, that earn nothing, or a whole code |
    | `marks`, `lacks` | marks that a row has, or has none of |
    | `sign`, `words` | its text |
    | `row` | the start of a line about the row of that number |
    | `trial` | a code over the lit row, as if it were the secret |
    | `bar` | a guess, and a bar for the codes that it leaves |
    """

    kind: TermKind
    text: str = ""
    length: float = 0  # of a bar, from 0 to 1
    label: str = ""  # a few words that say what it is


class Press(Struct, frozen=True, omit_defaults=True):
    text: str
    rows: tuple[LitRow, ...] = ()
    picture: tuple[Term, ...] = ()
    given: tuple[Note, ...] = ()  # what it takes from the notes
    found: tuple[Note, ...] = ()  # what it concludes
    facts: tuple[Fact, ...] = ()  # every line of the notes that it changes
    supposed: tuple[Note, ...] = ()
    pencil: bool = False  # It rests on what is supposed, so the next press without this rubs its facts out.
    clash: bool = False  # It shows something that cannot be.


GIVEN = Term("given")
FOUND = Term("found")
SUPPOSED = Term("supposed")
SO = Term("sign", "→")
PLUS = Term("sign", "+")
EQUALS = Term("sign", "=")
UNEQUAL = Term("sign", "≠")
TOO_MANY = Term("words", "too many for")
TOO_FEW = Term("words", "too few for")
PERHAPS = Term("sign", "?")
RIGHT = Term("sign", "✓")
WRONG = Term("sign", "✗")


def rows_lit(presses: Iterable[Press]) -> tuple[int, ...]:
    return tuple(sorted({lit.row for press in presses for lit in press.rows}))
