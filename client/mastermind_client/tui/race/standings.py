"""Draws a race's entrants as a table or a podium."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.console import JustifyMethod
from rich.table import Table
from rich.text import Text

from mastermind_shared import Marks
from mastermind_shared.protocol import Line, RaceState
from mastermind_shared.text import plural

from ...text import races
from ..widgets import drawing
from ..widgets.drawing import BAD, BRIGHT, FAINT, GOLD, GOOD, Block
from ..widgets.layout import beside, centred, rendered, shortened

MEDALS = GOLD, "#c9ccd1", "#d08b54"
NAME = 13  # cells that a name keeps, before the figures that can be spared


def name(line: Line, race: RaceState, width: int) -> Text:
    """Draws a name. If it is shortened, it keeps the number that tells equal names apart."""
    away = not line.connected and race.phase != "over"
    form, style = ("({})", FAINT) if away else ("{}", BRIGHT)
    if line == race.you:
        form = "▶ {}"
        style = f"bold {GOLD}"
    stem = _without_number(line.name)
    number = line.name.removeprefix(stem)
    room = max(1, width - cell_len(form.format(number)))
    others = (_without_number(each.name) for each in race.standings)
    return Text(form.format(shortened(stem, room, among=others) + number), style)


def _without_number(name: str) -> str:
    return re.sub(r" \d{1,4}$", "", name)


def _progress(line: Line, race: RaceState) -> Text:
    """Draws the guesses so far, and the latest marks or how it ended."""
    if line.status == "broken":
        return Text(f"{line.guesses:2} ✓", f"bold {GOOD}")
    if line.status == "out":
        return Text(f"{line.guesses:2} ✕", BAD)
    latest = drawing.marks(Marks(*line.marks[-1]) if line.marks else Marks(0, 0), race.rules, gap=0)
    if line.guesses > len(line.marks):
        latest = drawing.withheld_marks(race.rules, gap=0)
    return Text.assemble((f"{line.guesses or '':2} ", FAINT), latest)


def narrowest(race: RaceState) -> int:
    return 13 + race.rules.pegs if race.phase == "racing" else 22 + races.decimals(race)


class Figures(NamedTuple):
    """Holds one column of the standings."""

    heading: str
    cells: list[Text]
    least_width: int = 0
    justify: JustifyMethod = "right"

    @property
    def width(self) -> int:
        return max(self.least_width, len(self.heading), *(cell.cell_len for cell in self.cells))


def table(lines: Sequence[Line], race: RaceState, width: int) -> Block:
    """Draws a heading, and a line for each. With less room it leaves out figures, to keep the names."""
    for before, after in _layouts(lines, race):
        room = width - sum(column.width + 1 for column in before + after)
        if room >= NAME:
            break
    room = max(1, room)
    names = Figures("", [name(line, race, room) for line in lines], least_width=room, justify="left")
    columns = [*before, names, *after]
    grid = Table.grid(padding=(0, 1))
    for column in columns:
        grid.add_column(width=column.width, justify=column.justify, no_wrap=True)
    grid.add_row(*(Text(column.heading, FAINT) for column in columns))
    for cells in zip(*(column.cells for column in columns), strict=True):
        grid.add_row(*cells)
    return rendered(grid, width)


def _layouts(lines: Sequence[Line], race: RaceState) -> list[tuple[list[Figures], list[Figures]]]:
    """Returns the columns before and after the names: all of them, and then those for a narrow table."""
    places = Figures("", [Text(f"{races.place(line) or '·'}", FAINT) for line in lines], least_width=2)
    totals = [Text("" if races.too_late(line, race) else str(line.points), "bold") for line in lines]
    points = Figures("pts", totals)
    if race.phase == "racing":
        cells = [_progress(line, race) for line in lines]
        progress = Figures("guess", cells, least_width=race.rules.pegs + 3, justify="left")
        return [([places], [progress, points]), ([], [progress])]
    digits = races.decimals(race)
    times = Figures("secs", [_time(line, race, digits) for line in lines], least_width=3 + digits)
    earned = Figures(
        "round", [Text(f"+{line.round_points}" if line.round_points else "", GOOD) for line in lines]
    )
    return [([places], [earned, points, times]), ([places], [points, times])]


def _time(line: Line, race: RaceState, digits: int) -> Text:
    if races.too_late(line, race):
        return Text("waits", FAINT)
    return Text(f"{line.seconds:.{digits}f}" if line.points else "", FAINT)


def _face(label: str, width: int, medal: str) -> Text:
    """Draws a step's face in blocks, which need no colour to be seen."""
    face = Text(label.center(width, "█"), medal)
    face.highlight_regex("[^█]+", f"bold {drawing.HOLE} on {medal}")
    return face


def podium(race: RaceState, width: int, tall: bool = False) -> Block:
    """Draws second, first and third, or nothing if nobody scored."""
    step = min(18, (width - 2) // 3)
    digits = races.decimals(race)
    blocks = []
    rise = 2 if tall else 1
    for rank, line in enumerate(races.podium(race)):
        medal = MEDALS[rank]
        faces = [f" {races.ordinal(line.place)} ", *[""] * ((2 - rank) * rise + rise - 1)]
        score = plural(line.points, "point"), f"{line.seconds:.{digits}f} s"
        blocks.append(
            [Text()] * rank * rise
            + centred([name(line, race, step)], step)
            + [Text(figure.center(step), FAINT) for figure in score]
            + [Text("▄" * step, medal)]
            + [_face(face, step, medal) for face in faces]
        )
    return beside(*blocks[1:2], *blocks[:1], *blocks[2:], gap=1)
