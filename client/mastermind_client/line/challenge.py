"""Guides a visit to a challenge or the daily code, line by line."""

from collections.abc import Callable

from mastermind_shared import MastermindError
from mastermind_shared.command import qr_to_print
from mastermind_shared.errors import UsageError
from mastermind_solver import MAX_CODES

from ..plan import Plan
from ..session.visit import Step, Visit
from ..storage.seats import SeatFile
from ..tasks import in_thread
from ..text import challenges, words
from ..text.pegs import show_code, show_rows
from .console import Console, numbered
from .mode import LineMode

LINES = 20  # of each table


class ChallengeLines:
    def __init__(self, plan: Plan, console: Console) -> None:
        self.cheated = False
        self.interactive = console.terminal
        self.visit = Visit(plan, self)
        self._console = console
        self._plays_next = plan.kind == "opener" and plan.role == "breaker"

    def note(self, text: str) -> None:
        self._console.say(text)

    progress = note

    async def choose(self, question: str, options: list[str]) -> int | None:
        listing, prompt = numbered(question, options)
        self.note(listing)
        while (answer := await self._read(prompt)) is not None and answer.lower() not in (
            "q",
            "quit",
            "/quit",
        ):
            if answer in map(str, range(1, len(options) + 1)):
                return int(answer) - 1
        return None

    async def ask(
        self, question: str, read: Callable[[str], str], usual: str = "", hidden: bool = False
    ) -> str | None:
        *preamble, prompt = (f"{question} (Enter for {usual})" if usual else question).split("\n")
        for line in preamble:
            self.note(line)
        while (answer := await self._read(prompt, hidden)) is not None and answer.lower() != "/quit":
            try:
                return read(answer or usual)
            except MastermindError as error:
                self.note(words.sentence(str(error)))
        if not self.interactive:
            raise UsageError("no code was given, so no challenge was opened")
        return None

    async def _read(self, prompt: str, hidden: bool = False) -> str | None:
        self._console.echo(not hidden)
        self._console.prompt(prompt, prompt)
        try:
            return await self._console.read()
        finally:
            self._console.echo(True)

    async def play(self, seat: SeatFile) -> Step | None:
        whose = f"{seat.saved.plan.name} {'goes on' if seat.saved.terms else 'has one try at it'}."
        self.note(
            whose if seat.saved.terms else f"{challenges.title_and_room(self.visit.standings)}. {whose}"
        )
        game = LineMode(seat.saved.plan, "resume", self._console, seat)
        await game.run()
        self.cheated |= game.session.cheated
        return "standings" if game.session.attempt_is_over else None

    async def show(self) -> Step | None:
        visit = self.visit
        self._say_standings()
        if not self.interactive:
            if visit.taken:
                raise MastermindError("that name has had its try; give another with --name")
            plays, self._plays_next = self._plays_next, False
            return "play" if plays else None
        while True:
            steps: dict[Step, str] = {**visit.steps, "standings": "See the standings again"}
            looks = {}
            if visit.standings.secret and visit.plan.kind != "wall":
                looks = {
                    "See someone's guesses, and their review": self._say_a_game,
                    "See the secret": self._say_secret,
                }
            choice = await self.choose("What next?", [*steps.values(), *looks])
            if choice is None or choice < len(steps):
                return None if choice is None else [*steps][choice]
            await [*looks.values()][choice - len(steps)]()

    def _say_standings(self) -> None:
        visit, standings = self.visit, self.visit.standings
        self.note("\n".join(["", *challenges.in_full(standings, LINES)]))
        said = [visit.notice, challenges.result(standings.you, standings) if standings.you else ""]
        if visit.shared_result:
            said += [f"\nTo share, with no code in it:\n{visit.shared_result}\n"]
        elif standings.open and not visit.taken:
            said += [
                f"Others should run:\n  {challenges.command(visit.plan, visit.public_url)}",
                f"or open {visit.link}",
            ]
            said += [
                words.invitation_caveat(visit.public_url, visit.plan.serve),
                "\n".join(qr_to_print(visit.link)),
            ]
        for text in filter(None, [*said, challenges.HOSTING if visit.plan.serve else ""]):
            self.note(text)

    async def _say_secret(self) -> None:
        standings = self.visit.standings
        self.note(f"The secret is {show_code(standings.secret or '', standings.rules)}.")

    async def _say_a_game(self) -> None:
        from ..text.reports import review_lines

        standings = self.visit.standings
        lines = [line for line in challenges.shown(standings, LINES) if line.codes]
        if not lines:
            self.note("Nobody has made a guess yet.")
        if not lines or (choice := await self.choose("Whose game?", [line.name for line in lines])) is None:
            return
        rules, rows = standings.rules, challenges.rows_of(lines[choice])
        if rules.size > MAX_CODES:  # The coach cannot review it.
            self.note("\n".join(show_rows(rows, rules)))
        else:
            self.note("\n".join(await in_thread(lambda: list(review_lines(rules, rows, figures=False)))))
