"""Runs the table's commands on the board, and shows what those that only show something have to show."""

import asyncio
from collections.abc import Awaitable, Callable

from textual.screen import Screen

from mastermind_shared import MastermindError
from mastermind_shared.errors import NotAllowed

from ...session import commands, orders
from ...session.game_flow import GameFlow
from ...session.race import Race
from ...session.solo import Solo
from ...text import invitations, names, words
from ...text.pegs import with_marks
from ..race.debrief import DebriefScreen
from ..race.terms import RaceTerms
from ..review.screen import Played, Review
from ..widgets.dialogs import Choice
from ..widgets.help import how_to_play
from .controls import Controls


class Commands:
    def __init__(
        self, screen: Screen[None], flow: GameFlow, controls: Controls, redraw: Callable[[], None]
    ) -> None:
        self.secret_shown = False  # the setter's own
        self.standings_shown = False  # whether they cover a finished game
        # Keys wait for this, so that none overtakes the command before it, or that command's question.
        self.begun = asyncio.Event()
        self.begun.set()
        self._resigning = False
        self._has_toggled = False
        self._screen = screen
        self._flow = flow
        self._controls = controls
        self._redraw = redraw

    def run(self, typed: str) -> None:
        """Raises a `MastermindError` that says why not."""
        command, argument = commands.read(self._flow, typed)
        if command.only_shows:
            self._show(command.name, argument)
        else:
            self.begin(commands.carry_out(self._flow, command, argument))
            self._resigning = command.name == "resign"

    def begin(self, work: Awaitable[None]) -> None:
        async def finish() -> None:
            self.begun.set()
            try:
                await work
            except MastermindError as error:
                self._controls.reply = words.sentence(str(error))
            self._redraw()

        self._resigning = False
        self.begun.clear()
        self._screen.run_worker(finish())

    def game_started(self) -> None:
        """A setter's secret starts hidden. Head to head it is in view, until the player hides it."""
        is_head_to_head = self._flow.game.twin is not None
        if not (is_head_to_head and self._has_toggled):
            self.secret_shown = is_head_to_head

    def game_ended(self) -> None:
        """Takes back the question of resigning, which would cover the result."""
        dialog = self._screen.app.screen
        if self._resigning and isinstance(dialog, Choice):
            dialog.dismiss(None)

    def _show(self, name: str, argument: str) -> None:
        app = self._screen.app
        match name, self._flow:
            case "help", flow:
                app.push_screen(how_to_play(flow))
            case "hint", Solo() as solo:
                self._controls.reply = "Thinking..."
                self.begin(self._hint(solo))
            case "secret", _:
                self.secret_shown = not self.secret_shown
                self._has_toggled = True
            case "theirs", flow:
                twin = flow.check_theirs()
                about = f"{names.name(twin, 'breaker')}'s game"
                app.push_screen(Review(Played(twin.rules, twin.rows, twin.secret), about=about))
            case "review" | "figures" | "again", flow:
                state = flow.check_review()
                played = Played(state.rules, state.rows, state.secret, state.game, flow.hints_played(state))
                again = argument if name == "again" else None
                app.push_screen(Review(played, figures=name == "figures", again=again))
            case "link", flow:
                app.copy_to_clipboard(invitations.link(flow.plan, flow.public_url))
                self._controls.reply = "The link is copied, if your terminal allows that."
            case "standings", flow:
                if self._controls.drafting:
                    raise NotAllowed("the standings are beside the board until your game is over")
                self.standings_shown = not self.standings_shown and flow.game.state is not None
            case "terms", Race() as race:
                self.begin(self._choose_terms(race))
            case "debrief", Race() as race:
                app.push_screen(DebriefScreen(race.check_entered().rules, race.check_debrief()))
            case _:
                raise NotImplementedError(name)

    async def _hint(self, solo: Solo) -> None:
        draft = self._controls.draft
        if given := await solo.help(lambda: "".join(draft.layout.slots)):
            if given.code and given.fills:
                draft.fill(given.code)
            text = with_marks(given.text, draft.rules)
            self._controls.reply = text if given.code else f"{text} (? for more)"

    async def _choose_terms(self, race: Race) -> None:
        if terms := await self._screen.app.push_screen_wait(RaceTerms(race.plan, race.terms)):
            orders.choose_terms(race, terms)

    def open_host_menu(self) -> None:
        offered = commands.host_menu(self._flow)
        if not offered:
            commands.check(self._flow, "stop")  # This says who the host is, or that there is no race.

        async def choose() -> None:
            menu = Choice("The host's controls", [command.menu for command in offered])
            choice = await self._screen.app.push_screen_wait(menu)
            if choice is not None:
                self.run(offered[choice].name)

        self.begin(choose())
