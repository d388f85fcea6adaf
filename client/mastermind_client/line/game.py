"""Takes what is typed, line by line, to a flow that shows a game."""

import asyncio
import math
import signal
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from types import FrameType

from mastermind_shared import BadCode, MastermindError

from ..events import BothEnded, Event, GameEnded, MatchEnded, RoundStarted
from ..session import commands
from ..session.attempt import Attempt
from ..session.game_flow import STRAY_ENTER, UNANSWERED, GameFlow
from ..session.ui import Lasting
from ..text import words
from .commentator import what_next
from .console import Console
from .narrator import Narrator
from .pipe import Pipe
from .prompts import prompt, secret_is_next
from .showing import Showing
from .view import Show, View

# The words that are taken with no slash once a game is over, and the commands that they stand for.
AFTER_A_GAME = {
    **dict.fromkeys(["r", "review"], "review"),
    **dict.fromkeys(["t", "theirs"], "theirs"),
    **dict.fromkeys(["f", "friend"], "challenge"),
    **dict.fromkeys(["n", "no", "q", "quit"], "quit"),
}


class GameLines(View[GameFlow]):
    def __init__(self, flow: GameFlow, console: Console, show: Show) -> None:
        super().__init__(flow, console, show)
        self._narrator = Narrator(flow)
        self._showing = Showing(self, self._narrator)
        self._pipe = Pipe(flow, console, self._prompt)
        self._ended_at = -math.inf
        self._busy = False  # with a line, which may open a puzzle that has prompts of its own
        self._warned = False  # that Ctrl-C would end the guests' connections

    async def run(self) -> None:
        interrupt = signal.getsignal(signal.SIGINT)
        if self.interactive and callable(interrupt):
            self._warn_before(interrupt)
        self._prompt()
        try:
            await super().run()
        finally:
            signal.signal(signal.SIGINT, interrupt)
            self._busy = True
            self._narrator.close()
            self.console.echo(True)
            self.console.prompt("")
            if parting := self.flow.parting_words:
                self.console.say(f"\n{parting}" if self.interactive else parting)

    def changed(self, events: Sequence[Event]) -> None:
        self._set_echo()
        self._pipe.raced |= RoundStarted() in events
        if GameEnded() in events or BothEnded() in events:
            self._ended_at = time.monotonic()
        for event in events:
            self._narrator.tell(event)
        self._prompt_soon()
        if MatchEnded() in events and isinstance(self.flow, Attempt):
            self.flow.hang_up()  # The standings follow by themselves.

    def note(self, text: str, lasts: Lasting = "until a move") -> None:
        super().note(text)
        self._prompt_soon()

    # Prompts

    def _prompt_soon(self) -> None:
        """Prompts once all that has happened is told. A pipe is prompted only when a line is to be read."""
        if self.interactive:
            asyncio.get_running_loop().call_soon(self._prompt)

    def _prompt(self) -> None:
        self._set_echo()
        if self.question:
            self.console.prompt(self.question)
        elif not self._busy:
            self.console.prompt(prompt(self.flow, timed=True), gist=prompt(self.flow, timed=False))

    def _set_echo(self) -> None:
        self.console.echo(bool(self.question) or not secret_is_next(self.flow))

    # Input

    async def _attend(self) -> None:
        flow = self.flow
        while not (flow.left or flow.next):
            line = await self._next_line()
            self._busy = True
            try:
                await self._take(line)
            except MastermindError as error:
                self.note(words.sentence(str(error)))
            self._busy = False

    async def _next_line(self) -> str | None:
        """Returns the next line that answers no question of the flow's, or None when there are no more."""
        if not self.interactive:
            if await self._pipe.until_due():
                return await self.console.read()
            await self._narrator.finish()
            return None
        while self.question or not self.console.has_line:
            await self.flow.until(lambda: not self.question)
            self._prompt()
            await self.console.peek()
        return await self.console.read()

    async def _take(self, line: str | None) -> None:
        flow = self.flow
        if line is None:
            await flow.ask_to_leave("step away")
            return
        if line.startswith("/"):
            await self._command(line)
            return
        # Of several lines pasted at once, each waits for the answer to the one before.
        with suppress(TimeoutError):
            await asyncio.wait_for(flow.until(lambda: not flow.seat.sending), 1)
        if flow.can_play:
            self._play(line)
        elif flow.can_go_on:
            await self._after_a_game(line.lower())
        elif line.lower() in ("f", "friend") and commands.is_open(flow, "challenge"):
            flow.challenge_a_friend()
        elif line:
            self.note(commands.did_you_mean(line) or self._why_ignored())

    def _play(self, line: str) -> None:
        try:
            self.flow.play(line)
        except BadCode as error:
            self.note(commands.did_you_mean(line) or f"Not a valid code: {error}.")

    async def _after_a_game(self, word: str) -> None:
        if word in AFTER_A_GAME:
            await self._command(AFTER_A_GAME[word])
        elif word in ("y", "yes"):
            self.flow.go_on()
        elif word:
            self.note(commands.did_you_mean(word) or "This game is over, so that was ignored.")
        elif self.flow.seat.need == "ready" and time.monotonic() - self._ended_at > STRAY_ENTER:
            self.flow.go_on()

    def _why_ignored(self) -> str:
        race = self.flow.game.race
        if race and race.phase != "racing":
            return f"No round is on, so that was ignored. {what_next(race)}"
        why = UNANSWERED if self.flow.seat.held_up else "it is not your turn"
        return words.sentence(f"{why}, so that was ignored")

    async def _command(self, line: str) -> None:
        command, argument = commands.read(self.flow, line)
        if command.only_shows:
            await self._showing.show(command.name, argument)
        else:
            await commands.carry_out(self.flow, command, argument)

    def _warn_before(self, interrupt: Callable[[int, FrameType | None], object]) -> None:
        loop = asyncio.get_running_loop()

        def warn(number: int, frame: FrameType | None) -> None:
            if self.flow.guests and not self._warned:
                self._warned = True
                warning = words.guests_warning(self.flow.guests)
                loop.call_soon_threadsafe(self.note, f"{warning} Press Ctrl-C again to quit.")
            else:
                interrupt(number, frame)

        signal.signal(signal.SIGINT, warn)
