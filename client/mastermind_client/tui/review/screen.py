"""Shows the coach's review, on a board that is stepped through row by row."""

import math
from collections.abc import Collection, Sequence
from functools import partial
from typing import ClassVar, NamedTuple

from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, VerticalScroll
from textual.geometry import Region
from textual.screen import ModalScreen
from textual.widgets import Footer, Static

from mastermind_shared import MastermindError, Row, Rules, parse_code
from mastermind_shared.marking import count_pairs
from mastermind_shared.text import plural
from mastermind_solver import results
from mastermind_solver.results import POOR

from ...tasks import in_thread
from ...text import progress, verdicts, words
from ..widgets import drawing
from ..widgets.dialogs import Question
from ..widgets.drawing import BAD, BRIGHT, CITED, FAINT, GOLD, GOOD, WOOD, Block
from ..widgets.layout import beside, joined, paragraphs, width_of
from ..widgets.rows import Rows

NOTES = 32  # with less room beside the board, they go under it
TALLEST_NOTES = 19
SCALE = 10  # cells for the larger of skill and luck


class Played(NamedTuple):
    rules: Rules
    rows: Sequence[Row]
    secret: str | None
    game: str | None = None  # its id, if it is one of this player's
    hints: Collection[int] = ()


class Review(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,right,space", "step(1)", "Step through the rows", key_display="↑ ↓"),
        Binding("up,left", "step(-1)", show=False),
        Binding("home", "step(-99)", show=False),
        Binding("end", "step(99)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("t", "try_again", "Try it again"),
        Binding("f", "figures", "Figures"),
        Binding("escape,enter,r,q", "dismiss", "Close"),
    ]

    def __init__(self, played: Played, about: str = "", second_try: bool = False) -> None:
        super().__init__()
        self._game, self._about, self._second_try = played, about, second_try
        self._rules, self._rows = played.rules, played.rows
        self._review: results.Review | None = None
        self._instead = "Thinking..." if played.rows else "No guess was made, so there is nothing to review."
        self._step = 0
        self._figures = False
        # Kept, since a screen that is closed as it opens is drawn with only some of them mounted.
        self._lesson, self._played = Container(id="lesson"), Rows(id="played")
        self._board, self._note, self._summary = Static(id="rows"), Static(id="note"), Static(id="summary")

    def compose(self) -> ComposeResult:
        yield Static(
            Text.assemble(("Review", f"bold {GOLD}"), "  ", self._about or words.rules_name(self._rules)),
            id="heading",
        )
        with Container(id="page"):
            yield self._summary
            with self._lesson:
                with self._played:
                    yield self._board
                with VerticalScroll(id="notes", can_focus=False):
                    yield self._note
        yield Footer()

    def on_mount(self) -> None:
        if self._rows:
            self.run_worker(self._fill())

    async def _fill(self) -> None:
        try:
            self._review = await in_thread(
                lambda: progress.reviewed(self._rules, self._rows, self._game.game)
            )
            self._step = ((not self._second_try and self._review.worst) or len(self._rows)) - 1
        except MastermindError as error:
            self._instead = words.sentence(str(error))
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    def on_click(self, event: events.Click) -> None:
        self.action_step(event.style.meta.get("row", self._step) - self._step)

    def action_step(self, by: int) -> None:
        self._step = max(0, min(len(self._rows) - 1, self._step + by))
        self._draw()

    def action_figures(self) -> None:
        self._figures = not self._figures
        self._draw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "try_again":
            return bool(self._review and self._game.secret and self._review.rows[self._step].verdict in POOR)
        return action != "figures" or (self._review is not None and not self._second_try)

    def action_try_again(self) -> None:
        rules, earlier, secret = self._rules, self._rows[: self._step], self._game.secret or ""
        if self._review and self._review.rows[self._step].before == 1:
            from ...session.solving import Solving
            from ..puzzle.screen import PuzzleScreen

            self.app.push_screen(PuzzleScreen(lambda: Solving.of_rows(rules, earlier)))
            return

        def judge(code: str | None) -> None:
            if code:
                tried = Played(rules, [*earlier, Row(code, *count_pairs(secret, code))], secret)
                self.app.push_screen(Review(tried, "Your second try", second_try=True))

        above = _board(rules, earlier, None, -1, 1, 0)[1:] if earlier else []
        question = paragraphs(joined(above), f"What else could guess {self._step + 1} be?")
        self.app.push_screen(Question(question, partial(parse_code, rules=rules)), judge)

    def action_page(self, pages: int) -> None:
        for notes in self.query("#notes"):
            notes.scroll_relative(y=pages * notes.size.height, animate=False)

    def _draw(self) -> None:
        review, roomy = self._review, self.size.width >= 120
        pitch = next(
            (
                pitch
                for pitch in (3, 2)
                if (roomy or pitch < 3) and pitch * len(self._rows) + 12 <= self.size.height
            ),
            1,
        )
        if pitch == 3 and self._rules.pegs > 5:
            pitch = 2
        board = _board(self._rules, self._rows, review, self._step, pitch, bar=16 if roomy else 8)
        self.set_class(width_of(board) + 5 + NOTES > self.size.width, "-narrow")
        self.set_class(roomy and self.size.height >= 30, "-roomy")
        self._lesson.styles.max_height = (
            None if self.has_class("-narrow") else max(len(board) + 3, TALLEST_NOTES)
        )
        self._played.display, self._played.styles.width = bool(self._rows), width_of(board) + 4
        self._played.follow(Region(0, 1 + pitch * self._step, 1, pitch))
        self._board.update(joined(board))
        self._note.update(
            _note(self._game, review, self._step, self._figures) if review else Text(self._instead)
        )
        self._summary.display = review is not None and not self._second_try
        if review:
            self._summary.update(_summary(review) if self._figures else Text(review.headline or "", "bold"))
        self.refresh_bindings()


def _board(
    rules: Rules, rows: Sequence[Row], review: results.Review | None, step: int, pitch: int, bar: int
) -> Block:
    """Draws the rows, each with a bar as long as the information still missing."""
    digits, large = len(f"{rules.size:,}"), pitch == 3
    scale = drawing.LARGE if large else drawing.SMALL

    def left(count: int | None) -> Text:
        if count is None:
            return Text(" " * (digits + 1 + bar))
        filled = "▬" * math.ceil(bar * math.log(max(1, count), rules.size))
        return Text.assemble((f"{count:>{digits},} ", BRIGHT), (filled.ljust(bar), GOLD))

    lines: Block = []
    for index, row in enumerate(rows):
        cited = review is not None and index + 1 in review.rows[step].cites
        sign, paint = ("▶", WOOD) if index == step else ("»", CITED) if cited else (" ", "")
        after = Text.assemble(
            drawing.marks(row.marks, rules), " ", left(review.rows[index].after if review else None)
        )
        label, code = (
            Text(f"{sign}{index + 1:2}", "bold" if paint else FAINT),
            drawing.code_block(row.code, rules, large),
        )
        block = beside(drawing.label(label, scale), code, drawing.label(after, scale), gap=scale.gap)
        for line in block:
            line.stylize_before(Style(bgcolor=paint or None, meta={"row": index}))
        lines += [Text(), *block] if pitch == 2 else block
    start = Text.assemble(("codes left ", FAINT), left(rules.size))
    return [Text.assemble(" " * (width_of(lines) - start.cell_len), start), *lines]


def _note(played: Played, review: results.Review, step: int, figures: bool) -> Text:
    row, rules = review.rows[step], played.rules
    said = verdicts.verdict(row, step + 1, played.hints).capitalize()
    colour = {"weak": GOLD, "mistake": BAD}.get(row.verdict, GOOD)
    verdict = Text(said if row.verdict in POOR else f"✓ {said}", f"bold {colour}")
    if row.better:
        code = drawing.pegs(row.better, rules, gap=int(rules.pegs < 6))
        cost = f"It cost {verdicts.cost(row)} guesses on average." if figures else ""
        better = Text.assemble((f"{verdicts.better(row).capitalize()} ", FAINT), code)
        verdict = paragraphs(verdict, cost, better, between="\n")
    head = Text.assemble(
        (f"Row {step + 1}", "bold"), (f"  {plural(row.before, 'code')} → {row.after:,}", FAINT)
    )
    notes = [drawing.with_rows_marked(Text(note)) for note in row.notes]
    return paragraphs(paragraphs(head, verdict, between="\n"), *notes)


def _summary(review: results.Review) -> Text:
    """Draws the coach's sentences, with skill and luck each drawn to one scale."""
    amounts = 0, review.lost, -(review.luck or 0)  # the guesses added by par, skill and luck
    most = max(1, *map(abs, amounts))
    lines = []
    for note, amount in zip(review.notes, amounts, strict=False):
        bar = (
            ("+" if amount > 0 else "-") + "▬" * math.ceil(SCALE * abs(amount) / most)
            if abs(amount) >= 0.005
            else ""
        )
        line = Text.assemble(note, " ", (bar, BAD if amount > 0 else GOOD))
        line.highlight_regex(r"^\w+", "bold")
        lines.append(line)
    return joined(lines)
