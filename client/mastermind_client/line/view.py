"""Holds what line mode does alike for every flow: printing notes, and asking questions."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from mastermind_shared import MastermindError
from mastermind_shared.codes import plain
from mastermind_shared.command import qr_to_print

from ..events import Event
from ..session.flow import Flow
from ..session.ui import Decision, Lasting
from ..tasks import until_first
from ..text import invitations, words
from .console import Console

F = TypeVar("F", bound=Flow)
Show = Callable[[Flow], Awaitable[None]]
CANCEL = "q", "quit", "/quit"
NAMES_OFFERED = 40
ALSO_MEANS = {"yes": "y", "no": "n"}


class View(Generic[F]):
    """Is the front end of one flow. A subclass writes `_attend`, which takes what the player types."""

    def __init__(self, flow: F, console: Console, show: Show) -> None:
        self.flow = flow
        self.console = console
        self.question = ""  # the prompt of the question that is open, whose answer the next line is
        self._show = show
        flow.ui = self

    async def run(self) -> None:
        await until_first(self.flow.run(), self._attend())

    async def _attend(self) -> None:
        raise NotImplementedError

    @property
    def interactive(self) -> bool:
        return self.console.terminal

    def note(self, text: str, lasts: Lasting = "until a move") -> None:
        self.console.say(text)

    def changed(self, events: Sequence[Event]) -> None:
        pass

    async def show(self, flow: Flow) -> None:
        await self._show(flow)

    async def hand_over(self, link: str) -> None:
        self.note("\n".join([*invitations.about_private_link(link), f"  {link}", *qr_to_print(link)]))

    async def read(self, question: str, *, hidden: bool = False) -> str | None:
        """Returns the answer to a question, or None at the end of input."""
        self.question = question
        self.console.echo(not hidden)
        self.console.prompt(question)
        try:
            return await self.console.read()
        finally:
            self.question = ""
            self.console.echo(True)
            self.flow.announce()

    async def choose(self, question: str, options: Sequence[str], *, search: bool = False) -> int | None:
        """A pipe that has run out of lines takes the first option."""
        self.note(numbered(question, options))
        numbers = [str(number) for number in range(1, len(options) + 1)]
        prompt = f"Choose 1-{len(options)}" if len(options) > 1 else "Type 1"
        while (answer := await self.read(f"{prompt}, or q for none:")) is not None:
            if plain(answer) in numbers:
                return numbers.index(plain(answer))
            if answer.lower() in CANCEL:
                return None
        return None if self.interactive else 0

    async def decide(self, decision: Decision) -> str | None:
        """Takes a way's letter or its first word. An empty line takes none, and the end of input leaves."""
        *others, last = (f"{label} ({letter})" for letter, label in decision.ways.items())
        first_words = {label.split()[0].lower(): letter for letter, label in decision.ways.items()}
        while answer := await self.read(f"{decision.question} {', '.join(others)} or {last}:"):
            word = answer.lower().removeprefix("/").partition(" ")[0]
            letter = (first_words | ALSO_MEANS).get(word, word)
            if letter in decision.ways:
                return letter
            if letter == "n":
                return None
        if answer is None:
            self.flow.leave("step away")
        return None

    async def ask(
        self,
        question: str,
        read: Callable[[str], str],
        *,
        usual: str = "",
        hidden: bool = False,
        offers: Sequence[str] = (),
    ) -> str | None:
        *preamble, prompt = question.split("\n")
        for line in preamble:
            self.note(line)
        if offers:
            self.note(f"Names in use: {', '.join(offers[:NAMES_OFFERED])}.")
        if usual:
            prompt += f" (Enter for {usual})"
        while (answer := await self.read(prompt, hidden=hidden)) is not None and answer.lower() != "/quit":
            try:
                return read(answer or usual)
            except MastermindError as error:
                self.note(words.sentence(str(error)))
        return None


def numbered(heading: str, options: Sequence[str]) -> str:
    return "\n".join([heading, *(f"  {number}) {option}" for number, option in enumerate(options, 1))])
