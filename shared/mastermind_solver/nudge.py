"""Finds the help to give before a hint: where to look, and what follows, by the puzzles' deductions."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from mastermind_shared import Row, Rules

from .advice import Hint
from .phrases import NUMBERS, drawn, number_or_none
from .presses import RIGHT, SO, WRONG, LitRow, Press, Term
from .puzzles.claims import Known
from .puzzles.deductions import Deduction
from .puzzles.proof import Reasoner
from .puzzles.steps import steps_for
from .results import HintResult, Nudge

MOST_STEPS = 3
PROOFS_TRIED = 4


def with_nudge(hint: Hint, rules: Rules, rows: Sequence[Row]) -> HintResult:
    return HintResult(
        code=hint.code,
        remaining=hint.remaining,
        proven=hint.proven,
        probe=hint.probe,
        few=hint.few,
        nudge=nudge(rules, rows) if rows and not hint.won else None,
    )


def nudge(rules: Rules, rows: Sequence[Row]) -> Nudge:
    """Returns the most telling few steps that the latest row has made possible."""
    earlier = Reasoner(rules, rows[:-1])
    old = earlier.after(earlier.deduce("medium")).decided
    reasoner = Reasoner(rules, rows)
    tried = islice(_proofs_of_news(reasoner, old), PROOFS_TRIED)
    short = [proof for proof in tried if len(proof) <= MOST_STEPS]
    if not short:
        return _what_to_keep(len(rows), rows[-1])

    def news_for_effort(proof: list[Deduction]) -> float:
        news = reasoner.after(proof).decided & ~old
        effort = sum(max(1, len(deduction.tallies)) for deduction in proof)
        return news.bit_count() / effort

    steps = steps_for(reasoner.claims, max(short, key=news_for_effort))
    return Nudge(
        look=steps[0].look,
        text=" ".join(step.text for step in steps),
        cites=tuple(sorted({number for step in steps for number in step.cites})),
        presses=tuple(press for step in steps for press in step.presses),
    )


def _proofs_of_news(reasoner: Reasoner, old: int) -> Iterator[list[Deduction]]:
    """Yields a proof for each deduction that decides more than the `old` claims, the plainest first."""
    claims = reasoner.claims
    deductions = reasoner.deduce("medium")
    known = claims.start
    for index, deduction in enumerate(deductions):
        news = deduction.news(claims, known)
        known = reasoner.after([deduction], known)
        # That a symbol does not repeat tells too little to end on.
        worth_telling = news.yes | (news.no & ~claims.about_repeats)
        if worth_telling & ~old:
            yield _proof_of(news, reasoner, earlier=deductions[:index], last=deduction)


def _proof_of(news: Known, reasoner: Reasoner, earlier: list[Deduction], last: Deduction) -> list[Deduction]:
    def last_can_follow(known: Known) -> bool:
        missing = news.decided & ~reasoner.after([last], known).decided
        return not missing

    # With fewer deductions before it, the last would also conclude what a plainer one had shown.
    return [*reasoner.needed(earlier, last_can_follow), replace(last, wanted=news.decided)]


def _what_to_keep(number: int, row: Row) -> Nudge:
    marks = row.exact + row.misplaced
    if marks:
        keep = f"exactly {NUMBERS[marks]} of its pegs, with {number_or_none(row.exact)} in the same place"
        picture = Term("marks", row.marks.dots()), SO, Term("pegs", "?" * marks), RIGHT
    else:
        keep = "none of its pegs"
        picture = Term("lacks", "●○"), SO, Term("pegs", row.code), WRONG
    text = f"Row {number} has {drawn(row.marks)}. So keep {keep}."
    return Nudge(
        look=f"Look at row {number}. How many of its pegs does the secret have?",
        text=text,
        cites=(number,),
        presses=(Press(text, rows=(LitRow(number),), picture=picture),),
    )
