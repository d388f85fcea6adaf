"""Finds a plain fact about a symbol or a place, which earlier rows had shown and a guess ignored."""

from collections.abc import Sequence

from mastermind_shared import Row, Rules

from .presses import GIVEN, UNEQUAL, WRONG, Press, Term
from .puzzles.claims import Claims, Known, claims_of, lowest
from .puzzles.drawing import Drawing
from .puzzles.proof import Reasoner
from .puzzles.steps import steps_for
from .puzzles.wording import Wording

MOST_STEPS = 2  # A longer proof teaches less than the row that the guess does not fit.


def ignored_fact(rules: Rules, earlier: Sequence[Row], code: str, misfit_row: int) -> list[Press]:
    """Returns a short proof of what the code has wrong by a row that it does not fit, or else nothing."""
    claims = claims_of(rules)
    true_of_code = claims.true_of(code)

    def rules_it_out(known: Known) -> bool:
        return _denied(true_of_code, known).decided != 0

    for reasoner in Reasoner(rules, earlier, only_row=misfit_row), Reasoner(rules, earlier):
        deductions = reasoner.deduce("medium", rules_it_out)
        if not rules_it_out(reasoner.after(deductions)):
            continue
        proof = reasoner.needed(deductions, rules_it_out)
        is_about_that_row = any(tally.row == misfit_row for each in proof for tally in each.tallies)
        if is_about_that_row and len(proof) <= MOST_STEPS:
            presses = [press for step in steps_for(claims, proof) for press in step.presses]
            return [*presses, _but_the_guess(claims, code, reasoner.after(proof))]
    return []


def _denied(true_of_code: int, known: Known) -> Known:
    """Returns what is known of the secret, and is not so of a code."""
    return Known(yes=known.yes & ~true_of_code, no=known.no & true_of_code)


def _but_the_guess(claims: Claims, code: str, known: Known) -> Press:
    denied = _denied(claims.true_of(code), known)
    # A count is easier to see than a place, and a peg that belongs in a place than one that does not.
    plainest_first = denied.decided & claims.about_counts, denied.yes, denied.no
    claim = lowest(next(filter(None, plainest_first)))
    fact = Known(denied.yes & claim, denied.no & claim)
    return Press(
        f"This guess ignores that {Wording(claims).said(fact)}.",
        picture=(GIVEN, UNEQUAL, Term("pegs", _pegs_at_fault(claims, code, fact)), WRONG),
        given=Drawing(claims).notes(fact),
        clash=True,
    )


def _pegs_at_fault(claims: Claims, code: str, fact: Known) -> str:
    """Returns the code with a space for each peg that does not matter. If it lacks a symbol, they all do."""
    (symbol,) = claims.symbols_in(fact.decided)
    if placings := claims.placings(fact.decided):
        places = [place for place, _ in placings]
    elif fact.no:
        places = [place for place, peg in enumerate(code) if peg == claims.rules.symbols[symbol]]
    else:
        return code
    return "".join(peg if place in places else " " for place, peg in enumerate(code))
