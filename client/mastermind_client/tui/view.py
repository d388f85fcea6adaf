"""Lays out the board and the words around it."""

from dataclasses import dataclass

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical, VerticalScroll
from textual.geometry import Region
from textual.message import Message
from textual.widgets import Static

from mastermind_shared.protocol import State

from ..session.session import Session
from . import drawing, panel
from .draft import Draft

FRAME = 6  # lines of the board that are not rows
BARS = 2  # the title and the footer
QR_WIDTH = 33
SIDE_WIDTH = 27  # with less, the words go under the board


class Clickable(Static):
    """A drawing that reports which of its parts was clicked."""

    @dataclass
    class SlotChosen(Message):
        slot: int

    @dataclass
    class Pressed(Message):
        key: str

    def on_click(self, event: events.Click) -> None:
        meta = event.style.meta
        if "slot" in meta:
            self.post_message(self.SlotChosen(meta["slot"]))
        elif "press" in meta:
            self.post_message(self.Pressed(meta["press"]))


class Rows(VerticalScroll, can_focus=False):
    """Keeps the current turn in view, also when its own size is only known later."""

    _current = Region()

    def follow(self, current: Region) -> None:
        self._current = current
        self.on_resize()

    def on_resize(self) -> None:
        self.call_after_refresh(self.scroll_to_region, self._current, animate=False, force=True)


class View(Vertical):
    def compose(self) -> ComposeResult:
        with Horizontal(id="top"):
            yield Static(id="title")
            yield Static(id="connection")
        with Container(id="main"):
            with Vertical(id="board"):
                yield Clickable(id="secret")
                with Rows(id="scroll"):
                    yield Clickable(id="rows")
                yield Clickable(id="tray")
            yield Static(id="qr")
            with VerticalScroll(id="side", can_focus=False):
                yield Static(id="players")
                yield Static(id="status")

    def draw_board(self, state: State | None, draft: Draft | None, revealed: bool) -> None:
        if not self.query("#board"):  # the screen is being put up or taken down
            return
        board, room = self.query_one("#board"), self.screen.size
        board.display = state is not None
        self.set_class(state is None, "-waiting")
        self.set_class(
            room.width < (drawing.width(state.rules) if state else QR_WIDTH) + SIDE_WIDTH, "-narrow"
        )
        if state is None:
            return
        setting = state.role == "setter"
        step = 2 if 2 * state.rules.turns - 1 + FRAME + BARS <= room.height else 1
        board.styles.width = drawing.width(state.rules) + 4
        board.styles.height = step * (state.rules.turns - 1) + 1 + FRAME
        self._show("secret", drawing.secret_row(state, draft if setting else None, revealed))
        self._show("rows", Text("\n" * step).join(drawing.rows(state, None if setting else draft)))
        self._show("tray", drawing.tray(state.rules))
        self.query_one("#tray").set_class(draft is None, "-idle")
        self.query_one(Rows).follow(Region(0, step * max(0, len(state.rows) - 1), 1, step + 1))

    def draw_words(self, session: Session, note: str, codes_left: str) -> None:
        game, state, gold = session.game, session.game.state, Text(note, drawing.GOLD)
        waiting, qr = panel.waiting(session)
        if state is None:
            status = panel.paragraphs(waiting, gold)
        elif state.phase == "over":
            status = panel.paragraphs(panel.status(session, state), gold)
        else:
            parts = panel.clock(game), panel.status(session, state), codes_left, gold, panel.legend(state)
            status = panel.paragraphs(*parts)
        self._show("title", panel.title(session))
        self._show("connection", panel.connection(game))
        self._show("players", panel.players(state) if state else Text())
        self._show("qr", qr)
        self._show("status", status)

    def _show(self, name: str, text: Text) -> None:
        for widget in self.query(f"#{name}").results(Static):
            widget.display = bool(text)
            if widget.content != text:
                widget.update(text)
