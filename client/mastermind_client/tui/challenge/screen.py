"""Shows the standings of a challenge or the daily code, as they change."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.geometry import Size
from textual.widgets import Footer

from ...events import Event
from ...session.challenge import Visit, Wall, Way
from ...session.ui import Lasting
from ...text import challenges, words
from ..review.screen import Played, Review
from ..widgets.changing import Changing
from ..widgets.dialogs import Search
from ..widgets.drawing import BAD, FAINT, GOLD
from ..widgets.flow_screen import FlowScreen, Show
from . import drawing

AROUND = 7  # lines above and below the tables
WEEK_WIDTH = 53
NARROWEST_RESULT = 16  # A result to share wraps before the week loses its names.
WALL_LINES = 10  # of each table, since nobody scrolls a wall


class ChallengeScreen(FlowScreen[Visit]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "take('play')", "Try it"),
        Binding("g", "guesses", "Guesses"),
        Binding("s", "secret", "Secret"),
        Binding("c", "copy", "Copy"),
        Binding("o", "take('someone else')", "Other player"),
        Binding("f", "take('challenge')", "Challenge"),
        Binding("m", "take('other codes')", "More days"),
        Binding("escape", "leave", "Quit"),
        Binding("q", "leave", show=False),
    ]

    def __init__(self, visit: Visit, show: Show) -> None:
        super().__init__(visit, show)
        self._last_words = ""
        self._secret_shown = False
        self._parts = {name: Changing(id=name) for name in ("title", "headline", "tables", "handout", "ways")}

    def compose(self) -> ComposeResult:
        parts = self._parts
        yield Horizontal(parts["title"], id="top")
        yield parts["headline"]
        yield Horizontal(VerticalScroll(parts["tables"], id="standings"), parts["handout"], id="columns")
        yield parts["ways"]
        yield Footer(compact=True)

    def on_resize(self) -> None:
        self._draw()

    # What the visit calls

    def note(self, text: str, lasts: Lasting = "until a move") -> None:
        self._parts["headline"].update(Text(text, FAINT))

    def changed(self, events: Sequence[Event]) -> None:
        self._draw()
        self.refresh_bindings()

    @property
    def last_words(self) -> str:
        return self._last_words

    def _draw(self) -> None:
        visit = self.flow
        if not visit.showing:
            return
        standings = visit.standings
        width, height = self.size
        facts = [challenges.title(standings), words.rules_name(standings.rules)]
        if standings.room:
            facts.append(f"room {standings.room}")
        elif standings.date and not visit.plan.challenge:  # A code's id does not say whether it is a room's.
            facts.append("for everyone")
        lost = "" if visit.connected else "  ✕ reconnecting..."
        handout = drawing.handout(visit, Size(width, height - AROUND))
        widest = max(NARROWEST_RESULT, width - WEEK_WIDTH) if visit.shared_result else width // 2
        beside = min(widest, max(line.cell_len for line in handout.split(allow_blank=True)))
        self._parts["handout"].styles.width = beside
        texts = {
            "title": Text.assemble(("MASTERMIND", f"bold {GOLD}"), "  ", " · ".join(facts), (lost, BAD)),
            "headline": drawing.headline(visit, self._secret_shown),
            "tables": drawing.tables(
                standings, width - beside - 3, WALL_LINES if isinstance(visit, Wall) else None
            ),
            "handout": handout,
            "ways": drawing.ways(visit),
        }
        for name, text in texts.items():
            self._parts[name].update(text)
        self._last_words = visit.shared_result or f"{challenges.title(standings)}: {visit.link}"

    # Keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        visit = self.flow
        match action:
            case "take":
                return visit.showing and parameters[0] in visit.ways
            case "guesses" | "secret":
                return visit.showing and visit.can_see_codes
            case "copy":
                return visit.showing
        return True

    def action_take(self, way: Way) -> None:
        self._secret_shown = False
        self.flow.take(way)

    def action_secret(self) -> None:
        self._secret_shown = not self._secret_shown
        self._draw()

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self.flow.shared_result or self.flow.link)
        what = "Your result" if self.flow.shared_result else "The link"
        self.flow.notice = (
            f"{what} is copied, if your terminal allows that. It is also printed when you quit."
        )
        self._draw()

    def action_guesses(self) -> None:
        standings = self.flow.standings
        lines = sorted(challenges.shown(standings), key=lambda line: line != standings.you)

        def step_through(choice: int | None) -> None:
            if choice is not None:
                about = challenges.result(lines[choice], standings)
                played = Played(standings.rules, challenges.rows_of(lines[choice]), standings.secret)
                self.app.push_screen(Review(played, about=about))

        question = "Whose guesses? They give the secret away." if lines else "Nobody has tried it yet."
        self.app.push_screen(
            Search(question, [challenges.result(line, standings) for line in lines]), step_through
        )

    def action_leave(self) -> None:
        self.leave("quit")
