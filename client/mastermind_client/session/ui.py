"""Says what a flow needs from a front end. The board and line mode each provide it."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

from ..events import Event

if TYPE_CHECKING:
    from .flow import Flow

# How long a note stays on a screen. Line mode prints them all alike.
Lasting = Literal["until a move", "until news", "a moment"]


class Decision(NamedTuple):
    question: str
    ways: Mapping[str, str]  # each way's label, by the letter that picks it; a screen points at the first


class FrontEnd(Protocol):
    """Shows one flow. Each question returns None if the player gives no answer."""

    @property
    def interactive(self) -> bool:
        """Says whether a person is there, and not a pipe."""

    def note(self, text: str, lasts: Lasting = "until a move") -> None: ...

    def changed(self, events: Sequence[Event]) -> None:
        """Hears that these have happened, and that other commands may be open now."""

    async def choose(self, question: str, options: Sequence[str], *, search: bool = False) -> int | None:
        """Returns the index of an option. With `search`, the list may be long, and typing finds one."""

    async def decide(self, decision: Decision) -> str | None:
        """Returns the letter of a way."""

    async def ask(
        self,
        question: str,
        read: Callable[[str], str],
        *,
        usual: str = "",
        hidden: bool = False,
        offers: Sequence[str] = (),
    ) -> str | None:
        """Returns the first answer that `read` takes without raising. `offers` are names to suggest."""

    async def hand_over(self, link: str) -> None:
        """Shows a private link, and its QR code."""

    async def show(self, flow: "Flow") -> None:
        """Runs another flow in front of this one, until it ends."""


class NothingToDo(Exception):
    """The player chose none of the options, which ends the flow."""
