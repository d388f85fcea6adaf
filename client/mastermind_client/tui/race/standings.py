"""Draws a race's entrants as a table or a podium."""

import re
from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from mastermind_shared import Marks
from mastermind_shared.protocol import Line, RaceState
from mastermind_shared.text import plural

from ...text import races
from ..widgets import drawing
from ..widgets.drawing import BAD, BRIGHT, FAINT, GOLD, GOOD, Block
from ..widgets.layout import beside, centred, fit

MEDALS = GOLD, "#c9ccd1", "#d08b54"
NAME = 13  # cells that a name keeps, before the figures that can be spared


def name(line: Line, race: RaceState, width: int) -> Text:
    """Draws a name. If it is shortened, it keeps the number that tells equal names apart."""
    away = not line.connected and race.phase != "over"
    form, style = (
        ("▶ {}", f"bold {GOLD}") if line == race.you else ("({})", FAINT) if away else ("{}", BRIGHT)
    )
    number = "".join(re.findall(r" \d{1,4}$", line.name))
    stem = Text(line.name.removesuffix(number))
    stem.truncate(max(1, width - cell_len(form.format(number))), overflow="ellipsis")
    return Text(form.format(stem.plain + number), style)


def _progress(line: Line, race: RaceState) -> Text:
    """Draws the guesses so far, and the latest marks or how it ended."""
    if line.status == "broken":
        return Text(f"{len(line.marks):2} ✓", f"bold {GOOD}")
    if line.status == "out":
        return Text(f"{len(line.marks):2} ✕", BAD)
    latest = drawing.marks(Marks(*line.marks[-1]) if line.marks else Marks(0, 0), race.rules, gap=0)
    return Text.assemble((f"{len(line.marks) or '':2} ", FAINT), latest)


def narrowest(race: RaceState) -> int:
    return 13 + race.rules.pegs if race.phase == "racing" else 22 + races.decimals(race)


def table(lines: Sequence[Line], race: RaceState, width: int) -> Block:
    """Draws a heading, and a line for each. With less room it leaves out figures, to keep the names."""
    digits, pegs = races.decimals(race), race.rules.pegs

    def column(heading: str, cells: Sequence[Text], least: int = 0) -> Block:
        cells = [Text(heading, FAINT), *cells]
        wide = max(least, *(cell.cell_len for cell in cells))
        return [Text.assemble(" " * (wide - cell.cell_len), cell) for cell in cells]

    def earned(line: Line) -> Text:
        return Text(f"+{line.round_points}" if line.round_points else "", GOOD)

    def time(line: Line) -> Text:
        seconds = f"{line.seconds:.{digits}f}" if line.points else ""
        return Text("waits" if races.too_late(line, race) else seconds, FAINT)

    places = column("", [Text(f"{races.place(line, race) or '·'}", FAINT) for line in lines], 2)
    totals = [Text("" if races.too_late(line, race) else str(line.points), "bold") for line in lines]
    points = column("pts", totals)
    if race.phase == "racing":
        progress = column("guess".ljust(pegs + 3), [fit(_progress(line, race), pegs + 3) for line in lines])
        choices = [([places], [progress, points]), ([], [progress])]
    else:
        times = column("secs", [*map(time, lines)], 3 + digits)
        choices = [
            ([places], [column("round", [*map(earned, lines)]), points, times]),
            ([places], [points, times]),
        ]
    for before, after in choices:
        room = width - sum(cells[0].cell_len + 1 for cells in before + after)
        if room >= NAME:
            break
    names = [fit(text, room) for text in [Text(), *(name(line, race, room) for line in lines)]]
    return beside(*before, names, *after, gap=1)


def _face(label: str, width: int, medal: str) -> Text:
    """Draws a step's face in blocks, which need no colour to be seen."""
    face = Text(label.center(width, "█"), medal)
    face.highlight_regex("[^█]+", f"bold {drawing.HOLE} on {medal}")
    return face


def podium(race: RaceState, width: int, tall: bool = False) -> Block:
    """Draws second, first and third, or nothing if nobody scored."""
    step, digits = min(18, (width - 2) // 3), races.decimals(race)
    blocks, rise = [], 2 if tall else 1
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
