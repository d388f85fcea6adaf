"""Takes the full-screen client from the start screen to its last word."""

import asyncio
import re
from typing import Any, ClassVar

from msgspec.structs import replace
from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.theme import Theme

from mastermind_shared import MastermindError

from ..net.exchange import Refused
from ..plan import Plan
from ..session.challenge import Visit
from ..session.flow import Flow, Launch, Leaving
from ..session.game_flow import GameFlow
from ..session.run import run
from ..session.servers import NO_SERVER, NoServer
from ..storage import preferences
from ..storage.history import Record
from ..tasks import new_loop
from .board.screen import Board
from .challenge.screen import ChallengeScreen
from .review.records import review_of
from .start.screen import Start
from .widgets.drawing import BRIGHT, GOLD, SURFACE
from .widgets.flow_screen import FlowScreen
from .widgets.key_queue import KeyQueue

# Every cell is painted, so the board looks the same on a light terminal as on a dark one.
WALNUT = Theme(
    "walnut",
    primary=GOLD,
    accent=GOLD,
    foreground=BRIGHT,
    background="#17130f",
    surface=SURFACE,
    panel="#2a2018",
    dark=True,
)

# These type nothing, though some terminals send the last character typed along with them.
MODIFIER = re.compile(r"(.*\+)?(\w+_lock|(left|right|iso_level\d)_(shift|control|alt|super|hyper|meta))")


class BoardApp(App[None]):
    CSS_PATH = "app.tcss"
    TITLE = "Mastermind"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "leave('interrupt')", show=False, priority=True),
        Binding("ctrl+d", "leave('step away')", show=False, priority=True),
        Binding("ctrl+q", "leave('step away')", show=False),
    ]

    def __init__(self, launch: Launch, *, start_screen: bool = False) -> None:
        super().__init__()
        self.shown: FlowScreen[Any] | None = None  # the screen of the flow that is running, or was left
        self.failure: Exception | None = None
        self.cheated = False  # whether any game failed its check
        self._launch = launch
        self._start_screen = start_screen
        self._keys = KeyQueue(self)
        self.register_theme(WALNUT)
        self.theme = WALNUT.name

    def on_mount(self) -> None:
        self.run_worker(self._run_screens())
        self.run_worker(self._keys.deliver(super().on_event))

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and MODIFIER.fullmatch(event.key):
            return
        typed = isinstance(event, events.Key | events.Paste) and not event.is_forwarded
        if typed and (
            self._keys.busy or not isinstance(self.screen, Board)
        ):  # A board keeps its own in order.
            self._keys.put(event)
        else:
            await super().on_event(event)

    async def _run_screens(self) -> None:
        try:
            if self._start_screen:
                await self._come_and_go()
            else:
                await run(self._launch, self._show)
        except Exception as error:
            self.failure = error
        self.exit()

    async def _come_and_go(self) -> None:
        """Goes back and forth between the start screen and the flows that it launches."""
        plan = self._launch.plan
        gives_up = self._launch.if_saved == "give up"  # --new applies to the first new game only.
        message: str | MastermindError = ""
        while launch := await self.push_screen_wait(start := Start(plan, message)):
            plan = start.plan
            if gives_up and not launch.chosen:
                launch = launch._replace(if_saved="give up")
                gives_up = False
            try:
                await run(launch, self._show)
            except NoServer:
                message = NO_SERVER  # The menu has the ways out, so no flags are needed.
            except MastermindError as error:
                message = error
                if isinstance(error, Refused) and error.code == "removed":  # It was most likely for the name.
                    plan = replace(plan, name="")
                    preferences.remember(plan)
            else:
                assert self.shown
                if self.shown.flow.left in ("step away", "interrupt"):
                    return
                message = self.shown.start_screen_message
            plan = replace(plan, name=preferences.name() or plan.name)  # Someone else may be playing by now.
            self.shown = None

    async def _show(self, flow: Flow) -> None:
        """Puts up a flow's screen, runs the flow, and takes down that screen and any dialogs over it."""
        depth = len(self.screen_stack)
        behind = self.shown if self.shown in self.screen_stack else None
        self.shown = self._screen_of(flow)
        await self.push_screen(self.shown)
        try:
            await flow.run()
        except MastermindError:
            await self._take_down(flow, depth, behind)
            raise
        await self._take_down(flow, depth, behind)

    async def _take_down(self, flow: Flow, depth: int, behind: FlowScreen[Any] | None) -> None:
        self.cheated |= flow.cheated
        if behind and flow.left:  # The flow behind leaves too, and takes both screens down.
            return
        self.shown = behind or self.shown
        while len(self.screen_stack) > depth:
            await self.pop_screen()

    def _screen_of(self, flow: Flow) -> FlowScreen[Any]:
        if isinstance(flow, GameFlow):
            return Board(flow)
        if isinstance(flow, Visit):
            return ChallengeScreen(flow, self._show)
        # Puzzles load NumPy, which a game does without.
        from ..session.puzzle import Puzzles
        from .puzzle.screen import PuzzleScreen

        assert isinstance(flow, Puzzles)
        return PuzzleScreen(flow)

    def action_leave(self, how: Leaving) -> None:
        if self.shown is None:
            self.exit(return_code=130 if how == "interrupt" else 0)
        elif self.screen is self.shown:
            self.shown.leave(how)
        else:  # It is the second time, or a dialog is open, so nothing more is asked.
            self.shown.flow.leave(how)


class ReviewApp(BoardApp):
    """Shows one game's review, and ends with it."""

    def __init__(self, game: Record) -> None:
        super().__init__(Launch(Plan("solo")))
        self._game = game

    async def _run_screens(self) -> None:
        await self.push_screen_wait(review_of(self._game))
        self.exit()


def run_review(game: Record) -> None:
    with asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(ReviewApp(game).run_async())


def run_board(launch: Launch, *, start_screen: bool) -> int:
    app = BoardApp(launch, start_screen=start_screen)
    with asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(app.run_async())
    if app.shown and app.shown.last_words:
        print(app.shown.last_words)
    if app.failure:
        raise app.failure
    if app.shown and app.shown.flow.left == "interrupt":
        return 130
    return app.return_code or int(app.cheated)
