"""Draws the other game of a match that is head to head, small, beside the player's own board."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text
from textual.geometry import Size

from mastermind_shared import Marks
from mastermind_shared.protocol import State

from ...game_state import is_running, next_turn
from ...text import tally
from ...text.names import name
from ..widgets import drawing
from ..widgets.drawing import BAD, BRIGHT, FAINT, GOLD, GOOD, WOOD, Block, Scale
from ..widgets.layout import joined

FEWEST_ROWS = 6  # that are drawn, played or not, so that the words below stay put in most games
CLOSE = 10  # codes left, from which the rival is about to break it


class Fit(NamedTuple):
    """Says how much room each part of a row takes."""

    pegs: Scale
    mark_gap: int
    counts: bool
    bar: int


_SPACED, _TIGHT, _TINY = Scale(3, 1, 1, 1), Scale(3, 1, 0, 1), Scale(1, 1, 0, 1)
FITS = [
    Fit(_SPACED, mark_gap=1, counts=True, bar=6),
    Fit(_SPACED, mark_gap=0, counts=True, bar=3),
    Fit(_TIGHT, mark_gap=0, counts=True, bar=0),
    Fit(_TINY, mark_gap=0, counts=True, bar=0),
    Fit(_TINY, mark_gap=0, counts=False, bar=0),
]


def title(twin: State) -> Text:
    """Says whose board it is, and how far they have got."""
    if twin.outcome == "broken":
        how = f"broke it in {len(twin.rows)}", f"bold {GOOD}"
    elif twin.forfeited_by == "setter":
        how = "need not break it", FAINT
    elif twin.outcome:
        how = "did not break it", FAINT
    elif not twin.players.breaker.connected:
        how = "away", BAD
    else:
        how = f"on guess {next_turn(twin)}" if is_running(twin) else "", FAINT
    return Text.assemble((name(twin, "breaker"), f"bold {BRIGHT}"), " " if how[0] else "", how)


def draw(twin: State, codes_left: Sequence[int] | None, room: Size, *, secret_shown: bool) -> Text:
    """Draws the secret, and as many of the latest rows as there is room for."""
    for fit in FITS:
        if _row(twin, 1, codes_left, fit).cell_len <= room.width:
            break
    level = twin.tally.to_draw if twin.tally and is_running(twin) else None
    latest = next_turn(twin) if is_running(twin) else len(twin.rows)
    wanted = latest if twin.phase == "over" else max(FEWEST_ROWS, latest, level or 0)
    height = max(1, room.height - 2)  # under the secret and its rule
    last = min(wanted, twin.rules.turns, max(latest, height))
    rows: Block = [_row(twin, turn, codes_left, fit) for turn in range(1, last + 1)][-height:]
    gap = "\n\n" if 2 * max(len(rows), twin.rules.turns * 2 // 3) <= height else "\n"
    heading = " codes left " if codes_left is not None and fit.counts else ""
    rule = Text.assemble(("─" * (room.width - len(heading) - 1), WOOD), (heading, FAINT), ("─", WOOD))
    return joined([_secret(twin, fit, secret_shown), rule, Text(gap).join(rows)])


def _secret(twin: State, fit: Fit, shown: bool) -> Text:
    rules = twin.rules
    if twin.secret and (shown or twin.phase == "over"):
        code = drawing.code_cells(twin.secret, rules, fit.pegs)[0]
    else:
        cover = drawing.cell("?" if twin.commitment else "", BRIGHT, WOOD, fit.pegs)[0]
        code = Text(" " * fit.pegs.gap).join([cover] * rules.pegs)
    return Text.assemble("   ", code, (" your secret" if twin.role == "setter" else " secret", FAINT))


def _digits(twin: State) -> int:
    return len(f"{twin.rules.size:,}")


def _row(twin: State, turn: int, codes_left: Sequence[int] | None, fit: Fit) -> Text:
    rules = twin.rules
    is_next = turn == next_turn(twin) and is_running(twin)
    if turn <= len(twin.rows):
        row = twin.rows[turn - 1]
        number = Text(f"{turn:2} ", BRIGHT)
        code = drawing.code_cells(row.code, rules, fit.pegs)[0]
        marks = drawing.marks(row.marks, rules, fit.mark_gap)
    else:
        number = Text(f"{turn:2}▶", f"bold {GOLD}") if is_next else Text(f"{turn:2} ", FAINT)
        code = drawing.empty_row(rules, fit.pegs)
        marks = drawing.marks(Marks(0, 0), rules, fit.mark_gap)
    after = Text.assemble(marks, _count(twin, turn, codes_left, fit))
    return Text.assemble(number, code, " ", drawing.goal(tally.goal_at(twin, turn), in_place_of=after))


def _count(twin: State, turn: int, codes_left: Sequence[int] | None, fit: Fit) -> Text:
    """Draws the codes that still fit, and a bar as long as the information that is still missing."""
    if codes_left is None or not fit.counts:
        return Text()
    width = 1 + _digits(twin) + (fit.bar + 1 if fit.bar else 0)
    if turn > len(codes_left):
        return Text(" " * width)
    count = codes_left[turn - 1]
    bar = "▬" * math.ceil(fit.bar * math.log(max(1, count), twin.rules.size))
    is_close = count <= CLOSE and turn == len(twin.rows) and is_running(twin)
    drawn = Text.assemble(
        (f" {count:>{_digits(twin)},} ", f"bold {BAD}" if is_close else BRIGHT), (bar, GOLD)
    )
    drawn.truncate(width, pad=True)
    return drawn
