"""Asks the solver about a game. It loads NumPy on first use and can be slow, so callers use a thread."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from mastermind_shared import MastermindError, Row, Rules
from mastermind_shared.protocol import State
from mastermind_shared.text import plural
from mastermind_solver import MAX_CODES
from mastermind_solver.results import HintResult, Review

from .storage import losses
from .text import results, tally, words
from .text.names import who

if TYPE_CHECKING:
    from mastermind_solver.advice import Hint


def advice(rules: Rules, rows: Sequence[Row]) -> "Hint":
    from mastermind_solver.advice import hint

    return hint(rules, rows)


def advice_in_stages(rules: Rules, rows: Sequence[Row]) -> tuple[HintResult, str]:
    """Returns the hint with a nudge towards it, and the hint in words."""
    from mastermind_solver.nudge import with_nudge

    hint = advice(rules, rows)
    return with_nudge(hint, rules, rows), str(hint)


def count_codes(rules: Rules, rows: Sequence[Row]) -> int:
    from mastermind_solver.advice import remaining

    return remaining(rules, rows)


def codes_left(rules: Rules, rows: Sequence[Row]) -> str:
    if rules.size > MAX_CODES:
        return "too large a game to count the codes"
    return f"{plural(count_codes(rules, rows), 'code')} still possible"


@cache
def optimum(rules: Rules) -> float | None:
    """Returns the guesses that a perfect player needs, where that is quick to work out."""
    from mastermind_solver.advice import SMALL_GAME

    return advice(rules, []).expected if rules.size <= SMALL_GAME else None


def against_par(state: State) -> str:
    guesses = len(state.rows) if state.outcome == "broken" else None
    if state.par:
        return results.against_par(guesses, state.par, state.par_proven)
    start = reviewed(state.rules, ())
    return results.against_par(guesses, start.par, start.par_proven)


def compared(games: Sequence[State]) -> str:
    """Gives the coach's line on two finished games, or nothing unless it can review both."""
    judged = []
    for game in games:
        # A game that was cut short has had fewer chances to go wrong, so it cannot be compared.
        if game.forfeited_by or game.rules.size > MAX_CODES:
            return ""
        try:
            review = reviewed(game.rules, game.rows, game.game if game.role == "breaker" else None)
        except MastermindError:  # Marks that no secret fits are reported elsewhere.
            return ""
        judged.append(tally.Judged(who(game, "breaker"), lost=review.lost, luck=review.luck))
    return tally.compared(*judged)


def reviewed(rules: Rules, rows: Sequence[Row], game: str | None = None) -> Review:
    """Reviews a game. Given its id, it remembers the guesses lost, for the chart in the stats."""
    from mastermind_solver.review import review_game

    review = review_game(rules, rows)
    if game and rows and losses.recall(game) != review.lost:
        losses.remember(game, review.lost)
    return review


def review_lines(
    rules: Rules,
    rows: Sequence[Row],
    game: str | None = None,
    *,
    hints: Collection[int] = (),
    figures: bool = True,
) -> Iterator[str]:
    """Yields the review in words, or why there is none."""
    from .text import review as said

    if not rows:
        yield "No guess was made, so there is nothing to review."
        return
    try:
        review = reviewed(rules, rows, game)
    except MastermindError as error:
        yield words.sentence(str(error))
        return
    yield from said.rows_reviewed(rules, rows, review, hints)
    if figures:
        yield ""
        yield from said.figures(review)
