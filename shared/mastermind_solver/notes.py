"""Writes the sentences of a review."""

from collections.abc import Sequence

from mastermind_shared import Row, mark
from mastermind_shared.text import plural

from .fitting import cannot_be
from .phrases import listed
from .results import Conflict
from .space import Codes, Space

FEW = 6  # codes that are worth listing
LUCKY = 2  # guesses, in which a win takes luck and not reasoning
LAST_TURN = "This was the last turn, so only a code that could be the secret had any chance."


def headline(guesses: int, broken: bool, worst: int | None) -> str:
    """Says how a game went, in one sentence."""
    how = f"Broken in {plural(guesses, 'guess')}" if broken else "Not broken"
    if broken and guesses <= LUCKY:
        return f"{how}, with the help of luck."
    if worst:
        return f"{how}, and guess {worst} is the one to learn from."
    return f"{how}, {'and' if broken else 'but'} every guess was well chosen."


def conflict_of(code: str, earlier: Sequence[Row]) -> Conflict | None:
    """Returns an earlier row which shows that `code` is not the secret."""
    clashes = [
        Conflict(number, *marks)
        for number, row in enumerate(earlier, 1)
        if (marks := mark(code, row.code)) != row.marks
    ]
    return min(clashes, key=lambda clash: clash.exact < len(code), default=None)  # a repeat is the plainest


def why_impossible(code: str, conflict: Conflict, earlier: Sequence[Row]) -> str:
    row = earlier[conflict.row - 1]
    if row.code == code:
        return f"{code} was already played in row {conflict.row}, so it could tell nothing new."
    return cannot_be(code, conflict.row, row)


def good_probe(free: bool) -> str:
    return (
        f"This guess could not win, but it told so much that it cost {'' if free else 'little or '}nothing."
    )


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


def why_better(space: Space, secrets: Codes, guess: int, best: int, lost: float, proven: bool) -> str:
    """Says the plainest way in which `best` beats `guess`. "Guessing" tells a code of digits from a count."""
    played, better, count = space.text(guess), space.text(best), len(secrets)
    ours, theirs = ([len(part) for part in space.split(code, secrets)] for code in (guess, best))
    if max(ours) > 1.1 * max(theirs):
        return (
            f"With bad luck, guessing {played} can leave {max(ours):,} possible codes."
            f" Guessing {better} never leaves more than {max(theirs):,}."
        )
    if best in secrets and guess not in secrets and count <= 2 * FEW:
        return f"Guessing {better} had a 1 in {count} chance of winning at once."
    groups, more = len(ours) + (guess in secrets), len(theirs) + (best in secrets)
    if more > groups:
        return (
            f"The marks for {played} could come out in {groups} ways, and those for {better} in {more} ways."
            " More ways usually tell you more."
        )
    usual, fewer = (sum(size * size for size in sizes) / count for sizes in (ours, theirs))
    if usual > max(1.03 * fewer, fewer + 0.1):
        return (
            f"On average, guessing {played} leaves {usual:,.1f} possible codes."
            f" Guessing {better} leaves only {fewer:,.1f}."
        )
    return (
        f"Guessing {better} leaves codes that are easier to tell apart later."
        f" On average that saves {'' if proven else 'about '}{lost:.2f} guesses."
    )


def skill_and_luck(par: float, par_proven: bool, lost: float, proven: bool, won_in: int | None) -> list[str]:
    """Words par, skill and luck. `lost` is skill, as it does not depend on which marks came back."""
    notes = [f"Par is {_amount(par, par_proven)} guesses: what a perfect player needs on average."]
    if lost:
        notes.append(f"Skill: weaker choices added {_amount(lost, proven)} guesses to par.")
    else:
        notes.append(
            f"Skill: {'every choice was perfect' if proven else 'the coach found no better choice'}."
        )
    if won_in:
        par, lost = round(par, 2), round(lost, 2)  # so that what is shown adds up
        luck = round(par + lost - won_in, 2)
        effect = "lucky marks saved {} guesses" if luck > 0 else "unlucky marks added {} guesses"
        said = effect.format(_amount(abs(luck), proven and par_proven)) if luck else "neither good nor bad"
        terms = "".join(f" {'+' if term > 0 else '-'} {abs(term):.2f}" for term in (lost, -luck) if term)
        notes.append(f"Luck: {said} ({par:.2f}{terms} = {won_in})." if terms else f"Luck: {said}.")
    return notes


def _amount(guesses: float, proven: bool) -> str:
    return f"{'' if proven else 'about '}{guesses:.2f}" if guesses >= 0.005 else "under 0.01"
