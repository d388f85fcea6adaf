"""Gives each step of a proof its reason, in words that can be checked against the rows that it cites."""

from collections.abc import Iterator, Sequence

from ..phrases import NUMBERS, ORDINALS, listed, one, so_many
from ..results import Fact, Step, StepKind
from . import methods as m
from .claims import Known, Tally
from .proof import Clash, Reasoner, Suppose, clash_in
from .wording import Wording

_KINDS: tuple[StepKind, ...] = "count", "row", "pair"  # by the rows cited


def explained(reasoner: Reasoner, methods: Sequence[m.Method]) -> tuple[Step, ...]:
    teller, known, steps = Teller(reasoner.claims), reasoner.claims.start, []
    for method in methods:
        steps.append(teller.step(method, known))
        known = reasoner.after([method], known)
    return tuple(steps)


def _sentence(text: str) -> str:
    return text[0].upper() + text[1:]


class Teller(Wording):
    def step(self, method: m.Method, known: Known) -> Step:
        news = method.news(self.claims, known)
        after = self.claims.learn(known, news)
        facts, leftovers = tuple(self._facts(known, after)), self.leftovers(known, news, after)
        if not isinstance(method, Suppose):
            cites = tuple(sorted(tally.row for tally in method.tallies))
            text = _sentence(self._reason(method, known, news)) + leftovers
            return Step(_KINDS[len(cites)], cites, facts, text, self._look(method))
        chain, rows = self._chain(method, known)
        chain.append(f"So {self.said(news)}.{leftovers}")
        look = f"Suppose that {self.said(method.supposed)}. What goes wrong"
        look += f" in row{'s' if len(rows) > 1 else ''} {listed(rows)}?" if rows else "?"
        return Step("suppose", rows, facts, " ".join(chain), look, tuple(chain))

    def _facts(self, before: Known, after: Known) -> Iterator[Fact]:
        claims, changed = self.claims, before.yes ^ after.yes | before.no ^ after.no
        for place in claims.places:
            if changed & claims.in_place[place]:
                yield Fact(place=place + 1, symbols=claims.possible(after, place))
        for index, symbol in enumerate(claims.rules.symbols):
            if changed & claims.copies[index]:
                yield Fact(symbol=symbol, min=claims.least(after, index), max=claims.most(after, index))

    def _look(self, method: m.Method) -> str:
        """Says where to look, without saying what is there."""
        match method.tallies:
            case [] if isinstance(method, m.AllFound):
                return "Count the pegs that you know are in the secret."
            case []:
                return f"Think about {self.names[method.symbol]}. How many can there be, and where?"
            case [tally]:
                what = "are in the right place" if tally.of_places else "are in the secret at all"
                return f"Look at row {tally.row}. How many of its pegs {what}, and which can they be?"
        rows = listed(sorted(tally.row for tally in method.tallies))
        if isinstance(method, m.AllFound):
            return f"Add up the marks of rows {rows}."
        alike = "in the same place" if method.tallies[0].of_places else "in common"
        return f"Compare rows {rows}. Which pegs do they have {alike}?"

    def _reason(self, method: m.Method, known: Known, news: Known) -> str:
        match method:
            case m.UsedUp():
                return self._used_up(method.tallies[0], known, news)
            case m.JustEnough():
                return self._just_enough(method.tallies[0], known)
            case m.Share():
                return self._share(method.tallies[0], method.symbol, known, news)
            case m.Overlap():
                return self._overlap(method, known, news)
            case m.AllFound():
                return self._all_found(method, known, news)
        return self._counting(method, known, self.said(news))

    def _counting(self, method: m.Method, known: Known, so: str) -> str:
        claims = self.claims
        name, places = self.names[method.symbol], claims.places_of[method.symbol]
        left = [ORDINALS[place] for place in claims.places if places & claims.in_place[place] & ~known.no]
        placed = [ORDINALS[place] for place in claims.places if places & claims.in_place[place] & known.yes]
        match method:
            case m.OnlyPlaces() if len(left) == 1:
                return f"the secret has {one(name)}, and every other place is ruled out for it. So {so}."
            case m.OnlyPlaces():
                copies, so = so_many(len(left), name), self.said(Known(places & ~known.no))
                return f"the secret has {copies}, and only {NUMBERS[len(left)]} places for them. So {so}."
            case m.AllPlaced():
                which = f"which {'is' if len(placed) == 1 else 'are'} {listed(placed)}"
                return f"the secret has only {so_many(len(placed), name)}, {which}. So {so}."
            case m.FewPlaces() if left:
                return f"{one(name)} can only be {listed(left, 'or')}, so {so}."
            case m.MustFill() if others := method.others(claims, known):
                return f"apart from {name}, the secret can have only {self.pegs(others)}. So {so}."
            case m.MustFill():
                return f"everything but {name} is ruled out, so {so}."
        return f"every place is ruled out for {name}, so {so}."

    def _used_up(self, tally: Tally, known: Known, news: Known) -> str:
        if not (sure := tally.claims & known.yes):
            return f"{self.row_has(tally)}, so {self.said(news)}."
        others = "Its other pegs are not in their places" if tally.of_places else "Its other pegs earn none"
        start = f"{self.row_has(tally)}, and we know that {self.said(Known(sure))}."
        return f"{start} {others}, so {self.said(news)}."

    def _just_enough(self, tally: Tally, known: Known) -> str:
        start, so = self.row_has(tally), self.said(Known(tally.claims & ~known.no))
        if not (ruled_out := tally.claims & known.no):
            return f"{start}, which is one for every peg. So {so}."
        left = "is left, so it must" if tally.total == 1 else "are left, so they must"
        must = f"Only {NUMBERS[tally.total]} of its pegs {left} {'be right' if tally.of_places else 'count'}"
        return f"{start}, but {self.said(Known(0, ruled_out))}. {must}: {so}."

    def _share(self, tally: Tally, symbol: int, known: Known, news: Known) -> str:
        name, others = self.names[symbol], tally.claims & ~self.claims.copies[symbol]
        own, so = so_many(2, name).partition(" ")[2], self.said(news)
        if not others:
            return f"row {tally.row} is all {own} and has {self.amount(tally, tally.total)}, so {so}."
        given = Known(others & known.yes if news.no else 0, others & known.no if news.yes else 0)
        start = self.row_has(tally) + (f", and we know that {self.said(given)}" if any(given) else "")
        reasons = []
        if news.yes:
            spare = (others & ~known.no).bit_count()
            reasons.append(
                f"without its {own} it would get {f'at most {NUMBERS[spare]}' if spare else 'none'}"
            )
        if news.no:
            too_many = self.claims.most(self.claims.learn(known, news), symbol) + 1
            reasons.append(f"{so_many(too_many, name)} would give it too many")
        return f"{start}. {_sentence(', and '.join(reasons))}, so {so}."

    def _overlap(self, method: m.Overlap, known: Known, news: Known) -> str:
        first, second = method.tallies
        own, theirs = first.claims & ~second.claims, second.claims & ~first.claims
        needed, rest = method.needed(known), (own & ~known.no).bit_count()
        unable = f", and {self.said(Known(0, own & known.no))}" if own & known.no else ""
        marks = "mark" if needed == 1 else "marks"
        how_many = f"at least {NUMBERS[needed]} {marks}" if rest else f"its {marks}"
        shared = f"what it shares with row {second.row}: {self.pegs(first.claims & second.claims)}"
        sentences = [f"{self.row_has(first)}{unable}, so {how_many} must come from {shared}."]
        limit = f"Row {second.row} has only {self.amount(second, second.total)}"
        if theirs & known.yes:
            limit += f", counting {self.pegs(theirs & known.yes)} that we know of"
        if news.no:
            others = "are not in their places" if second.of_places else "earn none"
            sentences.append(f"{limit}, so its other pegs {others}: {self.said(Known(0, news.no))}.")
        if news.yes:
            needs = f"row {first.row} needs its other peg{'s' if rest > 1 else ''} too"
            sentences.append(f"{'And' if news.no else f'{limit}, so'} {needs}: {self.said(Known(news.yes))}.")
        return " ".join(sentences)

    def _all_found(self, method: m.AllFound, known: Known, news: Known) -> str:
        sure, whole = method.others(self.claims) & known.yes, f"all {NUMBERS[self.claims.pegs]} pegs"
        match method.tallies:
            case []:
                return (
                    f"we know that the secret has {self.pegs(sure)}. That is {whole}, so it has nothing else."
                )
            case [tally]:
                start, whose = self.row_has(tally), "its"
            case [first, second]:
                marks = self.amount(first, first.total + second.total)
                start = f"rows {first.row} and {second.row} have no peg in common, and {marks} between them"
                whose = "their"
        found = sum(tally.total for tally in method.tallies)
        start += f", so the secret has {NUMBERS[found] if found else 'none'} of {whose} pegs"
        also = f". On top of that, it has {self.pegs(sure)}" if sure else ""
        return f"{start}{also}. That makes {whole}, so {self.said(news)}."

    def _chain(self, step: Suppose, start: Known) -> tuple[list[str], tuple[int, ...]]:
        """Returns the sentences from a supposition to its clash, and the rows that they cite."""
        claims, rows = self.claims, set[int]()
        known = claims.learn(start, step.supposed)
        said = [f"Suppose that {self.said(step.supposed)}.{self.leftovers(start, step.supposed, known)}"]
        for link in step.chain:
            if (news := link.news(claims, known)) != m.NOTHING:
                before, known = known, claims.learn(known, news)
                said.append(_sentence(self._reason(link, before, news)) + self.leftovers(before, news, known))
                rows.update(tally.row for tally in link.tallies)
        clash = clash_in(claims, step.tallies, known)
        assert clash is not None
        rows.update([clash.tally.row] if clash.tally else [])
        return [*said, f"But then {self._clash(clash, known)}."], tuple(sorted(rows))

    def _clash(self, clash: Clash, known: Known) -> str:
        claims = self.claims
        if tally := clash.tally:
            true, false = tally.claims & known.yes, tally.claims & known.no
            if true.bit_count() > tally.total:
                would = f"at least {self.amount(tally, true.bit_count())}, for {self.pegs(true)}"
                has = f"only {NUMBERS[tally.total]}" if tally.total else "none"
                return f"row {tally.row} would have {would}, and it has {has}"
            because = self.said(Known(0, false))
            return f"row {tally.row} could not have {self.amount(tally, tally.total)}, as {because}"
        if clash.place is not None:
            return f"nothing is left for the {ORDINALS[clash.place]} place"
        if clash.symbol is None:
            pegs = self.pegs(known.yes & ~claims.about_places)
            return f"the secret would have {pegs}, which is too many pegs"
        name, least = self.names[clash.symbol], claims.least(known, clash.symbol)
        if least > (most := claims.most(known, clash.symbol)):
            return f"there would be {so_many(least, name)}, and the secret has at most {NUMBERS[most]}"
        return (
            f"the secret's {name} has no place left"
            if least == 1
            else f"there are too few places for {so_many(least, name)}"
        )
