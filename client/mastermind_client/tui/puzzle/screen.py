"""Shows a puzzle's rows and notes, and takes the answer."""

from collections.abc import Awaitable, Sequence
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal, VerticalScroll
from textual.geometry import Region
from textual.widgets import Footer

from mastermind_shared import MastermindError
from mastermind_shared.codes import pegs_so_far
from mastermind_shared.text import printable

from ...events import Event
from ...session.puzzle import Puzzles, SecondTry, ladder_lines
from ...session.solving import Said, Solving
from ...session.ui import Lasting
from ...text import puzzles, words
from ...text.races import ordinal
from ..widgets import drawing
from ..widgets.changing import Changing
from ..widgets.dialogs import Choice
from ..widgets.drawing import FAINT, GOLD, GOOD, HOLE, SMALL, Block
from ..widgets.flow_screen import FlowScreen
from ..widgets.help import how_to_play
from ..widgets.layout import joined, paragraphs, width_of

THINKING = Said("Thinking...")
BESIDE = 34  # with less room beside the board, the words go under it


class PuzzleScreen(FlowScreen[Puzzles]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "enter", "Check"),
        Binding("question_mark", "help", "Help"),
        Binding("space", "note", "Note", key_display="arrows, space"),
        Binding("up", "move(-1, 0)", show=False),
        Binding("down", "move(1, 0)", show=False),
        Binding("left", "move(0, -1)", show=False),
        Binding("right", "move(0, 1)", show=False),
        Binding("f1", "rules", show=False),
        Binding("ctrl+o", "more", "More"),
        Binding("escape", "close", "Close"),
    ]

    def __init__(self, flow: Puzzles) -> None:
        super().__init__(flow)
        self._solving: Solving | None = None
        self._said = THINKING
        self._typed = ""
        self._cursor = 0, 0  # the place, and the symbol's index
        self._title = Changing(id="title")
        self._board = Changing(id="rows")
        self._words = Changing(id="note")
        self._frame = VerticalScroll(self._board, id="played", can_focus=False)

    def compose(self) -> ComposeResult:
        yield Horizontal(self._title, id="top")
        words = VerticalScroll(self._words, id="notes", can_focus=False)
        yield Container(Container(self._frame, words, id="lesson"), id="page")
        yield Footer()

    def on_mount(self) -> None:
        if isinstance(self.flow, SecondTry):  # It opens over a review, and nothing else runs it.
            self._begin(self.flow.run())
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    def note(self, text: str, lasts: Lasting = "until a move") -> None:
        self._say(Said(text))

    def changed(self, events: Sequence[Event]) -> None:
        self._solving = self.flow.solving
        self._typed = ""
        self._cursor = 0, 0
        self._say(Said(self._solving.trouble) if self._solving else THINKING)

    def _begin(self, work: Awaitable[None]) -> None:
        async def finish() -> None:
            try:
                await work
            except MastermindError as error:
                self.note(words.sentence(str(error)))

        self.run_worker(finish())

    def action_close(self) -> None:
        self.leave("quit")
        if isinstance(self.flow, SecondTry):
            self.dismiss()

    def _say(self, said: Said) -> None:
        self._said = said
        self._draw()

    def _draw(self) -> None:
        solving = self._solving
        self._title.update(
            Text.assemble(("MASTERMIND", f"bold {GOLD}"), "  ", solving.title if solving else "")
        )
        self._frame.display = solving is not None
        if not solving:
            self._words.update(Text(self._said.text))
            return
        rules = solving.puzzle.rules
        solved = solving.done
        board = self._rows(solving) + self._notes(solving)
        self._board.update(joined(board))
        self._frame.styles.width = width_of(board) + 4
        self.set_class(width_of(board) + BESIDE > self.size.width, "-narrow")
        said = drawing.reason(self._said.text, rules, GOOD if solved and not self._said.cites else "")
        task = puzzles.task(solving.puzzle.remaining)
        if solved:
            task = "Enter gives you another." if solving.next_rung is None else "Enter moves up a level."
        about = (
            ""
            if self._said.text
            else Text(f"{words.sentence(puzzles.shape(rules))} {puzzles.what_marks_mean(rules)}", FAINT)
        )
        self._words.update(paragraphs(said, Text(task, "bold"), about))

    def _rows(self, solving: Solving) -> Block:
        rules = solving.puzzle.rules
        lines = []
        gap = [Text()] if 2 * (len(solving.puzzle.rows) + rules.pegs) + 8 < self.size.height else []
        for number, row in enumerate(solving.puzzle.rows, 1):
            cited = number in self._said.cites
            code = drawing.pegs(row.code, rules)
            marks = drawing.marks(row.marks, rules)
            lines += [drawing.clue(number, code, marks, cited, "bold" if cited else FAINT), *gap]
        typed = pegs_so_far(self._typed, rules).ljust(rules.pegs)[: rules.pegs]
        cells = [
            drawing.pegs(peg, rules)
            if peg in rules.symbols
            else Text(f" {peg.replace(' ', '_')} ", f"on {HOLE}")
            for peg in typed
        ]
        return [*lines, Text.assemble(("  ▶  ", GOLD), Text(" ").join(cells)), Text()]

    def _notes(self, solving: Solving) -> Block:
        rules = solving.puzzle.rules
        lines = [Text("Notes: what can each place be?", FAINT)]
        for place, possible in enumerate(solving.begun.notes):
            line = Text(f"{ordinal(place + 1):>4} ", FAINT)
            for index, symbol in enumerate(rules.symbols):
                face = symbol if symbol in possible else "·"
                colours = drawing.colours(symbol, rules, crossed="" if symbol in possible else symbol)
                face = f"[{face}]" if (place, index) == self._cursor else face
                line.append_text(drawing.cell(face, *colours, SMALL, note=(place, index))[0])
            lines.append(line)
        return lines

    # Keys and clicks

    def on_key(self, event: events.Key) -> None:
        if event.key == "backspace":
            self._typed = self._typed[:-1]
        elif event.character == "/":
            self._said = Said("There are no commands here: ? gives help, and Ctrl-O has the rest.")
        elif event.character and event.character.isalnum():
            self._type(event.character)
        self._draw()

    def on_paste(self, event: events.Paste) -> None:
        self._typed = printable(event.text.strip())
        self._draw()

    def _type(self, character: str) -> None:
        if self._solving:  # Typing on after a whole code begins a new one.
            whole = len(self._typed) >= self._solving.puzzle.rules.pegs
            self._frame.scroll_home(animate=False)
            self._typed = ("" if whole and self._said.cites else self._typed) + character
            self._said = self._said._replace(cites=()) if whole else self._said

    def on_click(self, event: events.Click) -> None:
        if note := event.style.meta.get("note"):
            self._cursor = tuple(note)
            self.action_note()

    def action_move(self, down: int, across: int) -> None:
        if self._solving:
            rules = self._solving.puzzle.rules
            (place, index) = self._cursor
            self._cursor = (place + down) % rules.pegs, (index + across) % len(rules.symbols)
            self._draw()
            line = len(self._rows(self._solving)) + 1 + self._cursor[0]
            self._frame.scroll_to_region(Region(0, line, 1, 1), animate=False)

    def action_note(self) -> None:
        if solving := self._solving:
            place = self._cursor[0]
            symbol = solving.puzzle.rules.symbols[self._cursor[1]]
            solving.note(place, "".join(set(solving.begun.notes[place]) ^ {symbol}))
            self._draw()

    def action_rules(self) -> None:
        self.app.push_screen(how_to_play())

    def action_help(self) -> None:
        if self._solving:
            self._say(self._solving.help())

    def action_enter(self) -> None:
        if not (solving := self._solving):
            return
        if solving.done:
            up = solving.next_rung
            self._begin(self.flow.another() if up is None else self.flow.climb_to(up))
            return
        try:
            self._say(solving.answer(self._typed))
        except MastermindError as error:
            self._typed = ""
            self._say(Said(words.sentence(str(error))))

    def action_more(self) -> None:
        if self._solving:
            self._begin(self._more(self._solving))

    async def _more(self, solving: Solving) -> None:
        options = ["Another puzzle like this one", "Start the notes again", "Copy this puzzle's link"]
        levels = [f"Level {number}: {line}" for number, line in enumerate(ladder_lines(), 1)]
        choice = await self.app.push_screen_wait(Choice("Puzzles", options + levels))
        if choice == 0:
            await self.flow.another()
        elif choice == 1:
            solving.start_again()
            self.note("")
        elif choice == 2:
            self.app.copy_to_clipboard(self.flow.link)
            self.note(f"Copied, if your terminal allows that:\n{self.flow.link}\n{puzzles.HOW_TO_OPEN}")
        elif choice:
            await self.flow.climb_to(choice - len(options))
