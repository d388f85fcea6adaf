"""Guides a visit to a challenge or the daily code, and shows its standings as they change."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.geometry import Size
from textual.screen import Screen
from textual.widgets import Footer, Static

from ...plan import Plan
from ...session.visit import Step, Visit
from ...storage.seats import SeatFile
from ...tasks import until_first
from ...text import challenges, words
from ..review.screen import Played, Review
from ..widgets.dialogs import Choice, Question, Search
from ..widgets.drawing import BAD, FAINT, GOLD
from . import drawing

AROUND = 7  # lines above and below the tables
WEEK_WIDTH, NARROWEST_RESULT = 53, 16  # A result to share wraps before the week loses its names.
WALL_LINES = 10  # of each table, since nobody scrolls a wall


class ChallengeScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "step('play')", "Try it"),
        Binding("g", "guesses", "Guesses"),
        Binding("s", "secret", "Secret"),
        Binding("c", "copy", "Copy"),
        Binding("o", "step('someone else')", "Other player"),
        Binding("f", "step('challenge')", "Challenge a friend"),
        Binding("escape", "leave", "Quit"),
        Binding("q", "leave", show=False),
    ]

    interactive = True

    def __init__(self, plan: Plan, play: Callable[[SeatFile], Awaitable[Step | None]]) -> None:
        super().__init__()
        self.visit = Visit(plan, self)
        self.done = asyncio.Event()
        self.parting_words = ""
        self._play = play
        self._step: asyncio.Future[Step] | None = None  # while the standings are shown
        self._secret_shown = False
        self._parts = {name: Static(id=name) for name in ("title", "headline", "tables", "handout", "ways")}

    def compose(self) -> ComposeResult:
        parts = self._parts
        yield Horizontal(parts["title"], id="top")
        yield parts["headline"]
        yield Horizontal(VerticalScroll(parts["tables"], id="standings"), parts["handout"], id="columns")
        yield parts["ways"]
        yield Footer()

    def on_resize(self) -> None:
        self._draw()

    # What the visit calls

    def note(self, text: str) -> None:
        self._parts["headline"].update(Text(text, FAINT))

    progress = note

    async def choose(self, question: str, options: list[str]) -> int | None:
        return await self.app.push_screen_wait(Choice(question, options).add_class("-alone"))

    async def ask(
        self, question: str, read: Callable[[str], str], usual: str = "", hidden: bool = False
    ) -> str | None:
        return await self.app.push_screen_wait(Question(question, read, usual, hidden))

    async def play(self, seat: SeatFile) -> Step | None:
        return await self._play(seat)

    async def show(self) -> Step:
        step = self._step = asyncio.Future[Step]()
        self._secret_shown = False
        self._draw()
        await until_first(self.visit.follow(self._draw), asyncio.wait([step]))
        self._step = None
        self.refresh_bindings()
        return step.result()

    def _draw(self, connected: bool = True) -> None:
        if not self._step:
            return
        visit, standings, size = self.visit, self.visit.standings, self.size
        facts = [challenges.title(standings), words.rules_name(standings.rules)]
        facts += [f"room {standings.room}"] if standings.room else []
        lost = "" if connected else "  ✕ reconnecting..."
        handout = drawing.handout(visit, Size(size.width, size.height - AROUND))
        widest = max(NARROWEST_RESULT, size.width - WEEK_WIDTH) if visit.shared_result else size.width // 2
        beside = min(widest, max(line.cell_len for line in handout.split(allow_blank=True)))
        self._parts["handout"].styles.width = beside
        most = WALL_LINES if visit.plan.kind == "wall" else None
        texts = {
            "title": Text.assemble(("MASTERMIND", f"bold {GOLD}"), "  ", " · ".join(facts), (lost, BAD)),
            "headline": drawing.headline(visit, self._secret_shown),
            "tables": drawing.tables(standings, size.width - beside - 3, most),
            "handout": handout,
            "ways": drawing.ways(visit),
        }
        for name, text in texts.items():
            self._parts[name].update(text)
        self.parting_words = visit.shared_result or f"{challenges.title(standings)}: {visit.link}"
        self.refresh_bindings()

    # Keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action not in ("step", "guesses", "secret", "copy"):
            return True
        if not self._step or self._step.done():
            return False
        if action == "step":
            return parameters[0] in self.visit.steps
        return action == "copy" or (bool(self.visit.standings.secret) and self.visit.plan.kind != "wall")

    def action_step(self, step: Step) -> None:
        if self._step:
            self._step.set_result(step)

    def action_secret(self) -> None:
        self._secret_shown = not self._secret_shown
        self._draw()

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self.visit.shared_result or self.visit.link)
        what = "Your result" if self.visit.shared_result else "The link"
        self.visit.notice = (
            f"{what} is copied, if your terminal allows that. It is also printed when you quit."
        )
        self._draw()

    def action_guesses(self) -> None:
        standings = self.visit.standings
        lines = sorted(challenges.shown(standings), key=lambda line: line != standings.you)

        def step_through(choice: int | None) -> None:
            if choice is not None:
                about = challenges.result(lines[choice], standings)
                played = Played(standings.rules, challenges.rows_of(lines[choice]), standings.secret)
                self.app.push_screen(Review(played, about))

        question = "Whose guesses? They give the secret away." if lines else "Nobody has tried it yet."
        self.app.push_screen(
            Search(question, [challenges.result(line, standings) for line in lines]), step_through
        )

    def action_leave(self) -> None:
        self.done.set()
