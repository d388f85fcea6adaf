"""Runs line mode, with a view for each flow."""

import asyncio
from typing import Any

from ..session.flow import Flow, Launch
from ..session.game_flow import GameFlow
from ..session.run import run
from ..tasks import new_loop
from .console import Console
from .game import GameLines
from .view import View


def run_lines(launch: Launch) -> int:
    """Returns the exit status, which is 1 if a game failed its check."""
    lines = Lines()
    with asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(run(launch, lines.show))
    return 1 if lines.cheated else 0


class Lines:
    def __init__(self) -> None:
        self.cheated = False
        self._console = Console()

    async def show(self, flow: Flow) -> None:
        await self._view_of(flow).run()
        self.cheated |= flow.cheated

    def _view_of(self, flow: Flow) -> View[Any]:
        if isinstance(flow, GameFlow):
            return GameLines(flow, self._console, self.show)
        # The others are loaded only when they are needed, so that a game starts sooner.
        from ..session.challenge import Visit
        from .challenge import ChallengeLines

        if isinstance(flow, Visit):
            return ChallengeLines(flow, self._console, self.show)
        from ..session.puzzle import Puzzles
        from .puzzle import PuzzleLines

        assert isinstance(flow, Puzzles)
        return PuzzleLines(flow, self._console, self.show)
