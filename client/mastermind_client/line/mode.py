"""Takes what is typed, line by line, to the session."""

import asyncio
import math
import signal
import time
from collections.abc import Sequence
from contextlib import suppress
from types import FrameType

from mastermind_shared import BadCode, MastermindError

from ..events import Event, GameEnded, RoundStarted
from ..plan import Plan
from ..session.actions import STRAY_ENTER, UNANSWERED
from ..session.seating import IfSaved
from ..session.session import Session
from ..storage.seats import SeatFile
from ..tasks import until_first
from ..text import races, words
from ..text.pegs import show_code
from . import race_commands
from .coaching import Coaching
from .commentator import what_next
from .console import Console, numbered
from .narrator import Narrator
from .pipe import Pipe
from .prompts import prompt, secret_is_next

HELP = """\
Type a code and press Enter. A bad code costs no turn.
  /hint     the best next guess (against the computer)
  /secret   show your secret (as the setter)
  /review   go over the game that just ended
  /again    try its costliest row again
  /resign   give up this game
  /quit     stop playing (Ctrl-C steps away and keeps your seat)"""
YES_OR_NO: dict[str, tuple[str, ...]] = {"y": ("yes",), "n": ("no", "")}
WAYS_OUT: dict[str, tuple[str, ...]] = {
    "r": ("resign", "/resign"),
    "s": ("step", "step away"),
    "p": ("play", "play on", "n", "no", ""),
}
WAYS_OUT_OF_A_RACE = {"l": ("leave",), "s": WAYS_OUT["s"], "p": WAYS_OUT["p"]}


class Quit(Exception):
    pass


class LineMode:
    def __init__(
        self, plan: Plan, if_saved: IfSaved, console: Console, chosen: SeatFile | None = None
    ) -> None:
        self.next_plan: Plan | None = None  # of a challenge that the player has gone on to set
        self._console = console
        self.session = Session(plan, if_saved, self, chosen)
        self._narrator = Narrator(self.session, self.note, self.interactive)
        self._coaching = Coaching(self.session, console, self._read)
        self._answer: asyncio.Future[str | None] | None = None
        self._question = ""
        self._warned = False
        self._ended_at = -math.inf
        self._pipe = Pipe(self.session, self._console, self._prepare, lambda: self._answer is not None)

    async def run(self) -> None:
        session = self.session
        if session.plan.serve and self.interactive and not session.plan.in_challenge:
            self._warn_before_interrupt()
        self._prepare()
        try:
            with suppress(Quit):
                await until_first(
                    session.run(), self._listen(), session.until(lambda: session.attempt_is_over)
                )
        finally:
            self._console.echo(True)
            self._console.prompt("")
            if held := session.parting_words:
                self._console.say(f"\n{held}" if self.interactive else held)

    # What the session calls

    @property
    def interactive(self) -> bool:
        return self._console.terminal

    def changed(self, events: Sequence[Event]) -> None:
        self._prepare_echo()
        self._pipe.raced |= RoundStarted() in events
        if GameEnded() in events:
            self._ended_at = time.monotonic()
        for event in events:
            self._narrator.tell(event)
        self._prepare_soon()

    def note(self, text: str) -> None:
        self._console.say(text)
        self._prepare_soon()

    progress = remark = note

    async def choose(self, question: str, options: list[str]) -> int | None:
        numbers = [str(number) for number in range(1, len(options) + 1)]
        listing, asking = numbered(question, options)
        self.note(listing)
        while True:
            self._answer = asyncio.get_running_loop().create_future()
            self._question = asking
            self.session.announce()
            answer = await self._answer
            if answer in numbers:
                return numbers.index(answer)
            if answer is None and not self.interactive:
                return 0
            if answer is None or answer.lower() in ("q", "quit", "/quit"):
                return None

    # Prompts

    def _prepare_soon(self) -> None:
        if self.interactive:  # a pipe is prompted only when a line is about to be read
            asyncio.get_running_loop().call_soon(self._prepare)

    def _prepare(self) -> None:
        self._prepare_echo()
        self._console.prompt(
            self._question or prompt(self.session, timed=True),
            gist=self._question or prompt(self.session, timed=False),
        )

    def _prepare_echo(self) -> None:
        self._console.echo(bool(self._question) or not secret_is_next(self.session))

    # Input

    async def _listen(self) -> None:
        while True:
            if self.interactive:
                self._prepare()
            elif not await self._pipe.until_due():
                await self._quit(ask=False)
            line = await self._console.read()
            if self._answer:
                self._answer.set_result(line)
                self._answer, self._question = None, ""
                await asyncio.sleep(0)
            elif line is None:
                await self._quit(ask=False)
            elif line.startswith("/"):
                await self._command(line)
            else:
                await self._line(line)

    async def _line(self, line: str) -> None:
        session, word = self.session, line.lower()
        # Of several lines pasted at once, each waits for the answer to the one before.
        with suppress(TimeoutError):
            await asyncio.wait_for(session.until(lambda: not session.sending), 1)
        if session.can("play"):
            try:
                session.play(line)
            except BadCode as error:
                self.note(words.did_you_mean(line) or f"Not a valid code: {error}.")
        elif word in ("f", "friend") and session.can("challenge"):
            plan = session.challenge_plan()
            if not session.guests or await self._may_end_guests():
                self.next_plan = plan
                raise Quit
        elif not session.can("go_on"):
            if line:
                self.note(words.did_you_mean(line) or self._why_ignored())
        elif word in ("r", "review"):
            await self._coaching.review()
        elif word in ("y", "yes"):
            session.go_on()
        elif word in ("n", "no", "q", "quit"):
            await self._quit()
        elif word:
            self.note(words.did_you_mean(line) or "This game is over, so that was ignored.")
        elif session.need == "ready" and time.monotonic() - self._ended_at > STRAY_ENTER:
            session.go_on()

    def _why_ignored(self) -> str:
        if (race := self.session.game.race) and race.phase != "racing":
            return f"No round is on, so that was ignored. {what_next(race)}"
        why = UNANSWERED if self.session.held_up else "it is not your turn"
        return words.sentence(f"{why}, so that was ignored")

    async def _command(self, line: str) -> None:
        session, command = self.session, line.lower()
        first, *argument = line.split(maxsplit=1)
        try:
            if command == "/help":
                self.note(race_commands.HELP if session.plan.in_race else HELP)
            elif first.lower() in race_commands.NAMES:
                await self._race_command(first.lower(), "".join(argument))
            elif command == "/accept":
                session.accept()
            elif command == "/quit":
                await self._quit()
            elif command == "/hint":
                self.note(await session.hint())
            elif command == "/review":
                await self._coaching.review()
            elif command == "/figures":
                await self._coaching.review(figures=True)
            elif first.lower() == "/again":
                await self._coaching.try_again("".join(argument))
            elif command == "/debrief":
                self._coaching.debrief()
            elif command == "/secret":
                state = session.check("show_secret")
                self.note(f"The secret is {show_code(state.secret or '', state.rules)}.")
            elif command == "/resign":
                session.resign()
            else:
                self.note("There is no such command. Type /help for the list.")
        except MastermindError as error:
            self.note(words.sentence(str(error)))

    async def _race_command(self, command: str, argument: str) -> None:
        question = race_commands.question(self.session, command) if self.interactive else ""
        if question and await self._ask(f"{question} (y/n)", YES_OR_NO) != "y":
            return
        if reply := race_commands.obey(self.session, command, argument):
            self.note(reply)

    # Leaving

    async def _read(self, question: str) -> str | None:
        self._question = question
        try:
            self._prepare()
            return await self._console.read()
        finally:
            self._question = ""

    async def _ask(self, question: str, answers: dict[str, tuple[str, ...]]) -> str | None:
        """Returns the key of the answer given, or None at the end of input. Anything else is asked again."""
        while (line := await self._read(question)) is not None:
            for key, others in answers.items():
                if line.lower() in (key, *others):
                    return key
        return None

    async def _may_end_guests(self) -> bool:
        self.note(words.guests_warning(self.session.guests))
        return not self.interactive or await self._ask("Quit anyway? (y/n)", YES_OR_NO) != "n"

    async def _quit(self, ask: bool = True) -> None:
        session = self.session
        if session.guests:
            if not await self._may_end_guests():
                return
            ask = ask and not session.game.race  # it stops with its server
        ask = ask and (self.interactive or session.game.playing)
        if ask and session.can("forfeit"):
            if session.game.hosting:
                self.note(races.HOST_LEAVING)
            way, ways = (
                ("Leave the race (l)", WAYS_OUT_OF_A_RACE) if session.game.race else ("Resign (r)", WAYS_OUT)
            )
            answer = await self._ask(f"{way}, step away and keep your seat (s), or play on (p)?", ways)
            if answer == "p":
                return
            if answer in ("r", "l"):
                await session.forfeit()
        raise Quit

    def _warn_before_interrupt(self) -> None:
        interrupt, loop = signal.getsignal(signal.SIGINT), asyncio.get_running_loop()

        def warn(number: int, frame: FrameType | None) -> None:
            if self.session.guests and not self._warned:
                self._warned = True
                warning = words.guests_warning(self.session.guests)
                loop.call_soon_threadsafe(self.note, f"{warning} Press Ctrl-C again to quit.")
            elif callable(interrupt):
                interrupt(number, frame)

        signal.signal(signal.SIGINT, warn)
