"""Shows a game, and takes keys, pastes and clicks to the session."""

import asyncio
import time
import unicodedata
from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual import events as terminal
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import Screen
from textual.widgets import Footer

from mastermind_shared.protocol import State

from ... import events
from ...plan import Plan
from ...session.seating import IfSaved
from ...session.session import Session
from ...storage.seats import SeatFile
from ...text import results, words
from ..race import panel as race_panel
from ..race import projector
from ..widgets.dialogs import Choice
from ..widgets.drawing import GOLD, clock
from ..widgets.layout import paragraphs
from . import footer, panel
from .analysis import Analysis
from .commands import Commands, Leaving
from .controls import Controls
from .picture import Picture
from .view import Clickable, View

CHARACTERS = {"question_mark": "?", "asterisk": "*", "exclamation_mark": "!"}  # as the footer sends them
PAGES = {"pageup": -1, "pagedown": 1, "up": -1, "down": 1}  # the arrows only for a whole screen of standings
CLICKER = "pagedown", "right"  # what a presenter's clicker sends, which on a hosting screen is Space
REMARK = 6  # seconds


class Board(Screen[None]):
    # These fill the footer. `on_key` does the work, since a binding runs later and would reorder a burst.
    BINDINGS: ClassVar[list[BindingType]] = [*footer.KEYS]
    AUTO_FOCUS = ""

    def __init__(self, plan: Plan, if_saved: IfSaved, chosen: SeatFile | None = None) -> None:
        super().__init__()
        self.session = Session(plan, if_saved, self, chosen)
        self.done = asyncio.Event()
        self.leaving: Leaving = "quit"
        self.next_plan: Plan | None = None  # of a challenge to set, if that is how the player leaves
        self.notes: list[str] = []  # from the session; they stay until the player's next move
        self._old_notes: list[str] = []  # those from before the latest message, which a game's end outdates
        self._view = View()
        self._controls = Controls(self.session, self._run, self._moved)
        self._commands = Commands(self, self.session, self._controls, self._draw)
        self._analysis = Analysis(self.session, self._draw)
        self._offered: set[str] = set()
        self._progress = self._remark = ""
        self._moving_since = self._remark_until = 0.0
        self._page = 0  # of standings that do not fit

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
            self._moved()  # a screen makes no move of its own
        if events.GameEnded() in news:  # a setter or a spectator has made no move to clear them
            self.notes[:] = [note for note in self.notes if note not in self._old_notes]
        for event in news:
            self._controls.take_in(event)
            self._take_in(event)
        self._old_notes = [*self.notes]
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
            case events.Paired() if self.session.plan.kind != "solo":
                self.app.bell()
            case events.SecretSet(awaited=True) if state and state.role == "breaker":
                self.app.bell()
            case events.GameStarted():
                self._analysis, self._commands.revealed = Analysis(self.session, self._draw), False
                if state and state.race and state.phase != "over":
                    self._clear_for_round()
            case events.GameEnded():
                self._remark = ""
                self._commands.game_ended()

    def _moved(self) -> None:
        self.notes.clear()
        self._remark, self._page = "", 0

    def _clear_for_round(self) -> None:
        """Closes whatever was being read, since the clock of a round runs for all."""
        self._commands.standings = False
        self.app.bell()
        while self.app.screen is not self and not isinstance(self.app.screen, Choice):
            self.app.screen.dismiss()

    def note(self, text: str) -> None:
        self.notes[:] = [*(note for note in self.notes[-2:] if note != text), text]
        self._draw_words()

    def remark(self, text: str) -> None:
        self._remark, self._remark_until = text, time.monotonic() + REMARK

    def progress(self, text: str) -> None:
        self._progress = text
        self._draw_words()

    async def choose(self, question: str, options: list[str]) -> int | None:
        return await self.app.push_screen_wait(Choice(question, options).add_class("-alone"))

    # Drawing

    def _draw(self) -> None:
        picture, controls = None, self._controls
        if (state := self.session.game.state) and not self._commands.standings:
            counts, sent = self._analysis.codes_left(state), self.session.guess_sent
            picture = Picture(state, controls.draft, controls.drafting, self._commands.revealed, counts, sent)
        self._view.draw_board(picture)
        self._draw_words()

    @property
    def _projecting(self) -> bool:
        game = self.session.game
        return game.race is not None and (game.state is None or self._commands.standings)

    def _draw_words(self) -> None:
        session, state, race = self.session, self.session.game.state, self.session.game.race
        if (offered := self._to_offer()) != self._offered:
            self._offered = offered
            self.refresh_bindings()
        remark = self._remark if time.monotonic() < self._remark_until else ""
        said = self._controls.command or self._controls.reply, self._progress, *self.notes, remark
        notes = [Text(note, GOLD) for note in said if note]
        self._view.show(title=panel.title(session), connection=panel.connection(session))
        self._view.set_class(self._projecting, "-projector")
        if race and self._projecting:
            self._view.show(projector=projector.draw(session, race, notes, self._view.room, self._page))
        elif state:
            self._view.show(projector=Text(), **self._beside_the_board(state, notes))
        else:
            self._view.show(projector=Text(), **panel.waiting(session, notes, self.size))

    def _beside_the_board(self, state: State, notes: list[Text]) -> dict[str, Text]:
        session, view, par = self.session, self._view, self._analysis.par
        game, race = session.game, session.game.race
        result = legend = Text()
        if state.phase != "over":
            status = [clock(game.seconds_left, state.clock), self._turn(state)]
            legend = panel.legend(state)
        else:
            if race:
                result, then = race_panel.result(game, race, state, par), race_panel.what_next(session, race)
            else:
                result, then = (
                    panel.result(game, state, par, self._analysis.record),
                    panel.what_next(session, state),
                )
            status = [Text(then if self._controls.settled else "", "bold")]
        if race:
            players = race_panel.beside_the_board(game, race, view.side_width, view.has_class("-tall"))
        else:
            players, notes = panel.players(state), [panel.absences(session, state), *notes]
        if view.has_class("-narrow") and (race or view.has_class("-short")):
            players, legend = Text(), paragraphs(players, legend)  # what is being said comes first
        said = paragraphs(*status, *notes)
        return {"players": players, "result": result, "status": said, "legend": legend}

    def _turn(self, state: State) -> Text:
        sent = self.session.guess_sent
        if not sent:
            self._moving_since = time.monotonic()
        slow = self.session.game.dropped or time.monotonic() - self._moving_since > 1
        return Text(f"{sent} is waiting for the server.", "bold") if sent and slow else panel.turn(state)

    def _to_offer(self) -> set[str]:
        offers = footer.offered(self.session, self._controls, self._offered, self._commands.standings)
        return footer.fitting(offers, self.size.width, self.app.get_key_display)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action in self._offered

    # Keys, pastes and clicks

    def on_key(self, event: terminal.Key) -> None:
        event.stop()
        if not self.is_active:  # it was sent before a dialog opened
            return
        if event.key in CLICKER and self.session.plan.kind == "screen" and self.session.game.hosting:
            self._controls.press(" ")
        elif self._projecting and event.key in (*PAGES, "home", "end"):
            self._page = {"home": 0, "end": -1}.get(event.key, self._page + PAGES.get(event.key, 0))
            self._controls.reply = ""
        elif event.key in ("pageup", "pagedown"):
            self._view.page(PAGES[event.key])
            return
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
        if command == "back" and self._commands.standings:
            self._commands.standings = False
        elif command in ("back", "quit"):
            self.leave("quit")
        elif command == "challenge":
            self.next_plan = self.session.challenge_plan()
            self.leave("challenge")
        else:
            self._commands.run(command)

    @property
    def parting_message(self) -> str:
        """Returns what the start screen says after this board: how a game that was given up ended."""
        state = self.session.game.state
        gave_up = state and not state.race and state.match.over and self._commands.gave_up
        return results.in_full(state) if state and gave_up else self.session.seat_held

    def leave(self, how: Leaving) -> None:
        async def ask() -> None:
            if await self._commands.may_leave(how):
                self.done.set()

        self.leaving = how
        self.run_worker(ask(), group="leave")


def _key(event: terminal.Key) -> str:
    """Returns a key's character if it types one, and otherwise its name."""
    character = event.character or ""
    if event.key in ("enter", "tab") or not (
        len(character) == 1 and (character.isprintable() or character.isspace())
    ):
        return CHARACTERS.get(event.key, event.key)
    plain = unicodedata.normalize("NFKC", character)
    return plain if plain in ("/", "?", "*", "!") else character
