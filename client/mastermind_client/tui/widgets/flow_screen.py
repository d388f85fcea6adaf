"""Holds what the full screen does alike for every flow: asking questions, and showing another flow."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from textual.screen import Screen

from ...events import Event
from ...session.flow import Flow, Leaving
from ...session.ui import Decision, Lasting
from .dialogs import Choice, Question, Search
from .private_link import PrivateLink

F = TypeVar("F", bound=Flow)
Show = Callable[[Flow], Awaitable[None]]


class FlowScreen(Screen[None], Generic[F]):
    """Is the front end of one flow. A subclass writes `note` and `changed`."""

    interactive = True

    def __init__(self, flow: F, show: Show | None = None) -> None:
        super().__init__()
        self.flow = flow
        self._show = show
        flow.ui = self

    def note(self, text: str, lasts: Lasting = "until a move") -> None:
        raise NotImplementedError

    def changed(self, events: Sequence[Event]) -> None:
        raise NotImplementedError

    async def choose(self, question: str, options: Sequence[str], *, search: bool = False) -> int | None:
        dialog = Search(question, options) if search else Choice(question, options).add_class("-alone")
        return await self.app.push_screen_wait(dialog)

    async def decide(self, decision: Decision) -> str | None:
        choice = await self.app.push_screen_wait(Choice(decision.question, list(decision.ways.values())))
        return None if choice is None else list(decision.ways)[choice]

    async def ask(
        self,
        question: str,
        read: Callable[[str], str],
        *,
        usual: str = "",
        hidden: bool = False,
        offers: Sequence[str] = (),
    ) -> str | None:
        return await self.app.push_screen_wait(
            Question(question, read, usual=usual, hidden=hidden, offers=offers)
        )

    async def hand_over(self, link: str) -> None:
        await self.app.push_screen_wait(PrivateLink(link))

    async def show(self, flow: Flow) -> None:
        assert self._show
        await self._show(flow)

    def leave(self, how: Leaving) -> None:
        self.flow.leave(how)

    @property
    def start_screen_message(self) -> str:
        """Returns what the start screen says once this flow has ended."""
        return ""

    @property
    def last_words(self) -> str:
        """Returns what is printed if the program ends at this screen."""
        return ""
