"""The screen on which a game is played: it takes keys, pastes and clicks to the session."""

import asyncio
from collections.abc import Iterator, Sequence
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import Footer

from mastermind_shared import BadCode, MastermindError, parse_code
from mastermind_shared.protocol import State
from mastermind_shared.rules import palette
from mastermind_shared.text import printable

from ..events import Event, GameEnded, GameStarted, Paired, RowsMarked, SecretSet
from ..plan import Plan
from ..session.session import IfSaved, Session
from ..tasks import in_thread
from ..text import words
from .dialogs import Choice, Report
from .draft import Draft
from .view import Clickable, View

COMMANDS = {"/hint": "hint", "/secret": "reveal", "/review": "review", "/resign": "resign", "/quit": "leave"}


class Board(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", "Play"),
        Binding("enter", "go_on", "Continue"),
        Binding("up", "recall", "Last guess"),
        Binding("question_mark", "hint", "Hint"),
        Binding("tab", "reveal", "Show/hide secret", priority=True),
        Binding("r", "review", "Review"),
        Binding("ctrl+r", "resign", "Resign"),
        Binding("escape,ctrl+q", "leave", "Quit"),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
    ]
    AUTO_FOCUS = ""

    def __init__(self, plan: Plan, if_saved: IfSaved) -> None:
        super().__init__()
        self.session = Session(plan, if_saved, self)
        self.done = asyncio.Event()
        self.interrupted = False  # whether the last wish to leave was Ctrl-C
        self._view = View()
        self._draft = Draft(0)
        self._begun = False
        self._command = ""
        self._revealed = False
        self._note = self._count = ""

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

    def changed(self, events: Sequence[Event]) -> None:
        state = self.session.game.state
        for event in events:
            match event:
                case Paired() if self.session.plan.mode != "solo":
                    self.app.bell()
                case SecretSet(awaited=True) if state and state.role == "breaker":
                    self.app.bell()
                case GameStarted() if state:
                    self._draft, self._revealed, self._count = Draft(state.rules.pegs), False, ""
            if isinstance(event, SecretSet | RowsMarked) and state and state.role != "breaker":
                self.run_worker(self._count_codes(state), group="count", exclusive=True)
        moved_on = any(
            isinstance(event, GameStarted | SecretSet | RowsMarked | GameEnded) for event in events
        )
        if moved_on and (self._begun or Paired() in events):
            self._note = ""
        self._begun = state is not None
        self._draw()

    def note(self, text: str) -> None:
        self._note = text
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
        self._view.draw_board(
            self.session.game.state, self._draft if self._drafting else None, self._revealed
        )
        self._draw_words()
        self.refresh_bindings()

    def _draw_words(self) -> None:
        self._view.draw_words(self.session, self._command or self._note, self._count)

    async def _count_codes(self, state: State) -> None:
        self._count = words.sentence(await in_thread(partial(words.codes_left, state.rules, state.rows)))
        self._draw_words()

    # Typing, pasting and clicking

    def on_key(self, event: events.Key) -> None:
        character = event.character if event.is_printable else None
        if self._command or character == "/":
            self._type_command(event.key, character)
        elif not self._press(character.lower() if character and character.isalnum() else event.key):
            return
        event.stop()

    def _press(self, key: str) -> bool:
        """Whether the key acts on the draft. A binding would run later, and so reorder a burst of keys."""
        state = self.session.game.state
        if not state or not self._drafting:
            return False
        if len(key) == 1 and key not in state.rules.symbols:
            self._note = f"{key} is not one of {palette(state.rules)}."
        elif len(key) == 1:
            self._note = "" if self._draft.place(key) else "The row is full. Enter plays it."
        elif key in ("backspace", "delete"):
            self._draft.erase(back=key == "backspace")
        elif key in ("left", "right"):
            self._draft.move(-1 if key == "left" else 1)
        elif key == "down":
            self._draft.fill("")
        elif key == "up":
            self.action_recall()
        elif key == "enter":
            self.action_submit()
        else:
            return False
        self._draw()
        return True

    def _type_command(self, key: str, character: str | None) -> None:
        """Line mode's commands work here too."""
        command, self._command = self._command, ""
        if key == "enter" and self.check_action(action := COMMANDS.get(command.lower(), ""), ()) and action:
            self.call_later(self.run_action, action)
        elif key == "enter":
            self._note = "Type or click pegs, and press Enter. The other keys are in the footer."
        elif key != "escape":
            self._command = command[:-1] if key == "backspace" else command + (character or "")
        self._draw_words()

    def on_paste(self, event: events.Paste) -> None:
        state = self.session.game.state
        if state and self._drafting:
            try:
                self._draft.fill(parse_code(event.text, state.rules))
            except BadCode as error:
                self._note = words.sentence(printable(str(error)))
            self._draw()

    def on_clickable_slot_chosen(self, message: Clickable.SlotChosen) -> None:
        self._draft.cursor = message.slot
        self._draw()

    def on_clickable_pressed(self, message: Clickable.Pressed) -> None:
        self._press(message.key)

    # Keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        session, state = self.session, self.session.game.state
        role = state.role if state and state.phase != "over" else None
        return {
            "submit": self._drafting,
            "go_on": session.can("go_on"),
            "recall": role == "breaker",
            "hint": session.can("hint"),
            "reveal": role == "setter",
            "review": session.can("review"),
            "resign": session.can("resign"),
        }.get(action, True)

    def action_submit(self) -> None:
        if not self.session.can("play"):
            self.note("It is not your turn yet.")
            return
        try:
            self.session.play(self._draft.code)
        except BadCode as error:
            self.note(words.sentence(str(error)))
            return
        self._draft.fill("")
        self._note = ""
        self._draw()

    def action_go_on(self) -> None:
        if self.session.can("go_on"):
            self.session.go_on()

    def action_recall(self) -> None:
        if (state := self.session.game.state) and state.rows:
            self._draft.fill(state.rows[-1].code)
            self._draw()

    def action_page(self, pages: int) -> None:
        scroll = self.query_one("#scroll")
        scroll.scroll_relative(y=pages * scroll.size.height, animate=False)

    def action_reveal(self) -> None:
        self._revealed = not self._revealed
        self._draw()

    def action_hint(self) -> None:
        self.note("Thinking...")
        self.run_worker(self._hint(), group="hint", exclusive=True)

    async def _hint(self) -> None:
        asked_at = self.session.game.state
        try:
            hint = await self.session.hint()
        except MastermindError as error:
            self.note(words.sentence(str(error)))
            return
        state = self.session.game.state
        if state and asked_at and (state.game, state.rows) == (asked_at.game, asked_at.rows):
            self._draft.fill(hint.code)
            self._note = str(hint)
            self._draw()

    def action_review(self) -> None:
        def lines(state: State) -> Iterator[str]:
            from ..text.reports import review_lines

            yield from review_lines(state.rules, state.rows)

        if state := self.session.game.state:
            self.app.push_screen(Report("Review", lines(state)))

    def action_resign(self) -> None:
        game = self.session.game.state

        def decide(choice: int | None) -> None:
            state = self.session.game.state
            if choice == 0 and state and game and state.game == game.game and self.session.can("resign"):
                self.session.resign()

        self.app.push_screen(Choice("Resign this game?", ["Resign", "Play on"]), decide)

    def action_leave(self, step_away: bool = False, interrupted: bool = False) -> None:
        self.interrupted = interrupted
        self.run_worker(self._leave(step_away), group="leave")

    async def _leave(self, step_away: bool) -> None:
        session = self.session
        if session.guests and await self.choose(words.guests_warning(session.guests), ["Quit", "Stay"]) != 0:
            return
        if not step_away and session.can("forfeit"):
            choice = await self.choose(
                "Quit this match?", ["Step away and keep my seat", "Resign", "Play on"]
            )
            if choice == 1:
                await session.forfeit()
            elif choice != 0:
                return
        self.done.set()
