"""Questions and reports that cover the board."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Footer, OptionList, Static


class Options(OptionList):
    """Textual's paging fails on a list that is not laid out yet, as in a burst of keys."""

    def action_page_up(self) -> None:
        self.action_first()

    def action_page_down(self) -> None:
        self.action_last()


class Choice(ModalScreen[int | None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", "Cancel")]

    def __init__(self, question: str, options: list[str]) -> None:
        super().__init__()
        self._question, self._options = question, options

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Static(Text(self._question, "bold"))
            yield Options(*map(Text, self._options))
        yield Footer()

    def on_key(self, event: events.Key) -> None:
        """Someone who types on has not read the question, and their Enter must not answer it."""
        if event.is_printable:
            self.query_one(Options).highlighted = None

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_active:  # a second Enter can be on its way already
            self.dismiss(event.option_index)


class Report(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,enter,r,q", "dismiss", "Close")]

    def __init__(self, title: str, lines: Sequence[Text | str]) -> None:
        super().__init__()
        self._title = title
        self._report = Static(id="report")
        self.show(lines)

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog"):
            yield Static(Text(self._title, "bold"))
            yield self._report
        yield Footer()

    def show(self, lines: Sequence[Text | str]) -> None:
        self._report.update(Text("\n").join(Text(line) if isinstance(line, str) else line for line in lines))
