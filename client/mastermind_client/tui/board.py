"""The screen on which a game is played: it takes keys, pastes and clicks to the session."""

import asyncio
import unicodedata
from collections.abc import Sequence
from typing import ClassVar, Literal

from rich.text import Text
from textual import events as terminal
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import Footer

from mastermind_shared import MastermindError
from mastermind_shared.errors import NotAllowed

from .. import events
from ..plan import Plan
from ..session.seating import IfSaved
from ..session.session import Session
from ..storage.seats import SeatFile
from ..text import words
from . import pages, panel
from .analysis import Analysis
from .controls import Controls
from .dialogs import Choice
from .drawing import GOLD, Picture
from .view import Clickable, View

CHARACTERS = {"question_mark": "?", "asterisk": "*", "exclamation_mark": "!"}  # as the footer sends them

Leaving = Literal["quit", "step away", "interrupt"]


class Board(Screen[None]):
    # These fill the footer. `on_key` does the work, since a binding runs later and would reorder a burst.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "play", "Play"),
        Binding("enter", "go_on", "Continue"),
        Binding("up", "recall", "Last"),
        Binding("asterisk", "hold", "Hold"),
        Binding("exclamation_mark", "cross_out", "Cross out"),
        Binding("question_mark", "hint", "Hint"),
        Binding("tab", "secret", "Show/hide secret"),
        Binding("r", "review", "Review"),
        Binding("c", "copy", "Copy the link"),
        Binding("ctrl+r", "resign", "Resign"),
        Binding("f1", "help", "Help"),
        Binding("escape", "leave", "Quit"),
    ]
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
        for event in news:
            self._controls.take_in(event)
            self._take_in(event)
        self._controls.catch_up()
        self._draw()

    def _take_in(self, event: events.Event) -> None:
        state = self.session.game.state
        if event != events.ConnectionChanged(up=False):
            self._progress = ""
        if state and isinstance(event, events.RowsMarked | events.GameEnded | events.MatchEnded):
            self.run_worker(self._analysis.catch_up(state))
        match event:
            case events.Paired() if self.session.plan.mode != "solo":
                self.app.bell()
            case events.SecretSet(awaited=True) if state and state.role == "breaker":
                self.app.bell()
            case events.GameStarted():
                self._analysis, self._revealed = Analysis(self.session, self._draw), False
            case events.GameEnded() if self._resigning and self._resigning.is_active:
                self._resigning.dismiss(None)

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
        if state := self.session.game.state:
            counts = self._analysis.codes_left(state)
            picture = Picture(state, self._controls.draft, self._controls.drafting, self._revealed, counts)
        self._view.draw_board(picture)
        self._draw_words()

    def _draw_words(self) -> None:
        session, state = self.session, self.session.game.state
        if (offered := self._to_offer()) != self._offered:
            self._offered = offered
            self.refresh_bindings()
        notes = [
            Text(note, GOLD)
            for note in (self._controls.command or self._controls.reply, self._progress, *self.notes)
            if note
        ]
        self._view.show(title=panel.title(session), connection=panel.connection(session))
        if state is None:
            self._view.show(**panel.waiting(session, notes, self.size))
            return
        if state.phase == "over":
            result = panel.result(session.game, state, self._analysis.par, self._analysis.tally)
            status, legend = [Text(panel.what_next(session, state) * self._controls.settled, "bold")], Text()
        else:
            result, status, legend = (
                Text(),
                [panel.clock(session.game), panel.turn(state)],
                panel.legend(state),
            )
        said = panel.paragraphs(*status, panel.absences(session, state), *notes)
        self._view.show(players=panel.players(state), result=result, status=said, legend=legend)

    def _to_offer(self) -> set[str]:
        session, state = self.session, self.session.game.state
        breaker = state is not None and state.role == "breaker"
        offers = {
            "play": self._controls.drafting,
            "go_on": session.can("go_on") and self._controls.settled,
            **dict.fromkeys(["recall", "hold", "cross_out"], self._controls.drafting and breaker),
            "hint": session.can("hint")
            or (session.sending and self._controls.drafting and "hint" in self._offered),
            "secret": state and state.role == "setter" and state.phase != "over",
            "review": session.can("review"),
            "copy": session.game.waiting and session.plan.mode != "solo",
            "resign": session.can("resign"),
        }
        return {"help", "leave", *(action for action, offered in offers.items() if offered)}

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
                self.app.push_screen(pages.how_to_play())
            case "hint":
                session.check("hint")
                self._controls.reply = "Thinking..."
                self.run_worker(self._hint())
            case "secret":
                if "secret" not in self._offered:  # it also shows a secret that is still being chosen
                    session.check("show_secret")
                self._revealed = not self._revealed
            case "review":
                state = session.check("review")
                self.app.push_screen(pages.review(state.rules, state.rows))
            case "resign":
                self._resign(session.check("resign").game)
            case "copy" if session.game.waiting:
                self.app.copy_to_clipboard(words.invitation_link(session.plan, session.public_url))
                self._controls.reply = "The link is copied, if your terminal allows that."
            case "copy":
                raise NotAllowed("there is a link to copy only while you wait for an opponent")
            case "quit":
                self.leave("quit")
            case _:
                raise NotAllowed("there is no such command. F1 lists the commands and the keys")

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
            choice = await self.choose(
                "Quit this match?", ["Step away and keep my seat", "Resign", "Play on"]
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
