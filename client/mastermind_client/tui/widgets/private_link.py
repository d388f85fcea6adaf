"""Shows a private link and its QR code."""

from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import ModalScreen
from textual.widgets import Footer

from mastermind_shared.qr import qr_lines

from ...text import invitations
from .changing import Changing
from .drawing import BRIGHT, GOLD
from .layout import beside, joined, paragraphs, width_of, wrap

BESIDE_QR = 26  # the least room that the words need


class PrivateLink(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "copy", "Copy the link"),
        Binding("escape,enter,q", "dismiss", "Close"),
    ]

    def __init__(self, link: str) -> None:
        super().__init__()
        self._link = link
        self._reply = ""
        self._page = Changing(id="private")

    def compose(self) -> ComposeResult:
        yield self._page
        yield Footer()

    def on_resize(self, event: events.Resize) -> None:
        self._draw()

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._link)
        self._reply = "It is copied, if your terminal allows that."
        self._draw()

    def _draw(self) -> None:
        width, height = self.app.size
        link = wrap(Text(self._link, BRIGHT), width)
        qr = [Text(line, "#000000 on #ffffff") for line in qr_lines(self._link)]
        if len(qr) + len(link) >= height or width_of(qr) + BESIDE_QR > width:
            qr = []  # Part of one is of no use.
        said = paragraphs(
            Text("Go on elsewhere", f"bold {GOLD}"),
            *invitations.about_private_link(self._link),
            Text(self._reply, GOLD),
        )
        words_width = min(48, width - width_of(qr) - 2)
        self._page.update(joined([*beside(qr, wrap(said, words_width)), *link]))
