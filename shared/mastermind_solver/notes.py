"""Writes the sentences of a review, each with its picture."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from mastermind_shared import Row, mark
from mastermind_shared.text import plural

from .fitting import cannot_be
from .phrases import NUMBERS, listed
from .presses import EQUALS, RIGHT, SO, WRONG, LitRow, Press, Term
from .results import Conflict, Slip
from .space import Codes, Space

FEW = 6  # codes that are worth listing
FAIR_CHANCE = 12  # codes, among which the chance of winning at once is worth a mention
LUCKY = 2  # guesses, in which a win takes luck and not reasoning
LAST_TURN = Press("This was the last turn, so only a code that could be the secret had any chance.")


def headline(guesses: int, *, broken: bool, worst: int | None, by_a_long_shot: bool) -> str:
    """Says how a game went, in one sentence."""
    how = f"Broken in {plural(guesses, 'guess')}" if broken else "Not broken"
    if broken and guesses <= LUCKY:
        return f"{how}, with the help of luck."
    if worst:
        return f"{how}, and guess {worst} is the one to learn from."
    if by_a_long_shot:
        return f"{how}, and the last was a lucky one."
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


def slip_of(conflict: Conflict | None, earlier: Sequence[Row]) -> Slip:
    """Names the kind of mistake that a poor guess was."""
    if conflict is None:
        return "vague"
    row = earlier[conflict.row - 1]
    if conflict.exact == len(row.code):
        return "repeat"
    surplus = conflict.exact + conflict.misplaced - row.exact - row.misplaced
    if surplus == 0:
        return "places"
    return "kept" if surplus > 0 else "dropped"


def why_impossible(code: str, number: int, earlier: Sequence[Row]) -> Press:
    """Lays a guess over the row of that number, which it does not fit."""
    row = earlier[number - 1]
    if row.code == code:
        text = f"{code} was already played in row {number}, so it could tell nothing new."
    else:
        text = cannot_be(code, number, row)
    return Press(text, rows=(LitRow(number, fits=False),), picture=(Term("trial", code),), clash=True)


def good_probe(space: Space, secrets: Codes, guess: int, *, free: bool) -> Press:
    cost = "nothing" if free else "little or nothing"
    text = f"This guess could not win, but it told so much that it cost {cost}."
    return Press(text, picture=_narrowing(space, secrets, guess))


def better_probe(space: Space, secrets: Codes, best: int) -> Press:
    code = space.text(best)
    text = f"The better guess, {code}, could not be the secret either. But its marks would tell more."
    return Press(text, picture=_narrowing(space, secrets, best))


def _narrowing(space: Space, secrets: Codes, guess: int) -> tuple[Term, ...]:
    """Draws the codes that were possible, and how few of them a guess usually leaves."""
    outlook = _Outlook.of(space, guess, secrets)
    before = Term("bar", "?" * space.pegs, length=1, label=plural(len(secrets), "code"))
    left = f"usually {plural(outlook.usual, 'code')}"
    return before, Term("bar", outlook.code, length=outlook.usual / len(secrets), label=left)


def codes_before(space: Space, secrets: Codes) -> Press:
    codes = listed(map(space.text, secrets))
    if len(secrets) == 1:
        text = f"Before this guess, only one code was possible: the secret had to be {codes}."
    else:
        text = f"Before this guess, only {NUMBERS[len(secrets)]} codes were possible: {codes}."
    return Press(text, picture=_one_of(space, secrets))


def codes_after(space: Space, secrets: Codes) -> Press:
    codes = listed(map(space.text, secrets))
    if len(secrets) == 1:
        text = f"After this guess, only one code is possible: the secret must be {codes}."
    else:
        text = f"After this guess, only {NUMBERS[len(secrets)]} codes are possible: {codes}."
    return Press(text, picture=_one_of(space, secrets))


def _one_of(space: Space, secrets: Codes) -> tuple[Term, ...]:
    return Term("pegs", "?" * space.pegs), EQUALS, *(Term("code", space.text(code)) for code in secrets)


class _Outlook(NamedTuple):
    """Describes what a guess can lead to."""

    code: str
    can_win: bool
    worst: int  # codes left
    usual: int  # codes left on average, to the nearest whole one

    @classmethod
    def of(cls, space: Space, guess: int, secrets: Codes) -> Self:
        sizes = [len(part) for part in space.split(guess, secrets)]
        average = sum(size * size for size in sizes) / len(secrets)
        return cls(
            code=space.text(guess), can_win=guess in secrets, worst=max(sizes), usual=max(1, round(average))
        )


def why_better(space: Space, secrets: Codes, *, guess: int, best: int, lost: float, proven: bool) -> Press:
    """Shows the plainest way in which `best` beats `guess`. Nearly always, it leaves fewer codes.

    The word "guessing" tells a code of digits from a count.
    """
    played = _Outlook.of(space, guess, secrets)
    better = _Outlook.of(space, best, secrets)

    def bars(more: int, fewer: int, label: str) -> tuple[Term, ...]:
        return (
            Term("bar", played.code, length=1, label=label.format(plural(more, "code"))),
            Term("bar", better.code, length=fewer / more, label=label.format(plural(fewer, "code"))),
            RIGHT,
        )

    if better.can_win and not played.can_win and len(secrets) <= FAIR_CHANCE:
        cannot = Term("pegs", played.code, label="cannot win")
        could = Term("pegs", better.code, label="could win")
        return Press(
            f"Guessing {better.code} had a 1 in {len(secrets)} chance of winning at once.",
            picture=(cannot, WRONG, could, RIGHT),
        )
    if played.usual > better.usual:
        return Press(
            f"Guessing {played.code} usually leaves about {played.usual:,} possible codes."
            f" Guessing {better.code} leaves about {better.usual:,}.",
            picture=bars(played.usual, better.usual, "usually {}"),
        )
    if played.worst > better.worst:
        return Press(
            f"With bad luck, guessing {played.code} can leave {played.worst:,} possible codes."
            f" Guessing {better.code} never leaves more than {better.worst:,}.",
            picture=bars(played.worst, better.worst, "at worst {}"),
        )
    about = "" if proven else "about "
    return Press(
        f"Guessing {better.code} leaves codes that are easier to tell apart later."
        f" On average that saves {about}{lost:.2f} guesses.",
        picture=(Term("pegs", played.code), SO, Term("pegs", better.code, label="better"), RIGHT),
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
