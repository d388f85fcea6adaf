"""Takes the full-screen client from the start screen to its last word."""

import asyncio
import re
from typing import ClassVar

from msgspec.structs import replace
from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.theme import Theme

from mastermind_shared import MastermindError

from ..net.exchange import Refused
from ..plan import Plan
from ..session.pickers import NO_SERVER, NoServer
from ..session.seating import IfSaved
from ..session.visit import Step
from ..storage import preferences
from ..storage.seats import SeatFile
from ..tasks import new_loop, until_first
from ..text import races, results
from .board.screen import Board
from .challenge.screen import ChallengeScreen
from .start.menu import Launch
from .start.screen import Start
from .widgets.drawing import BRIGHT, GOLD, SURFACE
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
        Binding("ctrl+c", "step_away(True)", show=False, priority=True),
        Binding("ctrl+d", "step_away(False)", show=False, priority=True),
        Binding("ctrl+q", "step_away(False)", show=False),
    ]

    def __init__(self, plan: Plan, if_saved: IfSaved, start_screen: bool = False) -> None:
        super().__init__()
        self.board: Board | None = None
        self.challenge: ChallengeScreen | None = None
        self.failure: Exception | None = None
        self.cheated = False  # whether any game failed its check
        self._plan, self._if_saved, self._start_screen = plan, if_saved, start_screen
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
        if typed and (self._keys.busy or self.screen is not self.board):  # a board keeps its own in order
            self._keys.put(event)
        else:
            await super().on_event(event)

    async def _run_screens(self) -> None:
        try:
            if self._start_screen:
                await self._come_and_go()
            else:
                await self._follow(Launch(self._plan, self._if_saved))
        except Exception as error:
            self.failure = error
        self.exit()

    async def _come_and_go(self) -> None:
        """Goes back and forth between the start screen and the board."""
        message: str | MastermindError = ""
        while launch := await self.push_screen_wait(start := Start(self._plan, message)):
            self._plan = start.plan
            if self._if_saved == "give up" and not launch.seat:
                launch, self._if_saved = launch._replace(if_saved="give up"), "ignore"
            try:
                await self._follow(launch)
            except NoServer:
                message = NO_SERVER  # the menu has the ways out, so no flags are needed
            except MastermindError as error:
                message = error
                if isinstance(error, Refused) and error.code == "removed":  # most likely for their name
                    preferences.remember(plan := replace(self._plan, name=""))
                    self._plan = plan
            else:
                if not (board := self.board):
                    message = ""
                elif not board.done.is_set():
                    message = " ".join(board.notes)
                elif board.leaving == "quit":
                    message = "" if board.session.drop_if_untouched() else board.parting_message
                else:
                    return
            if self.challenge:  # The name may have been put right there.
                self._plan = replace(self._plan, name=(preferences.recall() or self._plan).name)
            self.challenge = None
            await self._back_to(1)

    async def _back_to(self, depth: int) -> None:
        self.board = None
        while len(self.screen_stack) > depth:
            await self.pop_screen()

    async def _follow(self, launch: Launch) -> None:
        """Plays a match or a race, or visits a challenge. The one may lead to the other."""
        plan = launch.plan
        if plan.kind == "puzzle":
            from ..session.solving import Solving
            from .puzzle.screen import PuzzleScreen

            await self.push_screen_wait(PuzzleScreen(lambda: Solving.for_plan(plan), plan.server))
            return
        if not plan.in_challenge:
            board = await self._play(launch)
            if board.leaving != "challenge" or not board.next_plan:
                return
            plan = board.next_plan
            await self._back_to(1)
        screen = self.challenge = ChallengeScreen(plan, self._attempt)
        await self.push_screen(screen)
        await until_first(screen.visit.run(), screen.done.wait())

    async def _attempt(self, seat: SeatFile) -> Step | None:
        depth = len(self.screen_stack)
        try:
            board = await self._play(Launch(seat.saved.plan, "resume", seat))
        except Refused:
            await self._back_to(depth)
            raise
        if board.done.is_set() and board.leaving != "challenge":
            return None
        await self._back_to(depth)
        return "challenge" if board.done.is_set() else "standings"

    async def _play(self, launch: Launch) -> Board:
        board = self.board = Board(*launch)
        await self.push_screen(board)
        try:
            await until_first(board.session.run(), board.done.wait())
        finally:
            self.cheated |= board.session.cheated
        return board

    def action_step_away(self, interrupted: bool) -> None:
        if self.board is None:
            self.exit(return_code=130 if interrupted else 0)
        elif self.screen is self.board:
            self.board.leave("interrupt" if interrupted else "step away")
        else:  # a second time, or over a dialog
            self.board.leaving = "interrupt" if interrupted else "step away"
            self.board.done.set()


def run_board(plan: Plan, if_saved: IfSaved, start_screen: bool) -> int:
    app = BoardApp(plan, if_saved, start_screen)
    with asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(app.run_async())
    if app.board:
        session = app.board.session
        state = session.game.state
        if race := session.game.race:
            verdict = races.verdict(race) if race.phase == "over" else ""
            place = races.own_place(race) if race.you and races.place(race.you, race) else ""
            if verdict or place:
                print(f"{verdict} {place}".strip())
        elif state and state.phase == "over":
            print(results.in_full(state))
        if session.parting_words:
            print(session.parting_words)
    elif app.challenge and app.challenge.parting_words:
        print(app.challenge.parting_words)
    if app.failure:
        raise app.failure
    if app.board and app.board.leaving == "interrupt":
        return 130
    return app.return_code or int(app.cheated)
