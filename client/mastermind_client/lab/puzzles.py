"""Prints puzzles and their proofs, for `mastermind-lab puzzle` and `explain`."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from textwrap import fill
from typing import NamedTuple

from msgspec import to_builtins

from mastermind_shared import Row, Rules
from mastermind_shared.text import plural
from mastermind_solver.puzzles import LADDER
from mastermind_solver.puzzles.make import explain, puzzles
from mastermind_solver.results import Level, Puzzle, Step

from ..text import puzzles as said
from ..text.pegs import show_rows, with_marks

WIDTH = 78


class Order(NamedTuple):
    rules: Rules
    level: Level
    how_many: int


WORKSHEET = [Order(rung.rules, rung.level, how_many=1) for rung in LADDER]


def _step_lines(steps: Iterable[Step], rules: Rules) -> Iterator[str]:
    for step in steps:
        first, *later = (with_marks(press.text, rules) for press in step.presses)
        yield fill(first, WIDTH, initial_indent="  - ", subsequent_indent="    ")
        for link in later:
            yield fill(link, WIDTH, initial_indent="    ", subsequent_indent="    ")


def show_explanation(rules: Rules, rows: Sequence[Row], *, as_json: bool) -> None:
    found = explain(rules, rows)
    if as_json:
        print(json.dumps(to_builtins(found)))
        return
    if found.level:
        verdict = f"The secret is {found.answer}. As a puzzle, this is {found.level}."
    elif found.answer:
        verdict = f"Only {found.answer} fits, but these steps do not reach it: it takes trying codes out."
    else:
        verdict = f"{plural(found.remaining, 'code')} fit these rows, so there is no one answer."
    print(*show_rows(rows, rules), *_step_lines(found.steps, rules), verdict, sep="\n")


def show_puzzles(orders: Sequence[Order], *, seed: int, as_json: bool) -> None:
    """Prints each puzzle as it is made. The answers come after them all."""
    if as_json:
        for puzzle in _make(orders, seed):
            print(json.dumps(to_builtins(puzzle)), flush=True)
        return
    made: list[Puzzle] = []
    try:
        for puzzle in _make(orders, seed):
            if not made:
                print(fill(said.how_to_solve(puzzle.rules), WIDTH))
            made.append(puzzle)
            print(f"\nPuzzle {len(made)}, {puzzle.level}: {said.shape(puzzle.rules)}")
            print(*show_rows(puzzle.rows, puzzle.rules), sep="\n")
    finally:  # Those that were found before the search gave up still get their answers.
        if made:
            print(f"\n\nAnswers (--seed {seed} makes these puzzles again)")
        for number, puzzle in enumerate(made, 1):
            print(f"\nPuzzle {number}: {puzzle.answer}", *_step_lines(puzzle.steps, puzzle.rules), sep="\n")


def _make(orders: Sequence[Order], seed: int) -> Iterator[Puzzle]:
    for order in orders:
        yield from islice(puzzles(order.rules, order.level, seed), order.how_many)
