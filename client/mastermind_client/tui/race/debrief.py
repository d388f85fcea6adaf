"""Goes over a round with the room: how it did, and then a game whose every row is a question."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import ModalScreen
from textual.widgets import Footer

from mastermind_shared import Rules
from mastermind_solver.results import Debrief

from ...text import verdicts
from ..widgets import drawing
from ..widgets.changing import Changing
from ..widgets.drawing import GOLD
from ..widgets.layout import joined, paragraphs


class DebriefScreen(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,right,pagedown,enter", "step(1)", "Next"),
        Binding("left,pageup", "step(-1)", "Back"),
        Binding("escape", "dismiss", "Close"),
    ]

    def __init__(self, rules: Rules, debrief: Debrief) -> None:
        super().__init__()
        self._rules = rules
        self._debrief = debrief
        self._step = 0  # After the first, each odd step asks and the next answers.
        self._page = Changing(classes="dialog")
        self.action_step(0)

    def compose(self) -> ComposeResult:
        yield self._page
        yield Footer()

    def action_step(self, by: int) -> None:
        if self._step + by > 2 * len(self._debrief.answers):
            self.dismiss()
            return
        self._step = max(0, self._step + by)
        title, *bars = verdicts.guesses_needed(self._debrief)
        self._page.update(
            self._lesson() if self._step else paragraphs(Text(title, f"bold {GOLD}"), "\n".join(bars))
        )

    def _lesson(self) -> Text:
        turn = (self._step + 1) // 2
        answered = self._step % 2 == 0
        rows = self._debrief.rows[: turn + 1]
        answer = self._debrief.answers[turn - 1]
        lines = []
        for number, row in enumerate(rows, 1):
            cited = answered and number in answer.cites
            marks = drawing.marks(row.marks, self._rules) if answered or number <= turn else Text("?")
            lines.append(drawing.clue(number, drawing.pegs(row.code, self._rules), marks, cited))
        said = drawing.reason(answer.text, self._rules) if answered else ""
        return paragraphs(joined(lines), Text(verdicts.question(rows[-1].code), f"bold {GOLD}"), said)
