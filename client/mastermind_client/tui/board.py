"""The screen on which a game is played: it takes keys, pastes and clicks to the session."""

import asyncio
import time
import unicodedata
from collections.abc import Callable, Sequence
from typing import ClassVar, Literal

from rich.text import Text
from textual import events as terminal
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import Footer

from mastermind_shared import BadCode, MastermindError, Rules, parse_code
from mastermind_shared.errors import NotAllowed
from mastermind_shared.text import printable

from .. import events
from ..plan import Plan
from ..session.actions import SLIP
from ..session.session import IfSaved, Session
from ..storage.seats import SeatFile
from ..text import words
from . import pages, panel
from .analysis import Analysis
from .dialogs import Choice
from .draft import Draft
from .drawing import GOLD, Picture
from .keys import EDITING_KEYS, RowKeys
from .view import Clickable, View

REPEAT = 0.3  # seconds; an Enter this soon after another is a held key
CHARACTERS = {"question_mark": "?", "asterisk": "*", "exclamation_mark": "!"}  # as the footer sends them
KEYS = {"?": "hint", "tab": "secret", "ctrl+r": "resign", "escape": "quit", "ctrl+q": "quit", "f1": "help"}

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
        self._row = RowKeys(Draft(Rules.of()))
        self._analysis = Analysis(self.session, self._draw)
        self._offered: set[str] = set()
        self._progress = self._reply = self._command = ""
        self._revealed = False
        self._repeat: str | None = None  # a guess made before, which the next Enter confirms
        self._ahead: list[str] = []  # keys from an Enter that came before the last guess was marked
        self._settled = True  # false for a moment after a game ends
        self._entered_at = 0.0
        self._resigning: Choice | None = None

    def compose(self) -> ComposeResult:
        yield self._view
        yield Footer()

    def on_mount(self) -> None:
        self.set_interval(0.5, self._draw_words)  # clocks count down
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    # What the session calls

    interactive = True

    def changed(self, news: Sequence[events.Event]) -> None:
        for event in news:
            self._take_in(event)
        state = self.session.game.state
        if state and any(
            isinstance(each, events.RowsMarked | events.GameEnded | events.MatchEnded) for each in news
        ):
            self.run_worker(self._analysis.catch_up(state))
        self._draw()
        if self._ahead and not self.session.sending:
            keys, self._ahead = self._ahead, []
            for key in keys if self.session.can("play") else ():
                self._press(key)

    def _take_in(self, event: events.Event) -> None:
        state = self.session.game.state
        if event == events.ConnectionChanged(up=False):
            self._ahead = []
            return
        self._progress = ""
        match event:
            case events.Paired() if self.session.plan.mode != "solo":
                self.app.bell()
            case events.SecretSet(awaited=True) if state:
                self._reply = ""
                if state.role == "breaker":
                    self.app.bell()
            case events.GameStarted() if state:
                self._row, self._analysis = RowKeys(Draft(state.rules)), Analysis(self.session, self._draw)
                self._reply, self._revealed, self._repeat = "", False, None
            case events.GameEnded():
                self._reply, self._settled = "", False
                self.set_timer(SLIP, self._settle)
                if self._resigning and self._resigning.is_active:
                    self._resigning.dismiss(None)

    def _settle(self) -> None:
        self._settled = True
        self._draw()

    def note(self, text: str) -> None:
        self.notes = [*(note for note in self.notes[-2:] if note != text), text]
        self._draw_words()

    def progress(self, text: str) -> None:
        self._progress = text
        self._draw_words()

    async def choose(self, question: str, options: list[str]) -> int | None:
        return await self.app.push_screen_wait(Choice(question, options))

    # Drawing

    @property
    def _drafting(self) -> bool:
        state = self.session.game.state
        if state is None or state.phase == "over":
            return False
        return state.role == "breaker" or (state.role, state.phase) == ("setter", "setting")

    def _draw(self) -> None:
        picture = None
        if state := self.session.game.state:
            counts = self._analysis.codes_left(state)
            picture = Picture(state, self._row.draft, self._drafting, self._revealed, counts)
        self._view.draw_board(picture)
        self._draw_words()
        if (offered := self._to_offer()) != self._offered:
            self._offered = offered
            self.refresh_bindings()

    def _draw_words(self) -> None:
        session, state = self.session, self.session.game.state
        notes = [
            Text(note, GOLD) for note in (self._command or self._reply, self._progress, *self.notes) if note
        ]
        self._view.show(title=panel.title(session), connection=panel.connection(session))
        if state is None:
            self._view.show(**panel.waiting(session, notes, self.size))
            return
        if state.phase == "over":
            result = panel.result(session.game, state, self._analysis.par, self._analysis.tally)
            status, legend = [Text(panel.what_next(session, state) * self._settled, "bold")], Text()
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
            "play": self._drafting,
            "go_on": session.can("go_on") and self._settled,
            **dict.fromkeys(["recall", "hold", "cross_out"], self._drafting and breaker),
            "hint": session.can("hint") or (session.sending and self._drafting and "hint" in self._offered),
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
        character = event.character or ""
        if (
            len(character) == 1
            and event.key not in ("enter", "tab")
            and (character.isprintable() or character.isspace())
        ):
            plain = unicodedata.normalize("NFKC", character)
            self._press(plain if plain in ("/", "?", "*", "!") else character)
        else:
            self._press(CHARACTERS.get(event.key, event.key))

    def on_paste(self, event: terminal.Paste) -> None:
        self._attempt(lambda: self._fill(event.text))

    def on_clickable_pressed(self, message: Clickable.Pressed) -> None:
        self._press(message.key)

    def on_clickable_slot_chosen(self, message: Clickable.SlotChosen) -> None:
        if (state := self.session.game.state) and self._drafting:
            self._row.draft.move_to(message.slot)
            self._reply = self._row.hold(state) if message.pencil else ""
            self._draw()

    def on_clickable_symbol_chosen(self, message: Clickable.SymbolChosen) -> None:
        if (state := self.session.game.state) and self._drafting:
            if message.pencil:
                self._reply = self._row.cross_out(message.symbol, state)
            else:
                self._reply = (
                    "" if self._row.draft.place(message.symbol) else "The row is full. Enter plays it."
                )
            self._draw()

    def _attempt(self, act: Callable[[], object]) -> None:
        self._reply = ""
        try:
            act()
        except MastermindError as error:
            self._reply = words.sentence(printable(str(error)))
        self._draw()

    def _press(self, key: str) -> None:
        if not self.is_active:  # it was sent before a dialog opened
            return
        if self._ahead and (len(key) == 1 or key in (*EDITING_KEYS, "enter")):
            self._ahead.append(key)
        else:
            self._attempt(lambda: self._obey(key))

    def _obey(self, key: str) -> None:
        session, state = self.session, self.session.game.state
        if self._command or (key == "/" and not (self._drafting and self._row.draft.typed)):
            self._type_command(key)
        elif key == "escape" and self._row.crossing:
            self._row.crossing = False
        elif key == "tab" and self._drafting and state and state.role == "breaker":
            self._row.draft.type(" ")
        elif key in KEYS:
            self._run(KEYS[key])
        elif key == "enter":
            self._enter()
        elif key in ("pageup", "pagedown"):
            self._view.page(1 if key == "pagedown" else -1)
        elif len(key) > 1 and key not in EDITING_KEYS:
            return
        elif state and self._drafting:
            self._repeat, self._reply = None, self._row.press(key, state)
        elif key.lower() == "r":
            self._run("review")
        elif key.lower() == "c" and session.game.waiting:
            self.app.copy_to_clipboard(words.invitation_link(session.plan, session.public_url))
            self._reply = "The link is copied, if your terminal allows that."
        elif not session.can("review"):
            session.check("play")

    def _type_command(self, key: str) -> None:
        """Line mode's commands work here too."""
        command, self._command = self._command, ""
        if key == "enter":
            self._run(command[1:].strip().lower())
        elif key != "escape":
            self._command = command[:-1] if key == "backspace" else command + key * (len(key) == 1)

    def _fill(self, text: str) -> None:
        if not self._drafting:
            self.session.check("play")
        draft = self._row.draft
        draft.fill("".join(draft.layout.slots) if not text.strip() else self._code_or_clear(text))

    def _code_or_clear(self, text: str) -> str:
        """After a paste that is no code, the Enter that follows must not play the row from before."""
        draft = self._row.draft
        draft.keep_held("".join(draft.layout.slots))
        return parse_code(text, draft.rules)

    def _enter(self) -> None:
        session, draft, state = self.session, self._row.draft, self.session.game.state
        last, self._entered_at = self._entered_at, time.monotonic()
        self._row.crossing = False
        if not state or state.phase == "over":
            if self._settled and self._entered_at - last > REPEAT and session.can("go_on"):
                self.notes = []
                session.go_on()
            return
        before, slash, command = draft.typed.rpartition("/")
        if slash and command.strip().lower() in words.COMMANDS:
            draft.typed = before
            self._run(command.strip().lower())
        elif session.sending and self._drafting and not session.game.dropped:
            self._ahead = ["enter"]
        else:
            self._play()

    def _play(self) -> None:
        draft, typed = self._row.draft, self._row.draft.typed
        state = self.session.check("play")
        try:
            code = draft.code()
        except BadCode as error:
            raise BadCode(words.did_you_mean(typed) or str(error)) from None
        played = [row.code for row in state.rows]
        if code in played and code != self._repeat:
            self._repeat = code
            raise NotAllowed(f"that is row {played.index(code) + 1} again. Enter plays it anyway")
        self.notes, self._repeat = [], None
        draft.keep_held(code)
        self.session.play(code)

    # Commands

    def _run(self, command: str) -> None:
        session = self.session
        match command:
            case "help":
                self.app.push_screen(pages.how_to_play())
            case "hint":
                session.check("hint")
                self._reply = "Thinking..."
                self.run_worker(self._hint())
            case "secret":
                if "secret" not in self._offered:
                    session.check("show_secret")
                self._revealed = not self._revealed
            case "review":
                state = session.check("review")
                self.app.push_screen(pages.review(state.rules, state.rows))
            case "resign":
                self._resign(session.check("resign").game)
            case "quit":
                self.leave("quit")
            case _:
                raise NotAllowed("there is no such command. F1 lists the commands and the keys")

    async def _hint(self) -> None:
        asked_at = self.session.game.state
        try:
            hint = await self.session.hint()
        except MastermindError as error:
            self._reply = words.sentence(str(error))
        else:
            state = self.session.game.state
            if state and asked_at and (state.game, state.rows) == (asked_at.game, asked_at.rows):
                self._row.draft.fill(hint.code)
                self._reply = str(hint)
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
