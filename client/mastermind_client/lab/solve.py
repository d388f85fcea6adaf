"""Runs `mastermind-lab solve`, which shows a strategy at work."""

import json
import sys
from functools import partial

from rich.console import Console
from rich.progress import Progress

from mastermind_shared import Rules
from mastermind_shared.text import plural
from mastermind_solver.solve import solve_all, solve_one

from ..text.histogram import histogram
from ..text.pegs import plain_marks, show_code


def show_one(strategy: str, rules: Rules, secret: str, *, as_json: bool) -> None:
    played = solve_one(strategy, rules, secret)
    if as_json:
        print(json.dumps({"guesses": [row.code for row, _ in played]}))
        return
    kata = rules.preset == "kata"
    width = len("'p', ") * rules.pegs if kata else max(len("(none)"), rules.pegs)
    for turn, (row, left) in enumerate(played, 1):
        marks = plain_marks(row.marks, kata=kata)
        after = f"broken in {plural(turn, 'guess')}" if row.code == secret else f"{plural(left, 'code')} left"
        print(f"{turn:2}. {show_code(row.code, rules)}  {marks:{width}}  {after}", flush=True)


def progress_bar() -> Progress:
    return Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())


def figures(rules: Rules, counts: list[int]) -> dict[str, object]:
    return {"secrets": rules.size, "total": total_of(counts), "worst": len(counts), "counts": counts}


def total_of(counts: list[int]) -> int:
    return sum(turn * count for turn, count in enumerate(counts, 1))


def show_all(strategy: str, rules: Rules, *, as_json: bool) -> None:
    with progress_bar() as progress:
        task = progress.add_task(f"Solving with {strategy}", total=rules.size)
        counts = solve_all(strategy, rules, partial(progress.advance, task))
    total = total_of(counts)
    average = total / rules.size
    if as_json:
        print(json.dumps(figures(rules, counts)))
        return
    print(f"{strategy}: {total} guesses for {rules.size} secrets, {average:.3f} each, {len(counts)} at worst")
    print("\n".join(histogram({str(turn): count for turn, count in enumerate(counts, 1)})))
