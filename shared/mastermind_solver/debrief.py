"""Looks over a whole round of a race: how the room did, who reasoned best, and a game to learn from."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from mastermind_shared import Row, Rules
from mastermind_shared.marking import count_pairs

from .facts import ignored_fact
from .fitting import misfit
from .notes import LUCKY
from .results import Asked, Debrief
from .space import Codes, Space, space_of
from .strategies import estimated_guesses

SECRETS, RIVALS = 1000, 60  # at most, against which a guess is weighed; a search would take too long
WEIGHED = 12  # rows of a game
SLOPPY = 0.75  # guesses lost in a game, which one that always fits the rows above seldom reaches
LESSON = 6  # rows, which is as many as a class will sit through


def debrief(rules: Rules, secret: str, games: Sequence[Sequence[str]]) -> Debrief:
    space = space_of(rules)
    played = [[Row(code, *count_pairs(secret, code)) for code in game] for game in games]
    broken = {index: rows for index, rows in enumerate(played) if rows and rows[-1].code == secret}
    totals = {index: _waste(space, rows) for index, rows in broken.items() if len(rows) > LUCKY}
    waste = {
        index: round(total / (len(broken[index]) - 1), 2) for index, total in totals.items() if total < SLOPPY
    }
    needed = [len(rows) for rows in broken.values()]
    # The room knows the winner's game by its length, so it would not be nameless.
    others = [rows for index, rows in enumerate(played) if index not in broken or len(rows) > min(needed)]
    games_to_show = [rows for rows in others if len(rows) > 1] or played
    lesson = max((rows[:LESSON] for rows in games_to_show), key=_lesson_in, default=[])
    return Debrief(
        counts=tuple(needed.count(guesses) for guesses in range(1, max(needed, default=0) + 1)),
        unbroken=len(played) - len(broken),
        average=round(sum(needed) / len(needed), 1) if needed else None,
        best=tuple(index for index, lost in waste.items() if lost == min(waste.values())),
        rows=tuple(lesson) if len(lesson) > 1 else (),
        answers=tuple(_asked(space, lesson[:turn], lesson[turn]) for turn in range(1, len(lesson))),
    )


def _some(codes: Codes, count: int) -> Codes:
    return codes if len(codes) <= count else codes[np.linspace(0, len(codes) - 1, count, dtype=np.intp)]


def _waste(space: Space, rows: Sequence[Row]) -> float:
    """Estimates the guesses that a game's choices lost. The first has nothing to reason from."""

    def losses() -> Iterator[float]:
        secrets = space.all
        for earlier, row in pairwise(rows[:WEIGHED]):
            secrets = secrets[space.fits(earlier, secrets)]
            guesses = np.append(_some(secrets, RIVALS), space.number(row.code))
            to_go = estimated_guesses(space, space.part_sizes(_some(secrets, SECRETS), np.unique(guesses)))
            yield float(to_go[np.searchsorted(np.unique(guesses), guesses[-1])] - to_go.min())

    return sum(losses())


def _lesson_in(rows: Sequence[Row]) -> tuple[bool, bool, bool, int]:
    """Ranks a game by whether the answer is sometimes no and sometimes yes, and by whether it gets there."""
    fits = [not misfit(row.code, rows[:turn]) for turn, row in enumerate(rows) if turn]
    finished = bool(fits) and rows[-1].exact == len(rows[-1].code)
    return not all(fits), any(fits[:-1]), finished, len({row.code for row in rows})


def _asked(space: Space, earlier: Sequence[Row], row: Row) -> Asked:
    wrong = misfit(row.code, earlier)
    if not wrong:
        ending = "and it was the secret!" if row.exact == space.pegs else "so it was worth a try."
        return Asked(f"Yes. It fits every row above it, {ending}", ())
    fact, cites = ignored_fact(space, earlier, space.number(row.code)) or ("", ())
    return Asked(f"No. {wrong.text} {fact}".strip(), tuple(sorted({wrong.row, *cites})))
