"""Shows questions and reports that cover the board."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Footer, Input, OptionList, Static

from mastermind_shared import MastermindError
from mastermind_shared.text import fold, printable

from ...text.words import sentence
from .changing import Changing

NAMES_OFFERED = 6


class Options(OptionList):
    """Pages a list itself, as Textual's paging fails on one that is not laid out yet."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "cursor_down", "Choose", key_display="↑ ↓"),
        Binding("enter", "select", "Select"),
    ]

    def action_page_up(self) -> None:
        self._page(-1)

    def action_page_down(self) -> None:
        self._page(1)

    def _page(self, pages: int) -> None:
        index = max(0, min(self.option_count - 1, (self.highlighted or 0) + pages * self.size.height))
        if self.options and not self.options[index].disabled:
            self.highlighted = index
        elif pages < 0:
            self.action_first()
        else:
            self.action_last()


class Choice(ModalScreen[int | None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", "Cancel")]

    POINTER = "▶ "  # a highlight alone is lost without colour

    def __init__(self, question: str, options: Sequence[str]) -> None:
        super().__init__()
        self._question = question
        self._options = options
        self._list = Options(*(self._prompt(index, 0) for index in range(len(options))))
        self._reply = Changing(id="reply")

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Static(Text(self._question, "bold"))
            yield self._list
            yield self._reply
        yield Footer()

    def _prompt(self, index: int, chosen: int | None) -> Text:
        return Text((self.POINTER if index == chosen else " " * len(self.POINTER)) + self._options[index])

    def _point(self) -> None:
        if self.POINTER:
            for index in range(len(self._options)):
                self._list.replace_option_prompt_at_index(index, self._prompt(index, self._list.highlighted))

    def on_option_list_option_highlighted(self) -> None:
        self._point()

    def on_key(self, event: events.Key) -> None:
        if event.is_printable or event.key == "backspace":
            self.typed(event.character if event.is_printable else None)
        elif event.key != "enter":
            self.moved()

    def typed(self, character: str | None) -> None:
        """Clears the choice, since someone who types on has not read the question."""
        self._list.highlighted = None
        self._point()
        self._reply.update("Choose with ↑ or ↓, and then press Enter.")

    def moved(self) -> None:
        self._reply.update("")

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_active:  # a second Enter can be on its way already
            self.dismiss(event.option_index)


class Search(Choice):
    """Shows a long list, in which typing finds an option. Choosing one must do no harm."""

    POINTER = ""  # its lines need their whole width
    _sought = ""

    def on_mount(self) -> None:
        self.moved()

    def typed(self, character: str | None) -> None:
        self._sought = self._sought + character if character else self._sought[:-1]
        sought = fold(self._sought)
        texts = [fold(option) for option in self._options]
        found = [index for index, text in enumerate(texts) if text.startswith(sought)]
        found += [index for index, text in enumerate(texts) if sought in text]
        self._list.highlighted = found[0] if found else None
        self._reply.update(Text(f"› {self._sought}" + ("" if found else "  matches nothing")))

    def moved(self) -> None:
        self._sought = ""
        self._reply.update("Type to find one." if self._options else "")


class Question(ModalScreen[str | None]):
    """Asks for a line of text until `read` takes it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "reveal", "Show/hide", priority=True),
        Binding("tab", "complete", "Take the name on offer", priority=True),
        Binding("escape", "dismiss", "Cancel"),
    ]

    def __init__(
        self,
        question: str | Text,
        read: Callable[[str], str],
        *,
        usual: str = "",
        hidden: bool = False,
        offers: Sequence[str] = (),
    ) -> None:
        super().__init__()
        self._question = question
        self._read = read
        self._hidden = hidden
        self._offers = offers
        self._input = Input(usual, password=hidden)
        self._reply = Changing("Then press Enter.", id="reply")

    def compose(self) -> ComposeResult:
        yield Vertical(
            Static(Text.assemble(self._question, style="bold")), self._input, self._reply, classes="dialog"
        )
        yield Footer()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"reveal": self._hidden, "complete": bool(self._offers)}.get(action, True)

    def _fitting(self) -> list[str]:
        """Returns the names on offer in which a word begins with what has been typed."""
        typed = fold(self._input.value)
        return [name for name in self._offers if f" {typed}" in f" {fold(name)}"]

    def on_input_changed(self) -> None:
        if self._offers:
            names = ", ".join(self._fitting()[:NAMES_OFFERED])
            self._reply.update(Text(f"Names in use: {names}" if names else "A new name. Then press Enter."))

    def action_complete(self) -> None:
        if fitting := self._fitting():
            self._input.value = fitting[0]
            self._input.action_end()

    def action_reveal(self) -> None:
        self._input.password = not self._input.password

    def on_input_submitted(self) -> None:
        try:
            answer = self._read(self._input.value)
        except MastermindError as error:
            self._reply.update(Text(sentence(printable(str(error)))))
        else:
            if self.is_active:
                self.dismiss(answer)


class Report(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,enter,r,q", "dismiss", "Close")]

    def __init__(self, title: str, lines: Sequence[Text | str]) -> None:
        super().__init__()
        self._title = title
        self._report = Changing(id="report")
        self.show(lines)

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog"):
            yield Static(Text(self._title, "bold"))
            yield self._report
        yield Footer()

    def show(self, lines: Sequence[Text | str]) -> None:
        self._report.update(Text("\n").join(Text(line) if isinstance(line, str) else line for line in lines))
