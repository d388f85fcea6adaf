"""Looks over a whole round of a race: how the room did, who reasoned best, and a game to learn from."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mastermind_shared import Row, Rules
from mastermind_shared.marking import count_pairs

from .facts import ignored_fact
from .fitting import misfit
from .notes import LUCKY
from .results import Asked, Debrief
from .space import Codes, Space, space_of
from .strategies import estimated_guesses

# A search would take too long, so a guess is weighed against a sample of other guesses and of the secrets.
SAMPLED_GUESSES = 60
SAMPLED_SECRETS = 1000
ROWS_WEIGHED = 12  # of each game
SLOPPY = 0.75  # guesses lost in a game, which one that always fits the rows above seldom reaches
ROWS_SHOWN = 6  # which is as many as a class will sit through

Game = Sequence[Row]


def debrief(rules: Rules, secret: str, games: Sequence[Sequence[str]]) -> Debrief:
    space = space_of(rules)
    played = [[Row(code, *count_pairs(secret, code)) for code in game] for game in games]
    lengths = [len(rows) for rows in played if _is_broken(rows)]
    shown = _game_to_show(played)
    return Debrief(
        counts=tuple(lengths.count(guesses) for guesses in range(1, max(lengths, default=0) + 1)),
        unbroken=len(played) - len(lengths),
        average=round(sum(lengths) / len(lengths), 1) if lengths else None,
        best=_best_reasoned(space, played),
        rows=tuple(shown) if len(shown) > 1 else (),
        answers=tuple(_could_it_be(space, shown[:turn], shown[turn]) for turn in range(1, len(shown))),
    )


def _is_broken(rows: Game) -> bool:
    return bool(rows) and rows[-1].exact == len(rows[-1].code)


def _best_reasoned(space: Space, played: Sequence[Game]) -> tuple[int, ...]:
    """Returns the games that lost least for each choice, of those won by neither luck nor sloppy play."""
    loss_per_choice = {}
    for index, rows in enumerate(played):
        if not _is_broken(rows) or len(rows) <= LUCKY:
            continue
        lost = _guesses_lost(space, rows)
        if lost < SLOPPY:
            choices = len(rows) - 1
            loss_per_choice[index] = round(lost / choices, 2)
    least = min(loss_per_choice.values(), default=None)
    return tuple(index for index, loss in loss_per_choice.items() if loss == least)


def _guesses_lost(space: Space, rows: Game) -> float:
    """Estimates the guesses that a game's choices lost. The first has nothing to reason from."""
    secrets = space.all
    losses = []
    for earlier, row in pairwise(rows[:ROWS_WEIGHED]):
        secrets = secrets[space.fits(earlier, secrets)]
        played = space.number(row.code)
        guesses = np.union1d(_evenly_spaced(secrets, SAMPLED_GUESSES), [played])
        sizes = space.part_sizes(_evenly_spaced(secrets, SAMPLED_SECRETS), guesses)
        guesses_to_go = estimated_guesses(space, sizes)
        losses.append(float(guesses_to_go[guesses.searchsorted(played)] - guesses_to_go.min()))
    return sum(losses)


def _evenly_spaced(codes: Codes, count: int) -> Codes:
    if len(codes) <= count:
        return codes
    return codes[np.linspace(0, len(codes) - 1, count, dtype=np.intp)]


def _game_to_show(played: Sequence[Game]) -> Game:
    """The room knows a winner's game by its length, so that one is shown only if there is no other."""
    winning_length = min((len(rows) for rows in played if _is_broken(rows)), default=0)

    def is_a_winners(rows: Game) -> bool:
        return _is_broken(rows) and len(rows) == winning_length

    others = [rows for rows in played if len(rows) > 1 and not is_a_winners(rows)]
    return max((rows[:ROWS_SHOWN] for rows in others or played), key=_lesson_in, default=[])


class _Lesson(NamedTuple):
    """Ranks a game for a class that is asked, of each row, whether it could be the secret."""

    has_a_no: bool
    has_an_early_yes: bool
    reaches_the_secret: bool
    different_guesses: int


def _lesson_in(rows: Game) -> _Lesson:
    could_be = [misfit(rows[turn].code, rows[:turn]) is None for turn in range(1, len(rows))]
    return _Lesson(
        has_a_no=not all(could_be),
        has_an_early_yes=any(could_be[:-1]),
        reaches_the_secret=len(rows) > 1 and _is_broken(rows),
        different_guesses=len({row.code for row in rows}),
    )


def _could_it_be(space: Space, earlier: Game, row: Row) -> Asked:
    wrong = misfit(row.code, earlier)
    if wrong is None:
        ending = "and it was the secret!" if row.exact == space.pegs else "so it was worth a try."
        return Asked(f"Yes. It fits every row above it, {ending}", cites=())
    fact = ignored_fact(space, earlier, space.number(row.code))
    if fact is None:
        return Asked(f"No. {wrong.text}", cites=(wrong.row,))
    return Asked(f"No. {wrong.text} {fact.text}", cites=tuple(sorted({wrong.row, *fact.cites})))
