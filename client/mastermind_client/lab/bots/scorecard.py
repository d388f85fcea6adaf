"""Prints how a bot did, and how it ranks."""

import json
import sys
from collections.abc import Iterator

from mastermind_shared import Rules
from mastermind_shared.text import plural
from mastermind_solver.solve import quick_strategies, solve_all

from ...text.histogram import histogram
from ...text.pegs import show_code, show_marks
from ..solve import figures, progress_bar, total_of
from .bench import Misplayed, Score, bench
from .next_step import next_step


def show_bench(command: list[str], rules: Rules, *, timeout: float, as_json: bool) -> int:
    try:
        with progress_bar() as progress:
            task = progress.add_task("Starting")

            def advance(turn: int, positions: int, done: int) -> None:
                description = f"Turn {turn}: {plural(positions, 'position')}"
                progress.update(task, description=description, total=positions, completed=done)

            score = bench(command, rules, timeout, advance)
    except Misplayed as error:
        print(error, file=sys.stderr)
        return 1
    total = _total(score.counts, rules)
    if as_json:
        print(json.dumps(figures(rules, score.counts) | {"total": total, "unsolved": score.unsolved}))
        return 0
    print(*_summary(score, total, rules), "", *_worst_game(score, rules), "", sep="\n", flush=True)
    with progress_bar() as progress:
        names = progress.track(quick_strategies(rules), description="Playing the built-in strategies")
        rivals = {name: _total(solve_all(name, rules), rules) for name in names}
    print(*_ranking(total, rivals, rules), "", next_step(rules, score.moves, total, rivals), sep="\n")
    return 0


def _total(counts: list[int], rules: Rules) -> int:
    """Adds up the guesses. A secret that is not broken in time counts one more than the turns."""
    in_time = counts[: rules.turns]
    return total_of(in_time) + (rules.size - sum(in_time)) * (rules.turns + 1)


def _summary(score: Score, total: int, rules: Rules) -> Iterator[str]:
    worst = f"{score.unsolved} unsolved" if score.unsolved else f"{len(score.counts)} at worst"
    yield f"{total} guesses for {rules.size} secrets, {total / rules.size:.3f} each, {worst}"
    bars = {str(turn): count for turn, count in enumerate(score.counts, 1)}
    if score.unsolved:
        bars["lost"] = score.unsolved
    yield from histogram(bars)
    if score.unsolved:
        yield f"A secret that is not broken in {plural(rules.turns, 'turn')} counts {rules.turns + 1}."


def _worst_game(score: Score, rules: Rules) -> Iterator[str]:
    yield f"One of its worst games, against {show_code(score.worst_secret, rules)}:"
    for turn, row in enumerate(score.worst_game, 1):
        yield f"{turn:4}. {show_code(row.code, rules)}  {show_marks(row.marks, rules)}"
    yield from score.debug_lines


def _ranking(total: int, rivals: dict[str, int], rules: Rules) -> Iterator[str]:
    rank = 1 + sum(other < total for other in rivals.values())
    yield f"Rank {rank} of {len(rivals) + 1}:"
    for name, each in sorted({"your bot": total, **rivals}.items(), key=lambda entry: entry[1]):
        pointer = ">" if name == "your bot" else " "
        yield f"  {pointer} {name:14}{each:7}  {each / rules.size:.3f}"
    if "best" not in rivals:
        yield "Slower strategies are left out of a game like this one; mastermind-lab solve plays them."
