"""Deals puzzles, one after another and up the ladder. It needs no server."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial

from mastermind_shared import Row, Rules
from mastermind_solver.puzzles import LADDER, kind_of, new_seed
from mastermind_solver.puzzles.make import explain, puzzles
from mastermind_solver.results import Level

from ..net.discovery import local_url
from ..plan import Plan, choices_for
from ..storage.puzzles import recall
from ..tasks import in_thread
from ..text import puzzles as said
from .flow import Flow, Launch
from .solving import Solving


class Puzzles(Flow):
    """Making a puzzle can take seconds, and raises a `MastermindError` if there is none to be made."""

    solving: Solving | None = None  # It is None while a puzzle is being made.

    async def _run(self) -> None:
        await self._open(partial(_first, self.plan))
        await asyncio.Future()

    async def another(self) -> None:
        """Deals a new puzzle of the same kind."""
        if self.solving:
            puzzle = self.solving.puzzle
            await self._open(partial(_deal, puzzle.rules, puzzle.level or "easy", afresh=True))

    async def climb_to(self, rung: int) -> None:
        await self._open(partial(_on_rung, rung))

    @property
    def link(self) -> str:
        return said.link(self.solving.puzzle, self.url or local_url()) if self.solving else ""

    async def _open(self, make: Callable[[], Solving]) -> None:
        solving = self.solving
        self.solving = None
        self.announce()
        try:
            solving = await in_thread(make)
        finally:
            self.solving = solving
            self.announce()


class SecondTry(Puzzles):
    """Sets the rows of a game, at a turn when only one code was possible, as a puzzle."""

    def __init__(self, rules: Rules, rows: Sequence[Row]) -> None:
        super().__init__(Launch(Plan("puzzle", rules=choices_for(rules), rows=tuple(rows))))


def _first(plan: Plan) -> Solving:
    if plan.rows:
        return Solving.of_rows(plan.terms.rules, plan.rows)
    if plan.seed is not None:
        seeded = next(puzzles(plan.terms.rules, plan.puzzle_level or "easy", plan.seed))
        return Solving.of_rows(plan.terms.rules, seeded.rows)
    if plan.rules or plan.puzzle_level:
        return _deal(plan.terms.rules, plan.puzzle_level or "easy")
    return _on_rung(recall().rung)


def _on_rung(number: int) -> Solving:
    rung = LADDER[number % len(LADDER)]
    return _deal(rung.rules, rung.level)


def _deal(rules: Rules, level: Level, *, afresh: bool = False) -> Solving:
    """Returns the unsolved puzzle of that kind, or else a new one."""
    progress = recall()
    latest = progress.find(rules, progress.dealt.get(kind_of(rules, level)))
    if latest and not latest.is_over and not afresh:
        rows = latest.rows
    else:
        rows = next(puzzles(rules, level, new_seed())).rows
    return Solving(explain(rules, rows), dealt=True)


def ladder_lines() -> list[str]:
    solved = recall().solved
    lines = []
    for rung in LADDER:
        count = solved.get(kind_of(rung.rules, rung.level), 0)
        lines.append(f"{rung.name} ({count} solved)" if count else rung.name)
    return lines
