"""Gives each deduction its reason, in words that can be checked against the rows that it cites.

Every method is given what was `known` before the deduction, and the `news` that it brings.
"""

from ..phrases import NUMBERS, ORDINALS, listed, number_or_none, one, plural_name, so_many
from .claims import NOTHING, Known, Tally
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
    Share,
    UsedUp,
)
from .wording import Wording, amount, row_has


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


def _other_pegs_fail(tally: Tally) -> str:
    return "other pegs are not in their places" if tally.of_places else "other pegs earn none"


class Reasons(Wording):
    def why(self, deduction: Deduction, known: Known, news: Known) -> str:
        """Returns the whole sentences for any deduction but a supposition."""
        match deduction:
            case UsedUp():
                reason = self._used_up(deduction, known, news)
            case JustEnough():
                reason = self._just_enough(deduction, known)
            case Share():
                reason = self._share(deduction, known, news)
            case Overlap():
                reason = self._overlap(deduction, known, news)
            case AllFound():
                reason = self._all_found(deduction, known, news)
            case OnlyPlaces():
                reason = self._only_places(deduction, known, news)
            case AllPlaced():
                reason = self._all_placed(deduction, known, news)
            case FewPlaces():
                reason = self._few_places(deduction, known, news)
            case MustFill():
                reason = self._must_fill(deduction, known, news)
            case _:
                raise NotImplementedError(deduction)
        return _capitalised(reason) + self.leftovers(known, news)

    def _used_up(self, deduction: UsedUp, known: Known, news: Known) -> str:
        (tally,) = deduction.tallies
        earning = tally.claims & known.yes
        if not earning:
            return f"{row_has(tally)}, so {self.said(news)}."
        return (
            f"{row_has(tally)}, and we know that {self.said(Known(yes=earning))}."
            f" Its {_other_pegs_fail(tally)}, so {self.said(news)}."
        )

    def _just_enough(self, deduction: JustEnough, known: Known) -> str:
        (tally,) = deduction.tallies
        conclusion = self.said(Known(yes=tally.claims & ~known.no))
        ruled_out = tally.claims & known.no
        if not ruled_out:
            return f"{row_has(tally)}, which is one for every peg. So {conclusion}."
        are_left = "is left, so it" if tally.total == 1 else "are left, so they"
        must = "must be right" if tally.of_places else "must count"
        return (
            f"{row_has(tally)}, but {self.said(Known(no=ruled_out))}."
            f" Only {NUMBERS[tally.total]} of its pegs {are_left} {must}: {conclusion}."
        )

    def _share(self, deduction: Share, known: Known, news: Known) -> str:
        (tally,) = deduction.tallies
        name = self.names[deduction.symbol]
        others = tally.claims & ~self.claims.copies[deduction.symbol]
        if not others:
            marks = amount(tally, tally.total)
            return f"row {tally.row} is all {plural_name(name)} and has {marks}, so {self.said(news)}."

        premises = NOTHING
        arguments = []
        if news.yes:  # The other pegs earn too few marks.
            premises = premises._replace(no=others & known.no)
            can_earn = (others & ~known.no).bit_count()
            would_get = f"at most {NUMBERS[can_earn]}" if can_earn else "none"
            arguments.append(f"without its {plural_name(name)} it would get {would_get}")
        if news.no:  # The other pegs leave too few.
            premises = premises._replace(yes=others & known.yes)
            most = self.claims.most(self.claims.learn(known, news), deduction.symbol)
            arguments.append(f"{so_many(most + 1, name)} would give it too many")
        opening = row_has(tally)
        if premises != NOTHING:
            opening += f", and we know that {self.said(premises)}"
        return f"{opening}. {_capitalised(', and '.join(arguments))}, so {self.said(news)}."

    def _overlap(self, deduction: Overlap, known: Known, news: Known) -> str:
        first, second = deduction.tallies
        only_first = first.claims & ~second.claims
        only_second = second.claims & ~first.claims
        own_pegs_left = (only_first & ~known.no).bit_count()

        opening = row_has(first)
        if ruled_out := only_first & known.no:
            opening += f", and {self.said(Known(no=ruled_out))}"
        needed = deduction.needed(known)
        marks = "mark" if needed == 1 else "marks"
        how_many = f"at least {NUMBERS[needed]} {marks}" if own_pegs_left else f"its {marks}"
        shared = f"what it shares with row {second.row}: {self.pegs(first.claims & second.claims)}"
        sentences = [f"{opening}, so {how_many} must come from {shared}."]

        limit = f"Row {second.row} has only {amount(second, second.total)}"
        if earning := only_second & known.yes:
            limit += f", counting {self.pegs(earning)} that we know of"
        if news.no:
            sentences.append(f"{limit}, so its {_other_pegs_fail(second)}: {self.said(Known(no=news.no))}.")
        if news.yes:
            lead = "And" if news.no else f"{limit}, so"
            pegs = "pegs" if own_pegs_left > 1 else "peg"
            conclusion = self.said(Known(yes=news.yes))
            sentences.append(f"{lead} row {first.row} needs its other {pegs} too: {conclusion}.")
        return " ".join(sentences)

    def _all_found(self, deduction: AllFound, known: Known, news: Known) -> str:
        elsewhere = deduction.others(self.claims) & known.yes
        whole = f"all {NUMBERS[self.claims.pegs]} pegs"
        if not deduction.tallies:
            pegs = self.pegs(elsewhere)
            return f"we know that the secret has {pegs}. That is {whole}, so it has nothing else."

        found = sum(tally.total for tally in deduction.tallies)
        if len(deduction.tallies) == 1:
            text = f"{row_has(deduction.tallies[0])}, so the secret has {number_or_none(found)} of its pegs."
        else:
            first, second = deduction.tallies
            text = (
                f"rows {first.row} and {second.row} have no peg in common, and {amount(first, found)} between"
                f" them, so the secret has {number_or_none(found)} of their pegs."
            )
        if elsewhere:
            text += f" On top of that, it has {self.pegs(elsewhere)}."
        return f"{text} That makes {whole}, so {self.said(news)}."

    def _only_places(self, deduction: OnlyPlaces, known: Known, news: Known) -> str:
        name = self.names[deduction.symbol]
        left = self.claims.places_of[deduction.symbol] & ~known.no
        count = left.bit_count()
        if count == 1:
            conclusion = self.said(news)
            return f"the secret has {one(name)}, and every other place is ruled out for it. So {conclusion}."
        return (
            f"the secret has {so_many(count, name)}, and only {NUMBERS[count]} places for them."
            f" So {self.said(Known(yes=left))}."
        )

    def _all_placed(self, deduction: AllPlaced, known: Known, news: Known) -> str:
        placed = self.places(self.claims.places_of[deduction.symbol] & known.yes)
        copies = so_many(len(placed), self.names[deduction.symbol])
        verb = "is" if len(placed) == 1 else "are"
        return f"the secret has only {copies}, which {verb} {listed(placed)}. So {self.said(news)}."

    def _few_places(self, deduction: FewPlaces, known: Known, news: Known) -> str:
        name = self.names[deduction.symbol]
        if left := self.places(self.claims.places_of[deduction.symbol] & ~known.no):
            return f"{one(name)} can only be {listed(left, 'or')}, so {self.said(news)}."
        return f"every place is ruled out for {name}, so {self.said(news)}."

    def _must_fill(self, deduction: MustFill, known: Known, news: Known) -> str:
        name = self.names[deduction.symbol]
        if others := deduction.others(self.claims, known):
            return f"apart from {name}, the secret can have only {self.pegs(others)}. So {self.said(news)}."
        return f"everything but {name} is ruled out, so {self.said(news)}."

    def what_clashes(self, clash: Clash, known: Known) -> str:
        """Returns what follows the words "But then"."""
        if clash.tally is not None:
            return self._wrong_marks(clash.tally, known)
        if clash.place is not None:
            return f"nothing is left for the {ORDINALS[clash.place]} place"
        if clash.symbol is not None:
            return self._wrong_count(clash.symbol, known)
        pegs = self.pegs(known.yes & self.claims.about_counts)
        return f"the secret would have {pegs}, which is too many pegs"

    def _wrong_marks(self, tally: Tally, known: Known) -> str:
        earning = tally.claims & known.yes
        if earning.bit_count() > tally.total:
            would_have = f"at least {amount(tally, earning.bit_count())}, for {self.pegs(earning)}"
            has = f"only {NUMBERS[tally.total]}" if tally.total else "none"
            return f"row {tally.row} would have {would_have}, and it has {has}"
        because = self.said(Known(no=tally.claims & known.no))
        return f"row {tally.row} could not have {amount(tally, tally.total)}, as {because}"

    def _wrong_count(self, symbol: int, known: Known) -> str:
        name = self.names[symbol]
        least = self.claims.least(known, symbol)
        most = self.claims.most(known, symbol)
        if least > most:
            return f"there would be {so_many(least, name)}, and the secret has at most {NUMBERS[most]}"
        if least == 1:
            return f"the secret's {name} has no place left"
        return f"there are too few places for {so_many(least, name)}"
