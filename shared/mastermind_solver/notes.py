"""The sentences of a review."""

from collections.abc import Sequence

from mastermind_shared import Marks, Row, mark
from mastermind_shared.text import plural

from .phrases import listed, marks_in_words
from .results import Conflict
from .space import Codes, Space

FEW = 6  # codes that are worth listing


def conflict_of(code: str, earlier: Sequence[Row]) -> Conflict | None:
    """An earlier row which shows that `code` is not the secret."""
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
    return (
        f"{code} could not be the secret: row {conflict.row} got {marks_in_words(row.marks)},"
        f" and against {code} it would have got {marks_in_words(Marks(conflict.exact, conflict.misplaced))}."
    )


def codes_before(space: Space, secrets: Codes) -> str:
    codes = listed(map(space.text, secrets))
    if len(secrets) == 1:
        return f"Only one code was left, so the secret had to be {codes}."
    return f"Only {len(secrets)} codes were left: {codes}."


def codes_after(space: Space, secrets: Codes) -> str:
    codes = listed(map(space.text, secrets))
    if len(secrets) == 1:
        return f"That leaves one code, so the secret must be {codes}."
    return f"That leaves {len(secrets)} codes: {codes}."


def why_better(space: Space, secrets: Codes, guess: int, best: int, lost: float, proven: bool) -> str:
    """The plainest way in which `best` beats `guess`."""
    played, better, count = space.text(guess), space.text(best), len(secrets)
    ours, theirs = ([len(part) for part in space.split(code, secrets)] for code in (guess, best))
    if max(theirs) == 1 < max(ours):
        return (
            f"Of {count:,} codes, {max(ours):,} give {played} the same marks; {better} tells them all apart."
        )
    if max(ours) > 1.1 * max(theirs):
        return (
            f"Of {count:,} codes, {max(ours):,} give {played} the same marks;"
            f" {better} leaves at most {max(theirs):,}."
        )
    if best in secrets and guess not in secrets and count <= 2 * FEW:
        return f"{better} could have won at once, with 1 chance in {count}."
    groups, more = len(ours) + (guess in secrets), len(theirs) + (best in secrets)
    if more > groups:
        return f"The marks for {played} sort {count:,} codes into {groups} groups; {better} makes {more}."
    usual, fewer = (sum(size * size for size in sizes) / count for sizes in (ours, theirs))
    if usual > max(1.03 * fewer, fewer + 0.1):
        return f"On average {played} leaves {usual:,.1f} codes, and {better} leaves {fewer:,.1f}."
    return (
        f"The codes that {better} leaves are easier to tell apart afterwards,"
        f" which saves {'' if proven else 'about '}{lost:.2f} guesses on average."
    )


def skill_and_luck(par: float, par_proven: bool, lost: float, proven: bool, won_in: int | None) -> list[str]:
    """`lost` is skill, since it does not depend on which marks came back. What remains is luck."""
    par, lost, about = round(par, 2), round(lost, 2), "" if proven else "about "
    notes = [f"Par is {'' if par_proven else 'about '}{par:.2f} guesses: the average with best play."]
    if lost:
        notes.append(f"Skill: the choices made cost {about}{lost:.2f} guesses against best play.")
    else:
        notes.append(f"Skill: the choices made cost nothing{'' if proven else ' that the coach can find'}.")
    if won_in:
        luck = round(par + lost - won_in, 2)  # from the rounded figures, so that what is shown adds up
        about = "" if proven and par_proven else "about "
        effect = f"{'saved' if luck > 0 else 'cost'} {about}{abs(luck):.2f}" if luck else "changed nothing"
        notes.append(f"Luck: the way the marks fell {effect}, which makes {plural(won_in, 'guess')}.")
    return notes
