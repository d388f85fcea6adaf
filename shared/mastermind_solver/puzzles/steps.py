"""Turns the deductions of a proof into the steps that a person is shown, a press at a time."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ..phrases import listed
from ..presses import FOUND, MOST_WORDS, PERHAPS, SO, SUPPOSED, WRONG, LitRow, Press, rows_lit
from ..results import Step, StepKind
from .claims import NOTHING, Claims, Known, lower_half
from .deductions import AllFound, Deduction, SamePeg, Suppose, SupposeEach, apply_all, clash_in
from .reasons import Reason, Reasons

SHORT = 22  # words. A fuller wording is preferred only while it stays this short.

_KIND_BY_ROWS_CITED: dict[int, StepKind] = {0: "count", 1: "row", 2: "pair"}


def steps_for(claims: Claims, deductions: Sequence[Deduction]) -> tuple[Step, ...]:
    teller = _Teller(claims)
    known = claims.start
    steps = []
    for deduction in deductions:
        steps.append(teller.step(deduction, known))
        known = apply_all(claims, [deduction], known)
    return tuple(steps)


def _words_in(text: str) -> int:
    return len(text.split())


def _best_of(sentences: list[str]) -> str:
    """Returns the first that is short, or else the shortest."""
    short = (sentence for sentence in sentences if _words_in(sentence) <= SHORT)
    best = next(short, min(sentences, key=_words_in))
    return best[0].upper() + best[1:]


class _Teller:
    def __init__(self, claims: Claims) -> None:
        self.claims = claims
        self.reasons = Reasons(claims)
        self.words = self.reasons.words
        self.drawing = self.reasons.drawing

    def step(self, deduction: Deduction, known: Known) -> Step:
        kind: StepKind
        if isinstance(deduction, Suppose | SupposeEach):
            kind = "suppose"
            presses = list(self._supposing(deduction, known))
            cites = rows_lit(presses)
            where = f" in {'row' if len(cites) == 1 else 'rows'} {listed(cites)}" if cites else ""
            look = f"{presses[0].text} What goes wrong{where}?"
        else:
            kind = _KIND_BY_ROWS_CITED[len(deduction.tallies)]
            presses = list(self._direct(deduction, known))
            look = self._where_to_look(deduction)
        chain = tuple(press.text for press in presses)
        return Step(
            kind=kind,
            cites=rows_lit(presses),
            facts=self.drawing.facts(known, apply_all(self.claims, [deduction], known)),
            text=" ".join(chain),
            look=look,
            chain=chain if len(chain) > 1 else (),
            presses=tuple(presses),
        )

    def _direct(self, deduction: Deduction, known: Known) -> Iterator[Press]:
        news = deduction.news(self.claims, known)
        return self._told(self.reasons.why(deduction, known, news), known)

    def _told(self, reasons: Sequence[Reason], known: Known) -> Iterator[Press]:
        """Yields presses for some reasons, and then for each place that they bring down to one symbol."""
        before = known
        said = 0
        for reason in reasons:
            if not reason.news.decided & ~known.decided:  # The reason before it has settled this too.
                continue
            for part, text in self._sentences(reason):
                after = self.claims.learn(known, part.news)
                yield self._press(part, text, known, after)
                known = after
                said |= part.news.yes
        yield from self._last_left(before, known, said)

    def _last_left(self, before: Known, known: Known, said: int) -> Iterator[Press]:
        for place, _ in self.claims.placings(known.yes & ~known.no & ~before.yes & ~said):
            for reason, text in self._sentences(self.reasons.last_left(place, known)):
                yield self._press(reason, text, known, known)

    def _sentences(self, reason: Reason) -> Iterator[tuple[Reason, str]]:
        """Yields a reason with its sentence or, if that is too long, each half of its news with its own."""
        news = reason.news
        is_a_long_list = news.decided.bit_count() > 2
        conclusion = reason.in_brief if reason.in_brief and is_a_long_list else self.words.said(news)
        text = _best_of([f"{why}. So {conclusion}." for why in reason.wordings])
        if _words_in(text) <= MOST_WORDS or news.decided.bit_count() == 1:
            yield reason, text
            return
        first_half = lower_half(news.decided)
        for half in first_half, ~first_half:
            yield from self._sentences(
                reason._replace(news=Known(news.yes & half, news.no & half), in_brief="")
            )

    def _press(self, reason: Reason, text: str, before: Known, after: Known) -> Press:
        return Press(
            text,
            rows=tuple(sorted(reason.rows, key=lambda lit: lit.row)),
            picture=tuple(reason.picture),
            given=self.drawing.notes(reason.given, beside=before),
            found=self.drawing.notes(reason.news),
            facts=self.drawing.facts(before, after),
        )

    def _supposing(self, deduction: Suppose | SupposeEach, known: Known) -> Iterator[Press]:
        """Follows one supposition to its clash, and rubs it out. Others like it take a press each."""
        cases = deduction.cases if isinstance(deduction, SupposeEach) else (deduction,)
        for case in cases:
            news = case.news(self.claims, known)
            if news == NOTHING:
                continue
            supposed = self.drawing.notes(case.supposed)
            in_pencil = [
                replace(each, supposed=supposed, pencil=True) for each in self._in_pencil(case, known)
            ]
            if case is cases[0]:
                yield from in_pencil
                wording = "That cannot be"
            else:
                wording = f"The same goes wrong if {self.words.said(case.supposed)}"
            rows = tuple(map(LitRow, rows_lit(in_pencil)))
            reason = Reason([wording], [SUPPOSED, WRONG, SO, FOUND], news=news, rows=rows)
            rubbed_out, *rest = self._told([reason], known)
            yield replace(rubbed_out, supposed=supposed)
            yield from rest
            known = self.claims.learn(known, news)

    def _in_pencil(self, case: Suppose, known: Known) -> Iterator[Press]:
        claims = self.claims
        imagined = claims.learn(known, case.supposed)
        yield Press(
            f"Suppose that {self.words.said(case.supposed)}.",
            picture=(SUPPOSED, PERHAPS),
            facts=self.drawing.facts(known, imagined),
        )
        yield from self._last_left(known, imagined, said=case.supposed.yes)
        for link in case.chain:
            is_needed = link.news(claims, imagined) != NOTHING and not clash_in(
                claims, case.tallies, imagined
            )
            if is_needed:
                yield from self._direct(link, imagined)
                imagined = apply_all(claims, [link], imagined)
        clash = clash_in(claims, case.tallies, imagined)
        assert clash is not None
        reason = self.reasons.what_clashes(clash, imagined)
        text = _best_of([f"But then {wording}." for wording in reason.wordings])
        yield replace(self._press(reason, text, imagined, imagined), clash=True)

    def _where_to_look(self, deduction: Deduction) -> str:
        """Says where to look, without saying what is there."""
        name = self.words.names[deduction.symbol]
        match deduction.tallies:
            case [] if isinstance(deduction, AllFound):
                return "Count the pegs that you know are in the secret."
            case []:
                return f"Think about {name}. How many can there be, and where?"
            case [tally] if tally.of_places:
                return f"Look at row {tally.row}. Which pegs can be in the right place?"
            case [tally]:
                return f"Look at row {tally.row}. Which pegs can earn a mark?"
        rows = listed(sorted(tally.row for tally in deduction.tallies))
        if isinstance(deduction, AllFound):
            return f"Add up the marks of rows {rows}."
        if isinstance(deduction, SamePeg):
            return f"Compare rows {rows}. What would the {name} earn in each?"
        alike = "in the same place" if deduction.tallies[0].of_places else "in common"
        return f"Compare rows {rows}. Which pegs do they have {alike}?"
