"""Prints puzzles and their proofs, for `mastermind-lab puzzle` and `explain`."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from textwrap import fill

from msgspec import to_builtins

from mastermind_shared import Row, Rules
from mastermind_shared.text import plural
from mastermind_solver.puzzles import LADDER, new_seed
from mastermind_solver.puzzles.make import explain, puzzles
from mastermind_solver.results import Level, Puzzle, Step

from ..text import puzzles as said
from ..text.pegs import show_rows

WIDTH = 78


def _step_lines(steps: Iterable[Step]) -> Iterator[str]:
    for step in steps:
        for index, link in enumerate(step.chain or [step.text]):
            yield fill(link, WIDTH, initial_indent="    " if index else "  - ", subsequent_indent="    ")


def show_explanation(rules: Rules, rows: Sequence[Row], as_json: bool) -> None:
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
    print(*show_rows(rows, rules), *_step_lines(found.steps), verdict, sep="\n")


def show_puzzles(kind: tuple[Rules, Level, int] | None, seed: int | None, as_json: bool) -> None:
    """Prints so many puzzles of one kind or, with none, a worksheet. The answers come after them all."""
    seed = new_seed() if seed is None else seed
    kinds = [kind] if kind else [(rung.rules, rung.level, 1) for rung in LADDER]
    made: list[Puzzle] = []
    try:
        for rules, level, count in kinds:
            for puzzle in islice(puzzles(rules, level, seed), count):
                if as_json:
                    print(json.dumps(to_builtins(puzzle)), flush=True)
                    continue
                if not made:
                    print(fill(said.how_to_solve(rules), WIDTH))
                made.append(puzzle)
                print(
                    f"\nPuzzle {len(made)}, {level}: {said.shape(rules)}",
                    *show_rows(puzzle.rows, rules),
                    sep="\n",
                )
    finally:  # Those that were found before the search gave up still get their answers.
        if made:
            print(f"\n\nAnswers (--seed {seed} makes these puzzles again)")
        for number, puzzle in enumerate(made, 1):
            print(f"\nPuzzle {number}: {puzzle.answer}", *_step_lines(puzzle.steps), sep="\n")
