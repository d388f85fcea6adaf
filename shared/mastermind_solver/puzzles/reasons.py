"""Gives each deduction its reason, in few words and as a picture.

Every method is given what was `known` before the deduction, and the `news` that it brings. The news of one
reason may take several presses, so a reason is kept apart from its conclusion.
"""

from typing import NamedTuple

from msgspec.structs import replace

from ..phrases import NUMBERS, ORDINALS, listed, one, plural_name, so_many
from ..presses import (
    EQUALS,
    FOUND,
    GIVEN,
    PLUS,
    SO,
    TOO_FEW,
    TOO_MANY,
    UNEQUAL,
    WRONG,
    LitRow,
    Term,
)
from .claims import NOTHING, Claims, Known, Tally
from .deductions import (
    AllFound,
    AllPlaced,
    Clash,
    Deduction,
    FewPlaces,
    JustEnough,
    MustFill,
    OnlyPlaces,
    Overlap,
    SamePeg,
    Share,
    UsedUp,
)
from .drawing import Drawing, line_about, lit_as, marks_of, so_many_marks, would_but_got
from .wording import Wording, amount, row_has

MOST_CROSSED = 5  # pegs that fit a picture on a phone. The notes show any more.


class Reason(NamedTuple):
    wordings: list[str]  # without the conclusion, the fullest first
    picture: list[Term]
    given: Known = NOTHING
    news: Known = NOTHING
    rows: tuple[LitRow, ...] = ()
    in_brief: str = ""  # the conclusion, where there is a shorter way than to list it


class Reasons:
    def __init__(self, claims: Claims) -> None:
        self.claims = claims
        self.words = Wording(claims)
        self.drawing = Drawing(claims)
        self._whole_code = Term("pegs", "?" * claims.pegs)

    def why(self, deduction: Deduction, known: Known, news: Known) -> list[Reason]:
        """Returns the reasons for any deduction but a supposition. One that argues two ways has two."""
        match deduction:
            case UsedUp():
                return [self._used_up(deduction, known, news)]
            case JustEnough():
                return [self._just_enough(deduction, known, news)]
            case Share():
                return self._share(deduction, known, news)
            case Overlap():
                return self._overlap(deduction, known, news)
            case SamePeg():
                return [self._same_peg(deduction, news)]
            case AllFound():
                return [self._all_found(deduction, known, news)]
            case OnlyPlaces():
                return [self._only_places(deduction, known, news)]
            case AllPlaced():
                return [self._all_placed(deduction, known, news)]
            case FewPlaces():
                return [self._few_places(deduction, known, news)]
            case MustFill():
                return [self._must_fill(deduction, known, news)]
        raise NotImplementedError(deduction)

    def _used_up(self, deduction: UsedUp, known: Known, news: Known) -> Reason:
        (tally,) = deduction.tallies
        given = Known(yes=tally.claims & known.yes)
        rows = (self.drawing.lit(tally, given, news),)
        if not given.yes:
            brief = "none of its pegs is in the right place" if tally.of_places else ""
            return Reason([row_has(tally)], [marks_of(tally), SO, FOUND], given, news, rows, brief)
        if tally.of_places:
            wordings = [f"{row_has(tally)}, and {self.words.said(given)}"]
        else:
            wordings = [f"{row_has(tally)}, from {self.words.pegs(given.yes)}"]
        wordings.append(f"{row_has(tally)}, from pegs that we know")
        brief = "its other pegs are not in the right place" if tally.of_places else ""
        return Reason(wordings, [GIVEN, EQUALS, marks_of(tally), SO, FOUND], given, news, rows, brief)

    def _just_enough(self, deduction: JustEnough, known: Known, news: Known) -> Reason:
        (tally,) = deduction.tallies
        given = Known(no=tally.claims & known.no)
        all_left = Known(yes=tally.claims & ~known.no)
        rows = (self.drawing.lit(tally, given, all_left),)
        left = [self.drawing.pegs(all_left.yes), EQUALS, marks_of(tally), SO, FOUND]
        if not given.no:
            return Reason([f"{row_has(tally)}, one for every peg"], left, given, news, rows)
        wordings = [
            f"{row_has(tally)}, but {self.words.said(given)}",
            f"{row_has(tally)}, and only {NUMBERS[tally.total]} of its pegs can count",
        ]
        return Reason(wordings, [GIVEN, SO, *left], given, news, rows)

    def _share(self, deduction: Share, known: Known, news: Known) -> list[Reason]:
        (tally,) = deduction.tallies
        name = self.words.names[deduction.symbol]
        copies = self.claims.copies[deduction.symbol]
        others = tally.claims & ~copies
        if not others:
            wording = f"row {tally.row} is all {plural_name(name)}, and has {amount(tally, tally.total)}"
            picture = [self.drawing.pegs(tally.claims), EQUALS, marks_of(tally), SO, FOUND]
            return [Reason([wording], picture, NOTHING, news, (self.drawing.lit(tally, NOTHING, news),))]

        reasons = []
        if news.yes:
            found = Known(yes=news.yes)
            given = Known(no=others & known.no)
            can_earn = others & ~known.no
            most = f"at most {NUMBERS[can_earn.bit_count()]}" if can_earn else "none"
            wording = f"{row_has(tally)}. Without {plural_name(name)} it could get {most}"
            rest = Term("pegs", self.drawing.pegs(can_earn).text, label="only") if can_earn else GIVEN
            picture = [rest, SO, *would_but_got(tally, can_earn.bit_count()), SO, FOUND]
            lit = self.drawing.lit(tally, given, found, spoken_of=can_earn)
            reasons.append(Reason([wording], picture, given, found, (lit,)))
        if news.no:
            found = Known(no=news.no)
            given = Known(yes=others & known.yes)
            too_many = self.claims.most(self.claims.learn(known, found), deduction.symbol) + 1
            tried = self.claims.up_to[deduction.symbol][too_many]
            wordings = [
                f"{row_has(tally)}, too few for {self.words.pegs(given.yes | tried)}",
                f"{row_has(tally)}, too few for {so_many(too_many, name)} as well",
            ]
            beside = [GIVEN, PLUS] if given.yes else []
            would = would_but_got(tally, (given.yes | tried).bit_count())
            picture = [*beside, self.drawing.pegs(tried), SO, *would, SO, FOUND]
            lit = self.drawing.lit(tally, given, found, spoken_of=tried)
            reasons.append(Reason(wordings, picture, given, found, (lit,)))
        return reasons

    def _overlap(self, deduction: Overlap, known: Known, news: Known) -> list[Reason]:
        first, second = deduction.tallies
        shared = first.claims & second.claims
        given = Known(yes=second.claims & ~shared & known.yes, no=first.claims & ~shared & known.no)
        needed = deduction.needed(known)
        marks = amount(first, needed)
        taken = given.yes.bit_count()  # of the second row's marks, by pegs of its own
        named = [listed(self.words.names_in(shared)), "the shared pegs"]

        draw = self.drawing.in_places if first.of_places else self.drawing.pegs
        pegs = replace(draw(shared), kind="shared")

        def reason(wordings: list[str], picture: list[Term], found: Known) -> Reason:
            rows = tuple(self.drawing.lit(tally, given, found, spoken_of=shared) for tally in (first, second))
            return Reason(wordings, [*picture, SO, FOUND], given, found, rows)

        def bound(tally: Tally, limit: str) -> list[Term]:
            return [line_about(tally), pegs, EQUALS, so_many_marks(tally, needed), Term("words", limit)]

        def all_marks(tally: Tally, own: int, *, left_out: int = 0) -> list[Term]:
            more = [PLUS, draw(own)] if own else []
            if left_out:
                more.append(replace(draw(left_out), kind="struck"))
            return [line_about(tally), pegs, *more, EQUALS, marks_of(tally)]

        reasons = []
        if news.yes:
            if taken:
                takers = "A known peg takes" if taken == 1 else "Known pegs take"
                leaves = f"{row_has(second)}. {takers} {NUMBERS[taken]}, leaving only {NUMBERS[needed]} for"
                limits = [f"{leaves} {which}" for which in named]
            else:
                limits = [f"row {second.row} shows that {which} earn at most {marks}" for which in named]
            wordings = [f"{limit}, but {row_has(first)}" for limit in limits]
            picture = bound(second, "at most") + all_marks(first, first.claims & ~shared & ~known.no)
            reasons.append(reason(wordings, picture, Known(yes=news.yes)))
        if news.no:
            that = "With what we know, that" if taken else "That"
            wordings = [
                f"row {first.row} needs {marks} from {which}. {that} uses up row {second.row}"
                for which in named
            ]
            picture = bound(first, "at least") + all_marks(second, given.yes, left_out=news.no)
            reasons.append(reason(wordings, picture, Known(no=news.no)))
        return reasons

    def _same_peg(self, deduction: SamePeg, news: Known) -> Reason:
        first, second = deduction.tallies
        name = self.words.names[deduction.symbol]
        here, there = (tally.claims & self.claims.places_of[deduction.symbol] for tally in deduction.tallies)
        peg = Term("pegs", self.claims.rules.symbols[deduction.symbol])
        lit_first = lit_as("would-exact", first, here)
        if second.total == 0:
            wording = f"the same {name} cannot be ● in row {first.row} and ○ in row {second.row}"
            picture = [peg, Term("marks", "●"), UNEQUAL, peg, Term("marks", "○"), SO, FOUND]
            rows = lit_first, lit_as("would-misplace", second, there)
            return Reason([wording], picture, NOTHING, news, rows)
        given = Known(no=self.claims.more_than(deduction.symbol, 1))
        wording = f"rows {first.row} and {second.row} have only ●, but one {name} cannot be in both places"
        places = [self.drawing.in_places(here), UNEQUAL, self.drawing.in_places(there)]
        rows = lit_first, lit_as("would-exact", second, there)
        return Reason([wording], [*places, SO, FOUND], given, news, rows)

    def _all_found(self, deduction: AllFound, known: Known, news: Known) -> Reason:
        tallies = deduction.tallies
        given = Known(yes=deduction.others(self.claims) & known.yes)
        whole = f"all {NUMBERS[self.claims.pegs]} pegs"
        terms = [marks_of(tally) for tally in tallies] + ([GIVEN] if given.yes else [])
        added_up = [each for term in terms for each in (PLUS, term)][1:]
        picture = [*added_up, EQUALS, self._whole_code, SO, FOUND]
        rows = tuple(self.drawing.lit(tally, NOTHING, news, spoken_of=tally.claims) for tally in tallies)
        if not tallies:
            wordings = [f"we know {whole}: {self.words.pegs(given.yes)}", f"we know {whole}"]
            return Reason(wordings, picture, given, news, rows, "there is nothing else")

        if len(tallies) == 1:
            marks = f"row {tallies[0].row}'s marks"
        else:
            marks = f"rows {tallies[0].row} and {tallies[1].row} share nothing. Their marks"
        extras = [f", with {self.words.pegs(given.yes)},", ", with the pegs we know,"] if given.yes else [""]
        return Reason([f"{marks}{extra} make {whole}" for extra in extras], picture, given, news, rows)

    def _only_places(self, deduction: OnlyPlaces, known: Known, news: Known) -> Reason:
        name = self.words.names[deduction.symbol]
        places = self.claims.places_of[deduction.symbol]
        count = (places & ~known.no).bit_count()
        given = Known(yes=self.claims.up_to[deduction.symbol][count], no=places & known.no)
        if count == 1:
            wording = f"the secret has {one(name)}, and only one place for it"
        else:
            wording = f"the secret has {so_many(count, name)}, and only {NUMBERS[count]} places for them"
        return Reason([wording], [GIVEN, SO, FOUND], given, news)

    def _all_placed(self, deduction: AllPlaced, known: Known, news: Known) -> Reason:
        placed = self.claims.places_of[deduction.symbol] & known.yes
        count = placed.bit_count()
        given = Known(yes=placed, no=self.claims.more_than(deduction.symbol, count))
        copies = so_many(count, self.words.names[deduction.symbol])
        where = f"{'is' if count == 1 else 'are'} {listed(self.words.places(placed))}"
        return Reason([f"the secret has only {copies}, which {where}"], [GIVEN, SO, FOUND], given, news)

    def _few_places(self, deduction: FewPlaces, known: Known, news: Known) -> Reason:
        name = self.words.names[deduction.symbol]
        places = self.claims.places_of[deduction.symbol]
        if left := self.words.places(places & ~known.no):
            wording = f"{one(name)} can only be {listed(left, 'or')}"
        else:
            wording = f"no place is left for {one(name)}"
        return Reason([wording], [GIVEN, SO, FOUND], Known(no=places & known.no), news)

    def _must_fill(self, deduction: MustFill, known: Known, news: Known) -> Reason:
        name = self.words.names[deduction.symbol]
        given = Known(no=self.claims.about_counts & ~self.claims.copies[deduction.symbol] & known.no)
        others = deduction.others(self.claims, known)
        if not others:
            return Reason([f"everything but {name} is ruled out"], [GIVEN, SO, FOUND], given, news)
        wordings = [
            f"apart from {plural_name(name)}, only {self.words.pegs(others)} can be in it",
            f"without {plural_name(name)} there are too few pegs",
        ]
        return Reason(
            wordings, [self.drawing.pegs(others), TOO_FEW, self._whole_code, SO, FOUND], given, news
        )

    def last_left(self, place: int, known: Known) -> Reason:
        """Points out a place that has one symbol left."""
        in_place = self.claims.in_place[place]
        wording = f"all else is crossed out in the {ORDINALS[place]} place"
        others = in_place & known.no
        picture = [GIVEN, SO, FOUND] if others.bit_count() <= MOST_CROSSED else [FOUND]
        return Reason([wording], picture, Known(no=others), Known(yes=in_place & ~others))

    def what_clashes(self, clash: Clash, known: Known) -> Reason:
        """Its wordings follow the words "But then"."""
        if clash.tally is not None:
            return self._wrong_marks(clash.tally, known)
        if clash.place is not None:
            given = Known(no=self.claims.in_place[clash.place])
            return Reason([f"nothing is left for the {ORDINALS[clash.place]} place"], [GIVEN, WRONG], given)
        if clash.symbol is not None:
            return self._wrong_count(clash.symbol, known)
        given = Known(yes=known.yes & self.claims.about_counts)
        wordings = [f"{self.words.pegs(given.yes)} are too many pegs", "there are too many pegs"]
        return Reason(wordings, [GIVEN, TOO_MANY, self._whole_code, WRONG], given)

    def _wrong_marks(self, tally: Tally, known: Known) -> Reason:
        earning = tally.claims & known.yes
        if earning.bit_count() > tally.total:
            given = Known(yes=earning)
            count = earning.bit_count()
            would = f"at least {amount(tally, count)}"
        else:
            given = Known(no=tally.claims & known.no)
            count = (tally.claims & ~known.no).bit_count()
            would = f"at most {amount(tally, count)}" if count else amount(tally, 0)
        wording = f"row {tally.row} would get {would}, and it got {tally.marks or 'none'}"
        lit = self.drawing.lit(tally, given, NOTHING, spoken_of=0 if given.yes else tally.claims, fits=False)
        picture = [GIVEN, SO, *would_but_got(tally, count), WRONG]
        return Reason([wording], picture, given, rows=(lit,))

    def _wrong_count(self, symbol: int, known: Known) -> Reason:
        name = self.words.names[symbol]
        least = self.claims.least(known, symbol)
        most = self.claims.most(known, symbol)
        needed = self.claims.up_to[symbol][least]
        if least > most:
            given = Known(yes=needed, no=self.claims.more_than(symbol, most))
            wording = f"there are {so_many(least, name)}, and the secret has at most {NUMBERS[most]}"
            return Reason([wording], [GIVEN, WRONG], given)
        places = self.claims.places_of[symbol]
        given = Known(yes=needed, no=places & known.no)
        if not places & ~known.no:
            return Reason([f"no place is left for {one(name)}"], [GIVEN, WRONG], given)
        return Reason([f"there are too few places for {so_many(least, name)}"], [GIVEN, WRONG], given)
