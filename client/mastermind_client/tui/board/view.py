"""Lays out the board and the words around it."""

from dataclasses import dataclass

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical, VerticalScroll
from textual.geometry import Region, Size
from textual.message import Message

from mastermind_shared.protocol import State

from ..widgets.changing import Changing
from ..widgets.drawing import AIRY, LARGE, MEDIUM, SMALL, Block
from ..widgets.layout import wrap
from ..widgets.rows import Rows
from . import picture as parts
from .picture import Picture

BARS = 2  # the title and the footer
RULES = 4  # the board's own lines: its frame, and one each beside the secret and the tray
EDGES = 4  # its frame and padding
SIDE = 24  # with less, the words go under the board
ROOMY_SIDE = 38  # pegs grow only while the words have this much
TALLEST_WORDS = 22
TALLEST_TWINS = 30  # lines for the rival's board and the words under it
NARROW_RIVAL = 3  # lines, when it goes under the player's own
LINES_OF_STATUS = 3  # that are kept free, so that the rival's board keeps its size while words come and go
RIGHT_BUTTON = 3


class Clickable(Changing):
    """Shows a drawing, and reports which of its parts was clicked. The right button is the pencil."""

    @dataclass
    class SlotChosen(Message):
        slot: int
        pencil: bool

    @dataclass
    class SymbolChosen(Message):
        symbol: str
        pencil: bool

    @dataclass
    class Pressed(Message):
        key: str

    def on_click(self, event: events.Click) -> None:
        meta = event.style.meta
        pencil = event.button == RIGHT_BUTTON
        if "slot" in meta:
            self.post_message(self.SlotChosen(meta["slot"], pencil))
        elif "symbol" in meta:
            self.post_message(self.SymbolChosen(meta["symbol"], pencil))
        elif "press" in meta:
            self.post_message(self.Pressed(meta["press"]))


class View(Vertical):
    def __init__(self) -> None:
        super().__init__()
        # Kept, since a draw can come while the screen is taken down, and a query would fail.
        self._board = Vertical(id="board")
        self._rows = Rows(id="scroll")
        self._tray = Clickable(id="tray")
        self._side = VerticalScroll(id="side", can_focus=False)
        self._players = Changing(id="players")
        self._rival = Changing(id="rival")
        self._side_height = TALLEST_WORDS
        self._titles: dict[str | None, Text | None] = {}

    def compose(self) -> ComposeResult:
        with Horizontal(id="top"):
            yield Changing(id="title")
            yield Changing(id="connection")
        with Container(id="main"):
            with self._board:
                yield Clickable(id="secret")
                with self._rows:
                    yield Clickable(id="rows")
                yield self._tray
            with self._side:
                yield self._players
                yield self._rival
                yield Changing(id="result")
                yield Changing(id="status")
                yield Changing(id="legend")
            with Vertical(id="card"):
                with Horizontal(id="invitation"):
                    yield Changing(id="qr")
                    yield Changing(id="waiting")
                yield Changing(id="ways")
            yield Changing(id="projector")

    @property
    def room(self) -> Size:
        """Returns the room between the title and the footer."""
        return Size(self.screen.size.width, max(1, self.screen.size.height - BARS))

    @property
    def side_width(self) -> int:
        return max([SIDE - 2, *(side.scrollable_content_region.width for side in self.query("#side"))])

    def room_for_rival(self, *, result: Text, status: Text) -> Size:
        """Returns the room inside the rival's frame, once these words under it have theirs."""
        if self.has_class("-narrow"):
            return Size(self.room.width - 2 - EDGES, NARROW_RIVAL)
        width = self.side_width
        below = max(LINES_OF_STATUS, len(wrap(status, width)) + 1)
        if result:
            below += len(wrap(result, width - EDGES)) + (5 if self.has_class("-tall") else 2)
        return Size(width - EDGES, self._side_height - below - 2)

    def name_boards(self, own: Text | None, rival: Text | None) -> None:
        """Writes on the two frames whose they are, head to head."""
        for board, title in (self._board, own), (self._rival, rival):
            if self._titles.get(board.id) != title:
                self._titles[board.id] = title
                board.border_title = title

    def draw_board(self, picture: Picture | None) -> None:
        if not self.query("#card"):  # the screen is being put up or taken down
            return
        room = self.screen.size
        self.set_class(picture is None, "-waiting")
        self.set_class(room.height >= 30, "-tall")
        self.set_class(room.height < 20, "-short")
        if picture is None:
            return
        state = picture.state
        with_tray = picture.state.role != "spectator"
        for scale in LARGE, MEDIUM, AIRY, SMALL:
            frame = RULES + 2 * scale.height if with_tray else RULES - 1 + scale.height
            width = parts.width(picture, scale)
            lines = room.height - BARS - frame
            if width + EDGES + ROOMY_SIDE <= room.width and parts.lines_needed(state, scale) <= lines:
                break
        rows = parts.rows(picture, scale, lines)
        height = min(len(rows), lines) + frame
        self.set_class(room.width < width + EDGES + SIDE, "-narrow")
        self._board.styles.width = width + EDGES
        self._board.styles.height = max(height, frame + 1)
        self._place(state, height)

        margin = (width - rows[0].cell_len) // 2
        secret = parts.secret_row(picture, scale)
        margin = min(margin, width - secret[0].cell_len)
        tray = parts.tray(picture, scale)
        self.show(
            secret=_indented(secret, margin),
            rows=_indented(rows, margin),
            tray=_indented(tray, (width - tray[0].cell_len) // 2) if with_tray else Text(),
        )
        self._tray.set_class(not picture.drafting, "-idle")
        last = min(len(state.rows) + bool(picture.sent), state.rules.turns - 1)
        first = max(0, last - 1)
        self._rows.follow(Region(0, scale.pitch * first, 1, scale.pitch * (last - first) + scale.height))

    def _place(self, state: State, board_height: int) -> None:
        """Sets how far down the board and the words beside it begin."""
        room = self.room.height
        # The words may be taller than the board, which stays in the middle.
        side_height = min(max(board_height, TALLEST_WORDS), room)
        drop = max(0, side_height - board_height) // 2
        top = 1 if state.phase == "over" else drop + 1  # A result needs all the room.
        if self.has_class("-tall"):
            top = 2
        side_drop = 0
        if state.twin:  # The two boards begin on the same line.
            drop = min(1, drop)
            side_drop = drop
            side_height = min(max(board_height, TALLEST_TWINS), room) - drop
        if self.has_class("-narrow"):
            drop = 0
            side_drop = 0
            top = 0
        self._side_height = side_height
        self._board.styles.offset = 0, drop
        self._side.styles.offset = 0, side_drop
        self._side.styles.max_height = side_height
        self._players.styles.padding = top, 0, 0, 0

    def mark_winner(self, *, own: bool, rival: bool) -> None:
        self._board.set_class(own, "-winner")
        self._rival.set_class(rival, "-winner")

    def show(self, **texts: Text) -> None:
        """Shows each part by its id. An empty one takes no room."""
        for name, text in texts.items():
            for widget in self.query(f"#{name}").results(Changing):
                widget.display = bool(text)
                if widget.content != text:
                    widget.update(text)

    def page(self, pages: int) -> None:
        for scroll in self.query(VerticalScroll):
            scroll.scroll_relative(y=pages * scroll.size.height, animate=False)


def _indented(block: Block, margin: int) -> Text:
    return Text("\n").join(Text.assemble(" " * margin, line) for line in block)
