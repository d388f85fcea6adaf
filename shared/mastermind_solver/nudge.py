"""Finds the help to give before a hint: where to look, and what follows, by the puzzles' steps."""

from collections.abc import Sequence

from msgspec.structs import replace

from mastermind_shared import Row, Rules

from .advice import Hint
from .phrases import NUMBERS
from .puzzles.claims import Known
from .puzzles.methods import Method
from .puzzles.proof import Reasoner
from .puzzles.reasons import explained
from .results import HintResult, Nudge

MOST_STEPS = 3
TRIED = 4  # steps, as the end of a nudge


def with_nudge(hint: Hint, rules: Rules, rows: Sequence[Row]) -> HintResult:
    found = nudge(rules, rows) if rows and not hint.won else None
    return HintResult(hint.code, hint.remaining, hint.proven, hint.probe, hint.few, found)


def nudge(rules: Rules, rows: Sequence[Row]) -> Nudge:
    """Returns the most telling few steps that the latest row has made possible."""
    reasoner, earlier = Reasoner(rules, rows), Reasoner(rules, rows[:-1])
    claims, methods = reasoner.claims, reasoner.steps("medium")
    old = sum(earlier.after(earlier.steps("medium")))
    # That a symbol does not repeat tells too little to end on.
    repeats = sum(claims.past(symbol, 1) for symbol in claims.symbols)
    chains: list[list[Method]] = []
    known = claims.start
    for index, method in enumerate(methods):
        news, known = method.news(claims, known), reasoner.after([method], known)
        if (news.yes | news.no & ~repeats) & ~old and len(chains) < TRIED:

            def follows(before: Known, last: Method = method, news: Known = news) -> bool:
                return not sum(news) & ~sum(reasoner.after([last], before))

            # With fewer steps before it, it would also conclude what a plainer step had shown.
            chains.append([*reasoner.needed(methods[:index], follows), replace(method, wanted=sum(news))])
    short = [chain for chain in chains if len(chain) <= MOST_STEPS]
    if not short:
        return _what_to_keep(len(rows), rows[-1])

    def worth(chain: list[Method]) -> float:
        effort = sum(max(1, len(step.tallies)) for step in chain)
        return (sum(reasoner.after(chain)) & ~old).bit_count() / effort

    steps = explained(reasoner, max(short, key=worth))
    look = next(step.look for step in reversed(steps) if step.cites or step is steps[0])
    cites = sorted({number for step in steps for number in step.cites})
    return Nudge(look, " ".join(step.text for step in steps), tuple(cites))


def _what_to_keep(number: int, row: Row) -> Nudge:
    marks = sum(row.marks)
    look = f"Look at row {number}. How many of its pegs does the secret have?"
    kept, in_place = (NUMBERS[count] if count else "none" for count in (marks, row.exact))
    text = (
        f"Row {number} has {NUMBERS[marks]} mark{'' if marks == 1 else 's'}. So a guess that could be the"
        f" secret keeps exactly {kept} of its pegs, with {in_place} in the same place."
    )
    return Nudge(look, text, (number,))
