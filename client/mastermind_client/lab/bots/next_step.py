"""Suggests what a bot's author should try next, judging from the guesses that it made."""

from collections.abc import Sequence

import numpy as np

from mastermind_shared import Rules
from mastermind_solver.fitting import misfit
from mastermind_solver.space import Codes, Space, space_of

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
    step = _blunder(space, moves, poor=total > rivals["simple"]) or _refinement(space, moves, total, rivals)
    return f"Next: {step}"


def _blunder(space: Space, moves: Sequence[Move], poor: bool) -> str | None:
    probes = [move for move in moves if move.guess not in move.secrets]
    open_ones = [move for move in probes if len(move.secrets) > 1]
    # Only a bot that heeds its last row is told of the earlier ones; the empty starter has yet to begin.
    heeds_last = all(not misfit(space.text(move.guess), move.rows[-1:]) for move in probes)
    if probes and heeds_last and (wrong := misfit(space.text(probes[0].guess), probes[0].rows)):
        return (
            f"it heeds only the last row. After {position_line(probes[0].rows)}"
            f" it plays {space.text(probes[0].guess)}.\n{wrong.text}\n{FILTER}"
        )
    if any(len(space.split(move.guess, move.secrets)) == 1 for move in open_ones):
        return f"it plays guesses that can tell it nothing new. {FILTER}"
    if len(open_ones) < len(probes):
        return f"when only one code is left, it plays another. {TIES}"
    return f"it plays codes that cannot be the secret. {FILTER}" if probes and poor else None


def _refinement(space: Space, moves: Sequence[Move], total: int, rivals: dict[str, int]) -> str:
    if "knuth" not in rivals:  # too many codes to weigh every guess
        return KNUTH
    opening, *later = moves
    worst = _largest_group(space, opening)
    if worst > 1.5 * _largest_groups(space, space.all, space.all).min():
        return f"change only the opening. {space.text(opening.guess)} can leave {worst:,} codes; try others."
    weighed = [move for move in later if len(move.secrets) > 1]
    if not any(move.guess not in move.secrets for move in weighed):
        if total <= rivals["knuth"] or all(_is_best(space, move, move.secrets) for move in weighed):
            return "weigh guesses that cannot be the secret too, since they sometimes tell more."
        return KNUTH
    if total > rivals["knuth"]:
        if not all(_is_best(space, move, space.all) for move in weighed):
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
