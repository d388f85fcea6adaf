"""Runs the board's commands, and the questions that they ask."""

from collections.abc import Awaitable, Callable
from typing import Literal

from textual.screen import Screen

from mastermind_shared import MastermindError
from mastermind_shared.errors import NotAllowed

from ...session.session import Session
from ...text import races, words
from ..race import host
from ..race.debrief import DebriefScreen
from ..review.screen import Played, Review
from ..widgets.dialogs import Choice
from ..widgets.help import how_to_play
from . import footer
from .controls import Controls

Leaving = Literal["quit", "step away", "interrupt", "challenge"]


class Commands:
    def __init__(
        self, screen: Screen[None], session: Session, controls: Controls, redraw: Callable[[], None]
    ) -> None:
        self.revealed = False  # the setter's own secret
        self.standings = False  # whether they cover a finished game
        self.gave_up = False  # the match, on leaving
        self._screen = screen
        self._session = session
        self._controls = controls
        self._redraw = redraw
        self._resigning: Choice | None = None

    def run(self, command: str) -> None:
        """Raises a `MastermindError` that says why not."""
        session, app = self._session, self._screen.app
        match command:
            case "help":
                app.push_screen(how_to_play(racing=session.plan.in_race))
            case "hint":
                session.check("hint")
                self._controls.reply = "Thinking..."
                self._begin(self._hint())
            case "secret":
                if not footer.holds_the_secret(session):
                    session.check("show_secret")
                self.revealed = not self.revealed
            case "review":
                state = session.check("review")
                app.push_screen(
                    Review(
                        Played(state.rules, state.rows, state.secret, state.game, session.hints_played(state))
                    )
                )
            case "debrief":
                app.push_screen(DebriefScreen(session.race_for("standings").rules, session.round_debrief()))
            case "resign":
                self._resign(session.check("resign").game)
            case "copy":
                if not footer.inviting(session, self._controls):
                    raise NotAllowed("there is a link to copy only while you wait for others")
                app.copy_to_clipboard(words.invitation_link(session.plan, session.public_url))
                self._controls.reply = "The link is copied, if your terminal allows that."
            case "standings":
                session.race_for("standings")
                if self._controls.drafting:
                    raise NotAllowed("the standings are beside the board until your game is over")
                self.standings = not self.standings and session.game.state is not None
            case "accept":
                session.accept()
            case "start" if session.game.playing:
                session.start_round()
            case _ if command in host.CONTROLS:
                self._begin(host.CONTROLS[command](app, session))
            case _:
                raise NotAllowed("there is no such command. F1 lists the commands and the keys")

    def game_ended(self) -> None:
        if self._resigning and self._resigning.is_active:
            self._resigning.dismiss(None)

    async def may_leave(self, how: Leaving) -> bool:
        """Asks at most one question, and returns whether to leave. A race cannot go on without its server."""
        session = self._session
        forfeit, race = how == "quit" and session.can("forfeit"), session.game.race
        if session.guests:
            question, ways = words.guests_warning(session.guests), {"away": "Quit", "stay": "Stay"}
            if forfeit and not race:
                ways["for good"] = "Resign and quit"
        elif forfeit:
            question = f"Quit this {'race' if race else 'match'}?"
            if session.game.hosting:
                question += f" {races.HOST_LEAVING}"
            for_good = "Leave the race" if race else "Resign"
            ways = {"away": "Step away and keep my seat", "for good": for_good, "stay": "Play on"}
        else:
            return True
        choice = await self._screen.app.push_screen_wait(Choice(question, [*ways.values()]))
        way = "stay" if choice is None else [*ways][choice]
        if way == "for good":
            self.gave_up = True
            await session.forfeit()
        return way != "stay"

    def _begin(self, work: Awaitable[None]) -> None:
        async def finish() -> None:
            try:
                await work
            except MastermindError as error:
                self._controls.reply = words.sentence(str(error))
            self._redraw()

        self._screen.run_worker(finish())

    async def _hint(self) -> None:
        draft = self._controls.draft
        if given := await self._session.help(lambda: "".join(draft.layout.slots)):
            if given.code and given.fills:
                draft.fill(given.code)
            self._controls.reply = given.text if given.code else f"{given.text} (? for more)"

    def _resign(self, game: str) -> None:
        session = self._session

        def decide(choice: int | None) -> None:
            if choice == 0 and session.can("resign") and session.check("resign").game == game:
                session.resign()

        self._resigning = Choice("Resign this game?", ["Resign", "Play on"])
        self._screen.app.push_screen(self._resigning, decide)
