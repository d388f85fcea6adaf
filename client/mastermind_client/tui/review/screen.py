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

from ... import coach
from ...tasks import in_thread
from ...text import verdicts, words
from ..widgets import drawing
from ..widgets.changing import Changing
from ..widgets.dialogs import Question
from ..widgets.drawing import BAD, BRIGHT, CITED, FAINT, GOLD, GOOD, WOOD, Block
from ..widgets.layout import beside, joined, paragraphs, width_of
from ..widgets.rows import Rows

NOTES = 32  # with less room beside the board, they go under it
TALLEST_NOTES = 19
AROUND_ROWS = 12  # lines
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

    def __init__(
        self,
        played: Played,
        *,
        about: str = "",
        second_try: bool = False,
        figures: bool = False,
        again: str | None = None,
    ) -> None:
        """`again` goes straight to a second try: at the row of that number, or else the costliest."""
        super().__init__()
        self._game = played
        self._about = about
        self._second_try = second_try
        self._rules = played.rules
        self._rows = played.rows
        self._review: results.Review | None = None
        self._instead = "Thinking..." if played.rows else "No guess was made, so there is nothing to review."
        self._step = 0
        self._figures = figures
        self._again = again
        self._offering = False  # a second try, before anything is told of that row
        # Kept, since a screen that is closed as it opens is drawn with only some of them mounted.
        self._lesson = Container(id="lesson")
        self._played = Rows(id="played")
        self._board = Changing(id="rows")
        self._note = Changing(id="note")
        self._summary = Changing(id="summary")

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
            self._review = await in_thread(lambda: coach.reviewed(self._rules, self._rows, self._game.game))
            self._step = self._first_row(self._review) - 1
            is_new = not (self._second_try or self._figures)
            self._offering = is_new and self.check_action("try_again", ())
        except MastermindError as error:
            self._instead = words.sentence(str(error))
        self._draw()
        if self._again is not None and self.check_action("try_again", ()):
            self.action_try_again()

    def _first_row(self, review: results.Review) -> int:
        last = len(self._rows)
        if self._second_try:
            return last
        asked_for = [number for number in range(1, last + 1) if str(number) == self._again]
        return asked_for[0] if asked_for else review.worst or last

    def on_resize(self) -> None:
        self._draw()

    def on_click(self, event: events.Click) -> None:
        self.action_step(event.style.meta.get("row", self._step) - self._step)

    def action_step(self, by: int) -> None:
        # The first step after an offer stays on its row, and tells why.
        stays = self._offering and abs(by) == 1
        self._step = max(0, min(len(self._rows) - 1, self._step + (0 if stays else by)))
        self._offering = False
        self._draw()

    def action_figures(self) -> None:
        self._figures = not self._figures
        self._offering = False
        self._draw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "try_again":
            return bool(self._review and self._game.secret and self._review.rows[self._step].verdict in POOR)
        return action != "figures" or (self._review is not None and not self._second_try)

    def action_try_again(self) -> None:
        rules = self._rules
        earlier = self._rows[: self._step]
        secret = self._game.secret or ""
        if self._review and self._review.rows[self._step].before == 1:
            from ...session.puzzle import SecondTry
            from ..puzzle.screen import PuzzleScreen

            self.app.push_screen(PuzzleScreen(SecondTry(rules, earlier)))
            return

        def judge(code: str | None) -> None:
            if code:
                tried = Played(rules, [*earlier, Row(code, *count_pairs(secret, code))], secret)
                self.app.push_screen(Review(tried, about="Your second try", second_try=True))

        above = _board(rules, earlier, review=None, step=-1, pitch=1, bar=0)[1:] if earlier else []
        question = paragraphs(joined(above), f"What else could guess {self._step + 1} be?")
        self.app.push_screen(Question(question, partial(parse_code, rules=rules)), judge)

    def action_page(self, pages: int) -> None:
        for notes in self.query("#notes"):
            notes.scroll_relative(y=pages * notes.size.height, animate=False)

    def _pitch(self, roomy: bool) -> int:
        """Returns the lines that each row takes: three for large pegs, two to space small ones, or one."""
        lines_for_each = (self.size.height - AROUND_ROWS) // max(1, len(self._rows))
        if lines_for_each >= 3 and roomy and self._rules.pegs <= 5:
            return 3
        return 2 if lines_for_each >= 2 else 1

    def _draw(self) -> None:
        review = self._review
        roomy = self.size.width >= 120
        pitch = self._pitch(roomy)
        rows = self._rows[: self._step + 1] if self._offering else self._rows
        told = None if self._offering else review
        board = _board(self._rules, rows, told, self._step, pitch, bar=16 if roomy else 8)
        self.set_class(width_of(board) + 5 + NOTES > self.size.width, "-narrow")
        self.set_class(roomy and self.size.height >= 30, "-roomy")
        self._lesson.styles.max_height = (
            None if self.has_class("-narrow") else max(len(board) + 3, TALLEST_NOTES)
        )
        self._played.display = bool(self._rows)
        self._played.styles.width = width_of(board) + 4
        self._played.follow(Region(0, 1 + pitch * self._step, 1, pitch))
        self._board.update(joined(board))
        if told:
            self._note.update(_note(self._game, told, self._step, self._figures))
        else:
            self._note.update(_offer(self._step + 1) if self._offering else Text(self._instead))
        self._summary.display = review is not None and not self._second_try
        if review:
            self._summary.update(_summary(review) if self._figures else Text(review.headline or "", "bold"))
        self.refresh_bindings()


def _board(
    rules: Rules, rows: Sequence[Row], review: results.Review | None, step: int, pitch: int, bar: int
) -> Block:
    """Draws the rows, each with a bar as long as the information still missing."""
    digits = len(f"{rules.size:,}")
    large = pitch == 3
    scale = drawing.LARGE if large else drawing.SMALL

    def left(count: int | None) -> Text:
        if count is None:
            return Text(" " * (digits + 1 + bar))
        filled = "▬" * math.ceil(bar * math.log(max(1, count), rules.size))
        return Text.assemble((f"{count:>{digits},} ", BRIGHT), (filled.ljust(bar), GOLD))

    lines: Block = []
    for index, row in enumerate(rows):
        cited = review is not None and index + 1 in review.rows[step].cites
        sign, paint = ("»", CITED) if cited else (" ", "")
        if index == step:
            sign = "▶"
            paint = WOOD
        after = Text.assemble(
            drawing.marks(row.marks, rules), " ", left(review.rows[index].after if review else None)
        )
        label = Text(f"{sign}{index + 1:2}", "bold" if paint else FAINT)
        code = drawing.code_block(row.code, rules, large)
        block = beside(drawing.label(label, scale), code, drawing.label(after, scale), gap=scale.gap)
        for line in block:
            line.stylize_before(Style(bgcolor=paint or None, meta={"row": index}))
        lines += [Text(), *block] if pitch == 2 else block
    start = Text.assemble(("codes left ", FAINT), left(rules.size))
    return [Text.assemble(" " * (width_of(lines) - start.cell_len), start), *lines]


def _offer(number: int) -> Text:
    question = Text(f"Can you find a better guess {number}?", f"bold {GOLD}")
    return paragraphs(question, "Press t to try, or Space to be told why.")


def _note(played: Played, review: results.Review, step: int, figures: bool) -> Text:
    row = review.rows[step]
    rules = played.rules
    said = verdicts.verdict(row, step + 1, played.hints).capitalize()
    colour = {"weak": GOLD, "mistake": BAD}.get(row.verdict, GOOD)
    verdict = Text(said if row.verdict in POOR else f"✓ {said}", f"bold {colour}")
    if row.better:
        code = drawing.pegs(row.better, rules, gap=1 if rules.pegs < 6 else 0)
        cost = f"It cost {verdicts.cost(row)} guesses on average." if figures else ""
        better = Text.assemble((f"{verdicts.better(row).capitalize()} ", FAINT), code)
        verdict = paragraphs(verdict, cost, better, between="\n")
    head = Text.assemble(
        (f"Row {step + 1}", "bold"), (f"  {plural(row.before, 'code')} → {row.after:,}", FAINT)
    )
    notes = [drawing.reason(note, rules) for note in row.notes]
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
