"""Looks over a whole round of a race: how the room did, who reasoned best, and a game to learn from."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from mastermind_shared import Row, Rules
from mastermind_shared.marking import count_pairs

from .fitting import misfit
from .notes import LUCKY, why_impossible
from .presses import RIGHT, LitRow, Press, Term
from .results import POOR, Asked, Debrief
from .review import judge_rows
from .space import Space, space_of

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
        unbroken=sum(bool(rows) and not _is_broken(rows) for rows in played),
        average=round(sum(lengths) / len(lengths), 1) if lengths else None,
        best=_best_reasoned(space, played),
        rows=tuple(shown) if len(shown) > 1 else (),
        answers=tuple(_could_it_be(shown[:turn], shown[turn]) for turn in range(1, len(shown))),
    )


def _is_broken(rows: Game) -> bool:
    return bool(rows) and rows[-1].exact == len(rows[-1].code)


class _Skill(NamedTuple):
    """Holds what a game's review says of it. Less is better."""

    lost: float  # rounded as the review shows it
    poor_guesses: int


def _best_reasoned(space: Space, played: Sequence[Game]) -> tuple[int, ...]:
    """Returns the games with the best reviews, of those won by neither luck nor sloppy play."""
    contenders = dict.fromkeys(tuple(rows) for rows in played if _is_broken(rows) and len(rows) > LUCKY)
    skills = {}
    to_beat = SLOPPY
    # Short games tend to have lost least, and so they spare most of the search in the others.
    for rows in sorted(contenders, key=len):
        if skill := _skill_within(to_beat, space, rows):
            skills[rows] = skill
            to_beat = skill.lost
    best = min(skills.values(), default=None)
    return tuple(index for index, rows in enumerate(played) if best and skills.get(tuple(rows)) == best)


def _skill_within(most_lost: float, space: Space, rows: Game) -> _Skill | None:
    """Gives up on a game as soon as it has lost too much."""
    lost = 0.0
    poor_guesses = 0
    for judged in judge_rows(space, rows):
        lost += judged.grade.lost
        poor_guesses += judged.verdict in POOR
        if round(lost, 2) > most_lost:
            return None
    return _Skill(round(lost, 2), poor_guesses)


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


def _could_it_be(earlier: Game, row: Row) -> Asked:
    if wrong := misfit(row.code, earlier):
        press = why_impossible(row.code, wrong.row, earlier)
        press = replace(press, text=f"No. {press.text}")
        return Asked(press.text, cites=(wrong.row,), press=press)
    ending = "and it was the secret!" if row.exact == len(row.code) else "so it was worth a try."
    press = Press(
        f"Yes. It fits every row above it, {ending}",
        rows=tuple(LitRow(number, fits=True) for number in range(1, len(earlier) + 1)),
        picture=(Term("pegs", row.code), RIGHT),
    )
    return Asked(press.text, cites=(), press=press)
