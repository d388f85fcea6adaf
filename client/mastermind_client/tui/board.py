"""The screen on which a game is played: it takes keys, pastes and clicks to the session."""

import asyncio
import time
import unicodedata
from collections.abc import Awaitable, Sequence
from typing import ClassVar, Literal

from rich.text import Text
from textual import events as terminal
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import Screen
from textual.widgets import Footer

from mastermind_shared import MastermindError
from mastermind_shared.errors import NotAllowed
from mastermind_shared.protocol import State

from .. import events
from ..plan import Plan
from ..session.seating import IfSaved
from ..session.session import Session
from ..storage.seats import SeatFile
from ..text import words
from . import footer, pages, panel, race_host, race_panel, wall
from .analysis import Analysis
from .controls import Controls
from .dialogs import Choice, Report
from .drawing import GOLD, Picture
from .review import Review
from .view import Clickable, View

CHARACTERS = {"question_mark": "?", "asterisk": "*", "exclamation_mark": "!"}  # as the footer sends them
Leaving = Literal["quit", "step away", "interrupt"]


class Board(Screen[None]):
    # These fill the footer. `on_key` does the work, since a binding runs later and would reorder a burst.
    BINDINGS: ClassVar[list[BindingType]] = [*footer.KEYS]
    AUTO_FOCUS = ""

    def __init__(self, plan: Plan, if_saved: IfSaved, chosen: SeatFile | None = None) -> None:
        super().__init__()
        self.session = Session(plan, if_saved, self, chosen)
        self.done = asyncio.Event()
        self.leaving: Leaving = "quit"
        self.notes: list[str] = []  # from the session; they stay until the player's next move
        self._view = View()
        self._controls = Controls(self.session, self._run, self.notes.clear)
        self._analysis = Analysis(self.session, self._draw)
        self._offered: set[str] = set()
        self._progress = ""
        self._revealed = False
        self._standings = False  # whether they cover a finished game
        self._moving_since = 0.0
        self._resigning: Choice | None = None

    def compose(self) -> ComposeResult:
        yield self._view
        yield Footer()

    def on_mount(self) -> None:
        self.set_interval(0.25, self._draw_words)  # clocks count down, and a result settles
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    # What the session calls

    interactive = True

    def changed(self, news: Sequence[events.Event]) -> None:
        if events.Entered() not in news and {events.RoundStarted(), events.RoundEnded()} & set(news):
            self.notes.clear()  # a screen makes no move that would
        for event in news:
            self._controls.take_in(event)
            self._take_in(event)
        self._controls.catch_up()
        self._draw()

    def _take_in(self, event: events.Event) -> None:
        state = self.session.game.state
        if event != events.ConnectionChanged(up=False):
            self._progress = ""
        if isinstance(event, events.RowsLost):
            self._analysis = Analysis(self.session, self._draw)
            self.note(words.rows_lost(event.kept))
        if state and isinstance(
            event, events.RowsMarked | events.RowsLost | events.GameEnded | events.MatchEnded
        ):
            self.run_worker(self._analysis.catch_up(state))
        match event:
            case events.Paired() if self.session.plan.mode != "solo":
                self.app.bell()
            case events.SecretSet(awaited=True) if state and state.role == "breaker":
                self.app.bell()
            case events.GameStarted():
                self._analysis, self._revealed = Analysis(self.session, self._draw), False
                if state and state.race and state.phase != "over":
                    self._off_we_go()
            case events.GameEnded() if self._resigning and self._resigning.is_active:
                self._resigning.dismiss(None)

    def _off_we_go(self) -> None:
        """The clock of a round runs for all, so nothing that was being read may hide it."""
        self._standings = False
        self.app.bell()
        if isinstance(self.app.screen, Report | Review):
            self.app.screen.dismiss()

    def note(self, text: str) -> None:
        self.notes[:] = [*(note for note in self.notes[-2:] if note != text), text]
        self._draw_words()

    def progress(self, text: str) -> None:
        self._progress = text
        self._draw_words()

    async def choose(self, question: str, options: list[str]) -> int | None:
        return await self.app.push_screen_wait(Choice(question, options))

    # Drawing

    def _draw(self) -> None:
        picture = None
        if (state := self.session.game.state) and not self._standings:
            draft, drafting, counts = (
                self._controls.draft,
                self._controls.drafting,
                self._analysis.codes_left(state),
            )
            picture = Picture(state, draft, drafting, self._revealed, counts, self.session.guess_sent)
        self._view.draw_board(picture)
        self._draw_words()

    def _draw_words(self) -> None:
        session, state, race = self.session, self.session.game.state, self.session.game.race
        if (offered := self._to_offer()) != self._offered:
            self._offered = offered
            self.refresh_bindings()
        notes = [
            Text(note, GOLD)
            for note in (self._controls.command or self._controls.reply, self._progress, *self.notes)
            if note
        ]
        self._view.show(title=panel.title(session), connection=panel.connection(session))
        walled = race is not None and (state is None or self._standings)
        self._view.set_class(walled, "-wall")
        self._view.show(wall=wall.draw(session, race, notes, self._view.room) if race and walled else Text())
        if walled:
            return
        if state is None:
            self._view.show(**panel.waiting(session, notes, self.size))
            return
        if race and state.phase == "over":
            result = race_panel.result(session.game, race, state, self._analysis.par)
            status, legend = (
                [Text(race_panel.what_next(session, race) * self._controls.settled, "bold")],
                Text(),
            )
        elif state.phase == "over":
            result = panel.result(session.game, state, self._analysis.par, self._analysis.tally)
            status, legend = [Text(panel.what_next(session, state) * self._controls.settled, "bold")], Text()
        else:
            result, status, legend = (
                Text(),
                [panel.clock(session.game.seconds_left, state.clock), self._turn(state)],
                panel.legend(state),
            )
        if race:
            players = race_panel.beside_the_board(
                session.game, race, self._view.side_width, self._view.has_class("-tall")
            )
        else:
            players, notes = panel.players(state), [panel.absences(session, state), *notes]
        said = panel.paragraphs(*status, *notes)
        if self._view.has_class("-narrow") and (race or self._view.has_class("-short")):
            players, legend = Text(), panel.paragraphs(players, legend)  # what is being said comes first
        self._view.show(players=players, result=result, status=said, legend=legend)

    def _turn(self, state: State) -> Text:
        sent = self.session.guess_sent
        if not sent:
            self._moving_since = time.monotonic()
        slow = self.session.game.dropped or time.monotonic() - self._moving_since > 1
        return Text(f"{sent} is waiting for the server.", "bold") if sent and slow else panel.turn(state)

    def _to_offer(self) -> set[str]:
        offers = footer.offered(self.session, self._controls, self._offered)
        return footer.fitting(offers, self.size.width, self.app.get_key_display)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action in self._offered

    # Keys, pastes and clicks

    def on_key(self, event: terminal.Key) -> None:
        event.stop()
        if not self.is_active:  # it was sent before a dialog opened
            return
        if event.key in ("pageup", "pagedown"):
            self._view.page(1 if event.key == "pagedown" else -1)
        else:
            self._controls.press(_key(event))
            self._draw()

    def on_paste(self, event: terminal.Paste) -> None:
        self._controls.paste(event.text)
        self._draw()

    def on_clickable_pressed(self, message: Clickable.Pressed) -> None:
        self._controls.press(message.key)
        self._draw()

    def on_clickable_slot_chosen(self, message: Clickable.SlotChosen) -> None:
        self._controls.click_slot(message.slot, message.pencil)
        self._draw()

    def on_clickable_symbol_chosen(self, message: Clickable.SymbolChosen) -> None:
        self._controls.click_symbol(message.symbol, message.pencil)
        self._draw()

    # Commands

    def _run(self, command: str) -> None:
        session = self.session
        match command:
            case "help":
                self.app.push_screen(pages.how_to_play(racing=session.plan.race is not None))
            case "hint":
                session.check("hint")
                self._controls.reply = "Thinking..."
                self.run_worker(self._hint())
            case "secret":
                if "secret" not in footer.offered(
                    session, self._controls, set()
                ):  # it also shows a secret that is still being chosen
                    session.check("show_secret")
                self._revealed = not self._revealed
            case "review":
                state = session.check("review")
                self.app.push_screen(Review(state.rules, state.rows, state.game))
            case "resign":
                self._resign(session.check("resign").game)
            case "copy":
                if not footer.inviting(session, self._controls):
                    raise NotAllowed("there is a link to copy only while you wait for others")
                self.app.copy_to_clipboard(words.invitation_link(session.plan, session.public_url))
                self._controls.reply = "The link is copied, if your terminal allows that."
            case "standings":
                session.race_for("standings")
                if self._controls.drafting:
                    raise NotAllowed("the standings are beside the board until your game is over")
                self._standings = not self._standings
            case "start":
                session.start_round()
            case "stop":
                self.run_worker(self._host(race_host.stop(self.app, session)))
            case "remove":
                self.run_worker(self._host(race_host.remove(self.app, session)))
            case "terms":
                self.run_worker(self._host(race_host.choose_terms(self.app, session)))
            case "quit":
                self.leave("quit")
            case _:
                raise NotAllowed("there is no such command. F1 lists the commands and the keys")

    async def _host(self, asking: Awaitable[None]) -> None:
        try:
            await asking
        except MastermindError as error:
            self._controls.reply = words.sentence(str(error))
        self._draw()

    async def _hint(self) -> None:
        asked_at = self.session.game.state
        try:
            hint = await self.session.hint()
        except MastermindError as error:
            self._controls.reply = words.sentence(str(error))
        else:
            state = self.session.game.state
            if state and asked_at and (state.game, state.rows) == (asked_at.game, asked_at.rows):
                self._controls.draft.fill(hint.code)
                self._controls.reply = str(hint)
        self._draw()

    def _resign(self, game: str) -> None:
        def decide(choice: int | None) -> None:
            if choice == 0 and self.session.can("resign") and self.session.check("resign").game == game:
                self.session.resign()

        self._resigning = Choice("Resign this game?", ["Resign", "Play on"])
        self.app.push_screen(self._resigning, decide)

    def leave(self, how: Leaving) -> None:
        self.leaving = how
        self.run_worker(self._leave(), group="leave")

    async def _leave(self) -> None:
        session = self.session
        if session.guests and await self.choose(words.guests_warning(session.guests), ["Quit", "Stay"]) != 0:
            return
        if self.leaving == "quit" and session.can("forfeit"):
            what, for_good = ("race", "Leave the race") if session.game.race else ("match", "Resign")
            choice = await self.choose(
                f"Quit this {what}?", ["Step away and keep my seat", for_good, "Play on"]
            )
            if choice == 1:
                await session.forfeit()
            elif choice != 0:
                return
        self.done.set()


def _key(event: terminal.Key) -> str:
    """Its character if it types one, and otherwise its name."""
    character = event.character or ""
    if event.key in ("enter", "tab") or not (
        len(character) == 1 and (character.isprintable() or character.isspace())
    ):
        return CHARACTERS.get(event.key, event.key)
    plain = unicodedata.normalize("NFKC", character)
    return plain if plain in ("/", "?", "*", "!") else character
