"""Draws a race on the whole screen: for the projector, and for a player who has no game to look at."""

import math
from collections.abc import Sequence

from rich.columns import Columns
from rich.text import Text
from textual.geometry import Size

from mastermind_shared import Marks
from mastermind_shared.protocol import Line, RaceState
from mastermind_shared.qr import qr_lines
from mastermind_shared.text import plural

from ...session.race import Race
from ...text import invitations, races
from ..widgets import drawing
from ..widgets.drawing import BRIGHT, FAINT, GOLD, Block
from ..widgets.layout import beside, centred, fit, joined, paragraphs, rendered, width_of, wrap
from . import panel, standings

BESIDE_QR = 36  # the least that is worth having there
WIDEST = 132
WIDEST_LINE = 38
LONGEST_NAME = 16  # while gathering
FEWEST_ROWS = 4  # of marks, in a tile


def draw(flow: Race, notes: Sequence[Text], room: Size, page: int = 0) -> Text:
    """Draws the race. `page` counts round and round, through standings that do not fit."""
    race = flow.check_entered()
    width = min(room.width - 2, WIDEST)
    foot = [*_foot(flow, race), *notes]
    under = [line for text in foot for part in wrap(text, width) for line in centred([part], width)]
    if race.phase == "gathering":
        body = _gathering(flow, race, Size(width, room.height - len(under)))
    elif race.phase == "racing":
        body = _racing(flow, race, Size(width, room.height - len(under)), page)
    else:
        body = _results(race, Size(width, room.height - len(under)), page)
    body = body[: max(0, room.height - len(under))]
    gap = [Text()] if len(body) + len(under) < room.height else []
    return joined([fit(line, width) for line in [*body, *gap, *under]])


def _foot(flow: Race, race: RaceState) -> list[Text]:
    can_be_joined = race.phase in ("racing", "between") and not race.locked
    said = [
        Text(races.own_place(race) if race.round else "", GOLD),
        Text(flow.debrief.honour(race) if flow.debrief else "", f"bold {drawing.GOOD}"),
        Text.assemble(("Join at ", FAINT), _link(flow)) if can_be_joined else Text(),
        Text(panel.what_next(flow, race), "bold"),
    ]
    return [text for text in said if text]


def _link(flow: Race) -> str:
    return invitations.link(flow.plan, flow.public_url)


def _qr(flow: Race, room: Size) -> Block:
    """Returns the QR code, or nothing unless all of it fits with room beside it."""
    lines = qr_lines(_link(flow))
    fits = len(lines) <= room.height and len(lines[0]) + BESIDE_QR <= room.width
    return [Text(line, "#000000 on #ffffff") for line in lines] if fits else []


def _gathering(flow: Race, race: RaceState, room: Size) -> Block:
    ways = [("Open ", _link(flow)), ("Run  ", invitations.command(flow.plan, flow.public_url))]
    texts = [Text.assemble((how, FAINT), (what, f"bold {BRIGHT}")) for how, what in ways]
    under = [line for text in texts for line in wrap(text, room.width)]
    height = room.height - len(under)
    qr = _qr(flow, Size(room.width, height))
    width = min(room.width - width_of(qr) - 3 if qr else room.width, 64)
    said = [
        Text(races.welcome(race, opened=flow.opened_it, serving=flow.servers.hosting), f"bold {GOLD}"),
        Text(f"Terms: {races.terms(flow.terms)}."),
        Text(races.terms_may_change(race), FAINT),
        Text(invitations.caveat(flow.public_url, hosting=flow.servers.hosting), FAINT),
    ]
    lines = [line for text in said if text for line in wrap(text, width)]
    lines += [Text(), fit(Text(plural(race.players, "player"), "bold"), width)]
    lines += _names(race, width, height - len(lines) - 1)
    top = beside(qr, lines, gap=3)
    gap = [Text()] if len(top) < height else []
    return centred([*top, *gap, *under], room.width)


def _names(race: RaceState, width: int, height: int) -> Block:
    """Lists the names, or the latest to arrive where there is no room for all."""
    shown = races.shown(race)
    while True:
        names = [standings.name(line, race, LONGEST_NAME) for line in shown]
        if race.players > len(shown):
            names.append(Text(f"and {race.players - len(shown):,} more", FAINT))
        lines = _run_together(names, width)
        if len(lines) <= height or not shown:
            return lines
        shown = shown[max(1, len(lines) - height) :]


def _run_together(names: list[Text], width: int) -> Block:
    """Fills each line with whole names. Aligned columns would hold only half as many."""
    lines: Block = []
    for name in names:
        if lines and lines[-1].cell_len + 2 + name.cell_len <= width:
            lines[-1] = Text.assemble(lines[-1], "  ", name)
        else:
            lines.append(name)
    return lines


def _racing(flow: Race, race: RaceState, room: Size, page: int) -> Block:
    facts = (
        Text(f"Round {race.round} of {race.rounds}", f"bold {GOLD}"),
        drawing.clock(flow.game.seconds_left, race.clock),
        panel.finished(race),
    )
    head = [*centred([paragraphs(*facts, between="    ")], room.width), Text()]
    room = Size(room.width, room.height - len(head))
    qr = _qr(flow, room)
    rest = Size(room.width - width_of(qr) - 3, room.height)
    tiles = _tiles(race, rest) if qr else []
    if not tiles and qr and len(race.standings) < (rest.height - 1) * (rest.width // 26):
        tiles = _table(race, rest, page)
    body = beside(tiles, qr, gap=3) if tiles else _tiles(race, room) or _table(race, room, page)
    return head + centred(body, room.width)


def _tiles(race: RaceState, room: Size) -> Block:
    """Draws each player's marks as a small board, or nothing if there is no room for everyone's."""
    width = max(13, 2 * race.rules.pegs + 4)
    across = max(1, (room.width + 2) // (width + 2))
    down = max(1, math.ceil(len(races.shown(race)) / across))
    rows = min(race.rules.turns, (room.height + 1) // down - 3)
    if rows < min(FEWEST_ROWS, race.rules.turns):
        return []
    tiles = [joined(_tile(line, race, width, rows)) for line in races.shown(race)]
    return rendered(Columns(tiles, padding=(1, 2)), room.width)


def _tile(line: Line, race: RaceState, width: int, rows: int) -> Block:
    ending = {"broken": (f"✓ in {line.guesses}", f"bold {drawing.GOOD}"), "out": ("✕ out", drawing.BAD)}
    lines = [
        standings.name(line, race, width - 1),
        Text(*ending.get(line.status, (plural(line.points, "point"), FAINT))),
    ]
    turns = range(line.guesses)[-rows:]
    for turn in turns:
        if turn < len(line.marks):
            marks = drawing.marks(Marks(*line.marks[turn]), race.rules)
        else:
            marks = drawing.withheld_marks(race.rules)
        lines.append(Text.assemble((f"{turn + 1:2} ", FAINT), marks))
    lines += [Text()] * (rows - len(turns))
    lines = [Text.assemble(" ", fit(text, width - 1)) for text in lines]
    for text in lines:
        text.stylize_before(f"on {drawing.SURFACE}")
    return lines


def _table(race: RaceState, room: Size, page: int) -> Block:
    """Draws a line for each player, in as few columns as will hold them, and else a page of them."""
    lines = races.shown(race)
    height = max(1, room.height - 1)  # under the heading
    some_are_unlisted = races.left_out(race, lines) > 0
    lines_wanted = len(lines) + 1 if some_are_unlisted else len(lines)
    most_columns = max(1, (room.width + 2) // (standings.narrowest(race) + 2))
    columns = min(most_columns, max(1, math.ceil(lines_wanted / height)))
    gap = 4 if room.width >= 30 * columns else 2
    width = min(WIDEST_LINE, (room.width + gap) // columns - gap)

    page_size = columns * height
    if some_are_unlisted or len(lines) > page_size:
        page_size = max(1, page_size - 1)  # The last line says that there are more.
    pages = max(1, math.ceil(len(lines) / page_size))
    start = page % pages * page_size
    heading, *rows = standings.table(lines, race, width)
    rows = rows[start : start + page_size]
    if more := _more(race, lines, start, end=start + page_size):
        rows.append(fit(more, width))
    tall = max(1, math.ceil(len(rows) / columns))
    return beside(*([heading, *rows[top : top + tall]] for top in range(0, len(rows), tall)), gap=gap)


def _more(race: RaceState, lines: list[Line], start: int, end: int) -> Text:
    """Says how many follow this page of the lines, with the arrow that turns it."""
    more = races.left_out(race, lines[:end])
    if end < len(lines):
        return Text.assemble((f" and {more:,} more " if more else " ", FAINT), ("↓", GOLD))
    if start:  # No page holds those that the server has not listed.
        return Text.assemble((f" {more:,} unlisted " if more else " ", FAINT), ("↑", GOLD))
    return Text(f" and {more:,} more" if more else "", FAINT)


def _results(race: RaceState, room: Size, page: int) -> Block:
    over = race.phase == "over"
    tall = room.height >= 28
    headline = races.verdict(race) if over else f"Round {race.round} of {race.rounds} is over."
    secret = drawing.code_block(race.secret or "", race.rules, large=tall)
    head = centred([Text(headline, f"bold {GOLD}")], room.width)
    label = drawing.label(Text("The secret was", FAINT), drawing.LARGE if tall else drawing.SMALL)
    head += [*centred(beside(label, secret), room.width), Text()]
    height = room.height - len(head)
    best = _best_rows(race, height)
    if room.width - width_of(best) < BESIDE_QR:
        best = []
    width = room.width - width_of(best) - 4 if best else room.width
    steps = standings.podium(race, min(width, 56), tall) if over else []
    steps = [*steps, Text()] if steps else []
    table = _table(race, Size(width, height - len(steps)), page)
    width = max(width_of(steps), width_of(table))
    return head + centred(beside(best, centred(steps, width) + centred(table, width), gap=4), room.width)


def _best_rows(race: RaceState, height: int) -> Block:
    if not (winner := race.round_winner):
        return []
    rows = [
        Text.assemble(
            (f"{turn:2} ", FAINT),
            drawing.pegs(code, race.rules),
            "  ",
            drawing.marks(Marks(*marks), race.rules),
        )
        for turn, (code, marks) in enumerate(zip(winner.codes or (), winner.marks, strict=False), 1)
    ]
    did = " won the round"
    title = Text.assemble(standings.name(winner, race, max(26, width_of(rows)) - len(did)), (did, FAINT))
    if 2 * len(rows) < height:
        return [title, *(line for row in rows for line in (Text(), row))]
    return [title, *rows[-max(1, height - 1) :]]
