"""Draws a race on the whole screen: for the projector, and for a player who has no game to look at."""

from collections.abc import Sequence

from rich.text import Text
from textual.geometry import Size

from mastermind_shared import Marks
from mastermind_shared.protocol import Line, RaceState
from mastermind_shared.qr import qr_lines
from mastermind_shared.text import plural

from ...session.session import Session
from ...text import races, words
from ..widgets import drawing
from ..widgets.drawing import BRIGHT, FAINT, GOLD, Block
from ..widgets.layout import beside, centred, fit, joined, paragraphs, width_of, wrap
from . import panel, standings

BESIDE_QR = 36  # the least that is worth having there
WIDEST = 132
WIDEST_LINE = 38
LONGEST_NAME = 16  # while gathering
FEWEST_ROWS = 4  # of marks, in a tile


def draw(session: Session, race: RaceState, notes: Sequence[Text], room: Size, page: int = 0) -> Text:
    """Draws the race. `page` counts round and round, through standings that do not fit."""
    width = min(room.width - 2, WIDEST)
    foot = [Text(said, "bold") for said in [panel.what_next(session, race)] if said] + list(notes)
    if race.phase in ("racing", "between") and not race.locked:
        foot.insert(0, Text.assemble(("Join at ", FAINT), _link(session)))
    if session.debrief and (said := session.debrief.honour(race)):
        foot.insert(0, Text(said, f"bold {drawing.GOOD}"))
    if race.round and (said := races.own_place(race)):
        foot.insert(0, Text(said, GOLD))
    under = [line for text in foot for part in wrap(text, width) for line in centred([part], width)]
    if race.phase == "gathering":
        body = _gathering(session, race, Size(width, room.height - len(under)))
    elif race.phase == "racing":
        body = _racing(session, race, Size(width, room.height - len(under)), page)
    else:
        body = _results(race, Size(width, room.height - len(under)), page)
    body = body[: max(0, room.height - len(under))]
    gap = [Text()] if len(body) + len(under) < room.height else []
    return joined([fit(line, width) for line in [*body, *gap, *under]])


def _link(session: Session) -> str:
    return words.invitation_link(session.plan, session.public_url)


def _qr(session: Session, room: Size) -> Block:
    """Returns the QR code, or nothing unless all of it fits with room beside it."""
    lines = qr_lines(_link(session))
    fits = len(lines) <= room.height and len(lines[0]) + BESIDE_QR <= room.width
    return [Text(line, "#000000 on #ffffff") for line in lines] if fits else []


def _gathering(session: Session, race: RaceState, room: Size) -> Block:
    ways = [("Open ", _link(session)), ("Run  ", words.invitation(session.plan, session.public_url))]
    texts = [Text.assemble((how, FAINT), (what, f"bold {BRIGHT}")) for how, what in ways]
    under = [line for text in texts for line in wrap(text, room.width)]
    height = room.height - len(under)
    qr = _qr(session, Size(room.width, height))
    width = min(room.width - width_of(qr) - 3 if qr else room.width, 64)
    said = [
        Text(
            races.welcome(race, session.opened_race, serving=session.own_server is not None), f"bold {GOLD}"
        ),
        Text(f"Terms: {races.terms(session.terms)}."),
        Text(races.terms_may_change(race), FAINT),
        Text(words.invitation_caveat(session.public_url, hosting=session.own_server is not None), FAINT),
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
        lines: Block = []
        for name in names:
            if lines and lines[-1].cell_len + 2 + name.cell_len <= width:
                lines[-1] = Text.assemble(lines[-1], "  ", name)
            else:
                lines.append(name)
        if len(lines) <= height or not shown:
            return lines
        shown = shown[max(1, len(lines) - height) :]


def _racing(session: Session, race: RaceState, room: Size, page: int) -> Block:
    facts = (
        Text(f"Round {race.round} of {race.rounds}", f"bold {GOLD}"),
        drawing.clock(session.game.seconds_left, race.clock),
        panel.finished(race),
    )
    head = [*centred([paragraphs(*facts, between="    ")], room.width), Text()]
    room = Size(room.width, room.height - len(head))
    qr = _qr(session, room)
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
    down = max(1, -(-len(races.shown(race)) // across))
    rows = min(race.rules.turns, (room.height + 1) // down - 3)
    if rows < min(FEWEST_ROWS, race.rules.turns):
        return []
    tiles = [_tile(line, race, width, rows) for line in races.shown(race)]
    bands = [beside(*tiles[start : start + across]) for start in range(0, len(tiles), across)]
    return [line for band in bands for line in [Text(), *band]][1:]


def _tile(line: Line, race: RaceState, width: int, rows: int) -> Block:
    ending = {"broken": (f"✓ in {len(line.marks)}", f"bold {drawing.GOOD}"), "out": ("✕ out", drawing.BAD)}
    lines = [
        standings.name(line, race, width - 1),
        Text(*ending.get(line.status, (plural(line.points, "point"), FAINT))),
    ]
    first = max(0, len(line.marks) - rows)
    for turn in range(first, first + rows):
        played = turn < len(line.marks)
        marks = drawing.marks(Marks(*line.marks[turn]), race.rules) if played else ""
        lines.append(Text.assemble((f"{turn + 1:2} " if played else "", FAINT), marks))
    lines = [Text.assemble(" ", fit(text, width - 1)) for text in lines]
    for text in lines:
        text.stylize_before(f"on {drawing.SURFACE}")
    return lines


def _table(race: RaceState, room: Size, page: int) -> Block:
    """Draws a line for each player, in as few columns as will hold them."""
    lines, height = races.shown(race), max(1, room.height - 1)
    cut = bool(races.left_out(race, lines))
    most = max(1, (room.width + 2) // (standings.narrowest(race) + 2))
    count = min(most, max(1, -(-(len(lines) + cut) // height)))
    gap = 4 if room.width >= 30 * count else 2
    width = min(WIDEST_LINE, (room.width + gap) // count - gap)
    size = max(1, count * height - (cut or len(lines) > count * height))
    start = page % max(1, -(-len(lines) // size)) * size
    heading, *rows = standings.table(lines, race, width)
    rows = rows[start : start + size]
    more = races.left_out(race, lines[: start + size])
    further = start + size < len(lines)
    if more or further or start:
        rest = (
            f" {more:,} unlisted" if start and not further else f" and {more:,} more"
        )  # no page holds those
        key = "↓" if further else "↑" if start else ""
        rows.append(fit(Text.assemble((rest if more else "", FAINT), " ", (key, GOLD)), width))
    tall = max(1, -(-len(rows) // count))
    return beside(*([heading, *rows[top : top + tall]] for top in range(0, len(rows), tall)), gap=gap)


def _results(race: RaceState, room: Size, page: int) -> Block:
    over, tall = race.phase == "over", room.height >= 28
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
