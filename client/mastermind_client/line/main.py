"""Runs line mode: a puzzle, a match or a race, or a challenge, which may follow a match."""

import asyncio

from ..plan import Plan
from ..session.seating import IfSaved
from ..tasks import in_thread, new_loop
from .console import Console
from .mode import LineMode


def run_lines(plan: Plan, if_saved: IfSaved) -> int:
    with asyncio.Runner(loop_factory=new_loop) as runner:
        return int(runner.run(_play(plan, if_saved, Console())))


async def _play(plan: Plan, if_saved: IfSaved, console: Console) -> bool:
    """Returns whether a game failed its check."""
    if plan.kind == "puzzle":
        from ..session.solving import Solving
        from .puzzle import solve

        await solve(await in_thread(lambda: Solving.for_plan(plan)), console, plan.server)
        return False
    cheated = False
    if not plan.in_challenge:
        await (game := LineMode(plan, if_saved, console)).run()
        if not game.next_plan:
            return game.session.cheated
        plan, cheated = game.next_plan, game.session.cheated
    from .challenge import ChallengeLines

    await (lines := ChallengeLines(plan, console)).visit.run()
    return cheated or lines.cheated
