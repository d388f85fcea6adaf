"""Turns claims about the secret into the pieces from which a reason is drawn."""

from collections.abc import Iterator

from msgspec.structs import replace

from mastermind_shared.text import plural

from ..presses import EITHER_MARK, UNEQUAL, Fact, Light, LitRow, Note, Term
from .claims import NOTHING, Claims, Known, Tally


def marks_of(tally: Tally) -> Term:
    """Returns the marks of a row that a tally counts."""
    return Term("marks", tally.marks) if tally.total else so_many_marks(tally, 0)


def so_many_marks(tally: Tally, count: int) -> Term:
    """Returns a number of marks, of the kind that a tally counts."""
    if not count:
        return Term("lacks", "●" if tally.of_places else "●○")
    if count == tally.total:
        return Term("marks", tally.marks)
    if tally.of_places:
        return Term("marks", "●" * count)
    are_all_alike = len(set(tally.marks)) == 1 and count < tally.total
    return Term("marks", (tally.marks[0] if are_all_alike else EITHER_MARK) * count)


def would_but_got(tally: Tally, count: int) -> list[Term]:
    """Sets the marks that a row would get, which are too many or too few, against those that it got."""
    if tally.of_places or not count:
        would = so_many_marks(tally, count)
    else:  # Their kinds are not known.
        would = Term("words", f"{count}+ marks" if count > tally.total else f"only {plural(count, 'mark')}")
    return [replace(would, label="would get"), UNEQUAL, replace(marks_of(tally), label="got")]


def line_about(tally: Tally) -> Term:
    return Term("row", str(tally.row))


def lit_as(light: Light, tally: Tally, chosen: int) -> LitRow:
    return LitRow(tally.row, tuple(light if chosen & claim else "dim" for claim in tally.of_each_peg))


class Drawing:
    def __init__(self, claims: Claims) -> None:
        self.claims = claims
        self.symbols = claims.rules.symbols

    def lit(
        self, tally: Tally, given: Known, news: Known, *, spoken_of: int = 0, fits: bool | None = None
    ) -> LitRow:
        lights: list[tuple[int, Light]] = [
            (given.yes, "earns"),
            (given.no, "fails"),
            (news.yes, "must"),
            (news.no, "cannot"),
            (spoken_of, "named"),
        ]

        def light_of(claim: int) -> Light:
            return next((light for chosen, light in lights if chosen & claim), "dim")

        pegs = tuple(map(light_of, tally.of_each_peg))
        return LitRow(tally.row, pegs, counted="exact" if tally.of_places else "marks", fits=fits)

    def pegs(self, chosen: int) -> Term:
        """Returns a peg for each of these claims."""
        return Term("pegs", "".join(self.symbols[symbol] for symbol in self.claims.symbols_in(chosen)))

    def in_places(self, chosen: int) -> Term:
        """Returns a code with a space wherever these claims put nothing."""
        slots = [" "] * self.claims.pegs
        for place, symbol in self.claims.placings(chosen):
            slots[place] = self.symbols[symbol]
        return Term("pegs", "".join(slots))

    def notes(self, known: Known, *, beside: Known = NOTHING) -> tuple[Note, ...]:
        """Returns these claims, and nothing that follows from them.

        "At most one" makes a peg look doubtful, so it is "one" if the notes `beside` it have that peg.
        """
        claims = self.claims
        notes = []
        for index, symbol in enumerate(self.symbols):
            least = max(claims.counts(known.yes, index), default=0)
            most = min(claims.counts(known.no, index), default=claims.pegs + 1) - 1
            if most < claims.pegs:
                least = max(least, min(claims.least(beside, index), most))
            if known.decided & claims.copies[index]:
                notes.append(Note(symbol, min=least, max=most))
        for chosen, count in (known.yes, 1), (known.no, 0):
            for place, index in claims.placings(chosen):
                notes.append(Note(self.symbols[index], min=count, max=count, place=place + 1))
        return tuple(notes)

    def facts(self, before: Known, after: Known) -> tuple[Fact, ...]:
        """Returns all that is known of each place and each symbol of which more is known now."""
        return tuple(self._facts((after.yes & ~before.yes) | (after.no & ~before.no), after))

    def _facts(self, changed: int, known: Known) -> Iterator[Fact]:
        claims = self.claims
        for place in claims.places:
            if changed & claims.in_place[place]:
                yield Fact(place=place + 1, symbols=claims.possible(known, place))
        for index, symbol in enumerate(self.symbols):
            if changed & claims.copies[index]:
                yield Fact(symbol=symbol, min=claims.least(known, index), max=claims.most(known, index))
