"""The full-screen client, from the start screen to the last word."""

from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.theme import Theme

from mastermind_shared import MastermindError

from ..plan import Plan
from ..session.session import IfSaved
from ..tasks import until_first
from ..text import words
from .board import Board
from .drawing import BRIGHT, GOLD
from .start import Start

# Every cell is painted, so the board looks the same on a light terminal as on a dark one.
WALNUT = Theme(
    "walnut",
    primary=GOLD,
    accent=GOLD,
    foreground=BRIGHT,
    background="#17130f",
    surface="#2f2114",  # any lighter, and 256 colours would round it to red
    panel="#2a2018",
    dark=True,
)


class BoardApp(App[None]):
    CSS_PATH = "board.tcss"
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
        self.failure: Exception | None = None
        self._plan, self._if_saved, self._start_screen = plan, if_saved, start_screen
        self.register_theme(WALNUT)
        self.theme = WALNUT.name

    def on_mount(self) -> None:
        self.run_worker(self._run_screens())

    async def _next_plan(self, trouble: str) -> Plan | None:
        return await self.push_screen_wait(Start(self._plan, trouble)) if self._start_screen else self._plan

    async def _run_screens(self) -> None:
        trouble = ""
        while plan := await self._next_plan(trouble):
            board = self.board = Board(plan, self._if_saved)
            await self.push_screen(board)
            try:
                await until_first(board.session.run(), board.done.wait())
                trouble = ""
            except Exception as error:
                if not self._start_screen or not isinstance(error, MastermindError):
                    self.failure = error
                    break
                trouble = words.sentence(str(error))
            if board.done.is_set() or not self._start_screen:
                break
            self.board = None
            while len(self.screen_stack) > 1:
                await self.pop_screen()
        self.exit()

    def action_step_away(self, interrupted: bool) -> None:
        if self.board is None:
            self.exit(return_code=130 if interrupted else 0)
        elif self.screen is self.board:
            self.board.action_leave(step_away=True, interrupted=interrupted)
        else:  # a second time, or over a dialog
            self.board.interrupted = interrupted
            self.board.done.set()


def run_board(plan: Plan, if_saved: IfSaved, start_screen: bool) -> int:
    app = BoardApp(plan, if_saved, start_screen)
    app.run()
    if app.board:
        session = app.board.session
        state = session.game.state
        if state and state.phase == "over":
            print(words.result(state), words.match_result(state))
        if held := words.seat_held(session.game, session.plan, interactive=True):
            print(held)
    if app.failure:
        raise app.failure
    if app.board and app.board.interrupted:
        return 130
    return app.return_code or int(bool(app.board and app.board.session.cheated))
