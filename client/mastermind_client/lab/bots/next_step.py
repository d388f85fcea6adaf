"""Suggests what a bot's author should try next, judging from the guesses that it made."""

from collections.abc import Sequence

import numpy as np

from mastermind_shared import Marks, Rules
from mastermind_shared.marking import count_pairs
from mastermind_solver.fitting import misfit
from mastermind_solver.space import Codes, Space, space_of

from ...text.pegs import with_marks
from .bench import Move, position_line

FILTER = "Keep only the codes that would have given every row its marks, and play one."
TIES = "When guesses are equally good, play one that could be the secret."
KNUTH = (
    "for each guess that you might play, group the possible codes by the marks that they would give it.\n"
    f"Play the guess whose largest group is smallest. {TIES}"
)


def next_step(rules: Rules, moves: Sequence[Move], total: int, rivals: dict[str, int]) -> str:
    if total <= min(rivals.values()):
        return "No strategy listed here does better."
    space = space_of(rules)
    blunder = _blunder(space, moves, worse_than_simple=total > rivals["simple"])
    return f"Next: {blunder or _refinement(space, moves, total, rivals)}"


def _blunder(space: Space, moves: Sequence[Move], *, worse_than_simple: bool) -> str | None:
    """Names what is wrong with its probes, the guesses that cannot be the secret."""
    probes = [move for move in moves if move.guess not in move.secrets]
    if not probes:
        return None
    # The empty starter has yet to begin, so only a bot that heeds something is told what it misses.
    first = probes[0]
    code = space.text(first.guess)
    if (heeded := _what_it_heeds(space, probes)) and (wrong := misfit(code, first.rows)):
        return (
            f"it heeds only {heeded}. After {position_line(first.rows)} it plays {code}.\n"
            f"{with_marks(wrong.text, space.rules)}\n{FILTER}"
        )
    if any(_tells_nothing(space, move) for move in probes):
        return f"it plays guesses that can tell it nothing new. {FILTER}"
    if any(len(move.secrets) == 1 for move in probes):
        return f"when only one code is left, it plays another. {TIES}"
    return f"it plays codes that cannot be the secret. {FILTER}" if worse_than_simple else None


def _what_it_heeds(space: Space, probes: Sequence[Move]) -> str | None:
    """Names the part of the rows that all its probes fit, if there is one."""
    codes_and_rows = [(space.text(move.guess), move.rows) for move in probes]
    if not any(misfit(code, rows[-1:]) for code, rows in codes_and_rows):
        return "the last row"
    pairs = [
        (Marks(*count_pairs(code, row.code)), row.marks) for code, rows in codes_and_rows for row in rows
    ]
    if all(would.exact == got.exact for would, got in pairs):
        return "the exact marks"
    if all(sum(would) == sum(got) for would, got in pairs):
        return "how many marks there are, and not their kinds"
    return None


def _tells_nothing(space: Space, probe: Move) -> bool:
    return len(probe.secrets) > 1 and len(space.split(probe.guess, probe.secrets)) == 1


def _refinement(space: Space, moves: Sequence[Move], total: int, rivals: dict[str, int]) -> str:
    if "knuth" not in rivals:  # too many codes to weigh every guess
        return KNUTH
    opening, *later = moves
    worst = _largest_group(space, opening)
    worst_of_the_best_opening = _largest_groups(space, space.all, space.all).min()
    if worst > 1.5 * worst_of_the_best_opening:
        return f"change only the opening. {space.text(opening.guess)} can leave {worst:,} codes; try others."
    weighed = [move for move in later if len(move.secrets) > 1]
    never_probes = all(move.guess in move.secrets for move in weighed)
    if never_probes:
        if total <= rivals["knuth"] or all(_is_best(space, move, among=move.secrets) for move in weighed):
            return "weigh guesses that cannot be the secret too, since they sometimes tell more."
        return KNUTH
    if total > rivals["knuth"]:
        if not all(_is_best(space, move, among=space.all) for move in weighed):
            return KNUTH
        if any(_could_have_won(space, move) for move in weighed):
            return f"its largest groups are as small as can be, but it misses chances to win. {TIES}"
    if total > rivals["most-parts"]:
        return "try other scores for a guess's groups, such as how many there are, and other openings."
    return "look more than one guess ahead."


def _largest_groups(space: Space, secrets: Codes, guesses: Codes) -> Codes:
    return np.asarray(space.part_sizes(secrets, guesses).max(axis=0))


def _largest_group(space: Space, move: Move) -> int:
    return int(np.bincount(space.against(move.guess, move.secrets)).max())


def _margin(space: Space, move: Move, others: Codes) -> int:
    """Returns by how much the move's largest group exceeds that of the best of the other guesses."""
    return _largest_group(space, move) - int(_largest_groups(space, move.secrets, others).min())


def _is_best(space: Space, move: Move, among: Codes) -> bool:
    return _margin(space, move, among) <= 0


def _could_have_won(space: Space, move: Move) -> bool:
    return move.guess not in move.secrets and _margin(space, move, move.secrets) >= 0
