"""Writes the sentences of a review."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from mastermind_shared import Row, mark
from mastermind_shared.text import plural

from .fitting import cannot_be
from .phrases import listed
from .results import Conflict
from .space import Codes, Space

FEW = 6  # codes that are worth listing
FAIR_CHANCE = 12  # codes, among which the chance of winning at once is worth a mention
LUCKY = 2  # guesses, in which a win takes luck and not reasoning
LAST_TURN = "This was the last turn, so only a code that could be the secret had any chance."


def headline(guesses: int, *, broken: bool, worst: int | None) -> str:
    """Says how a game went, in one sentence."""
    how = f"Broken in {plural(guesses, 'guess')}" if broken else "Not broken"
    if broken and guesses <= LUCKY:
        return f"{how}, with the help of luck."
    if worst:
        return f"{how}, and guess {worst} is the one to learn from."
    return f"{how}, {'and' if broken else 'but'} every guess was well chosen."


def conflict_of(code: str, earlier: Sequence[Row]) -> Conflict | None:
    """Returns an earlier row which shows that `code` is not the secret. A repeat is the plainest."""
    conflicts = []
    for number, row in enumerate(earlier, 1):
        marks = mark(code, row.code)
        if marks != row.marks:
            conflicts.append(Conflict(number, *marks))
    repeats = [conflict for conflict in conflicts if conflict.exact == len(code)]
    return next(iter(repeats or conflicts), None)


def why_impossible(code: str, conflict: Conflict, earlier: Sequence[Row]) -> str:
    row = earlier[conflict.row - 1]
    if row.code == code:
        return f"{code} was already played in row {conflict.row}, so it could tell nothing new."
    return cannot_be(code, conflict.row, row)


def good_probe(*, free: bool) -> str:
    cost = "nothing" if free else "little or nothing"
    return f"This guess could not win, but it told so much that it cost {cost}."


def codes_before(space: Space, secrets: Codes) -> str:
    codes = listed(map(space.text, secrets))
    if len(secrets) == 1:
        return f"Before this guess, only one code was possible: the secret had to be {codes}."
    return f"Before this guess, only {len(secrets)} codes were possible: {codes}."


def codes_after(space: Space, secrets: Codes) -> str:
    codes = listed(map(space.text, secrets))
    if len(secrets) == 1:
        return f"After this guess, only one code is possible: the secret must be {codes}."
    return f"After this guess, only {len(secrets)} codes are possible: {codes}."


class _Outlook(NamedTuple):
    """Describes what a guess can lead to."""

    code: str
    can_win: bool
    ways: int  # in which its marks can come out
    worst: int  # codes left
    average: float

    @classmethod
    def of(cls, space: Space, guess: int, secrets: Codes) -> Self:
        sizes = [len(part) for part in space.split(guess, secrets)]
        can_win = guess in secrets
        return cls(
            code=space.text(guess),
            can_win=can_win,
            ways=len(sizes) + int(can_win),
            worst=max(sizes),
            average=sum(size * size for size in sizes) / len(secrets),
        )


def why_better(space: Space, secrets: Codes, *, guess: int, best: int, lost: float, proven: bool) -> str:
    """Says the plainest way in which `best` beats `guess`, by a margin that a person would notice.

    The word "guessing" tells a code of digits from a count.
    """
    played = _Outlook.of(space, guess, secrets)
    better = _Outlook.of(space, best, secrets)
    if played.worst > 1.1 * better.worst:
        return (
            f"With bad luck, guessing {played.code} can leave {played.worst:,} possible codes."
            f" Guessing {better.code} never leaves more than {better.worst:,}."
        )
    if better.can_win and not played.can_win and len(secrets) <= FAIR_CHANCE:
        return f"Guessing {better.code} had a 1 in {len(secrets)} chance of winning at once."
    if better.ways > played.ways:
        return (
            f"The marks for {played.code} could come out in {played.ways} ways,"
            f" and those for {better.code} in {better.ways} ways. More ways usually tell you more."
        )
    if played.average > max(1.03 * better.average, better.average + 0.1):
        return (
            f"On average, guessing {played.code} leaves {played.average:,.1f} possible codes."
            f" Guessing {better.code} leaves only {better.average:,.1f}."
        )
    about = "" if proven else "about "
    return (
        f"Guessing {better.code} leaves codes that are easier to tell apart later."
        f" On average that saves {about}{lost:.2f} guesses."
    )


def par_note(par: float, *, proven: bool) -> str:
    return f"Par is {_amount(par, proven)} guesses: what a perfect player needs on average."


def skill_note(lost: float, *, proven: bool) -> str:
    """What was lost counts as skill, since it does not depend on which marks came back."""
    if lost:
        return f"Skill: weaker choices added {_amount(lost, proven)} guesses to par."
    return "Skill: every choice was perfect." if proven else "Skill: the coach found no better choice."


def luck_note(*, par: float, lost: float, guesses: int, proven: bool) -> str:
    # These are rounded first, so that the sum which is shown adds up.
    par = round(par, 2)
    lost = round(lost, 2)
    luck = round(par + lost - guesses, 2)
    if luck > 0:
        effect = f"lucky marks saved {_amount(luck, proven)} guesses"
    elif luck < 0:
        effect = f"unlucky marks added {_amount(-luck, proven)} guesses"
    else:
        effect = "neither good nor bad"
    terms = "".join(f" {'+' if term > 0 else '-'} {abs(term):.2f}" for term in (lost, -luck) if term)
    return f"Luck: {effect} ({par:.2f}{terms} = {guesses})." if terms else f"Luck: {effect}."


def _amount(guesses: float, proven: bool) -> str:
    if guesses < 0.005:
        return "under 0.01"
    return f"{guesses:.2f}" if proven else f"about {guesses:.2f}"
