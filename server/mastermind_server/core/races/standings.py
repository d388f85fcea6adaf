"""What an entrant may see of a race. While a round runs, that is marks and never codes."""

from collections.abc import Iterable, Iterator
from typing import cast

from msgspec import Raw
from msgspec.structs import replace

from mastermind_shared.protocol import EntrantStatus, Line, RaceState, State
from mastermind_shared.wire import encode

from ...model.match import PERSON
from .. import views
from ..table import Table
from .live_race import LiveRace
from .roster import Member

LINES_FOR_A_PLAYER = 10
LINES_FOR_A_SCREEN = 100  # and for the host


def race_states(live: LiveRace, listeners: Iterable[Member | None], now: float) -> Iterator[RaceState]:
    """One for each listener; None is someone outside the race. Shared standings are encoded once."""
    race, roster, host = live.race, live.roster, live.host
    ended = race.round and not race.running
    common = RaceState(
        race=race.race_id,
        room=race.room or None,
        rules=race.rules,
        rounds=race.rounds,
        clock=race.clock,
        seconds_left=views.seconds_left(live.clock_due, now),
        phase=race.phase,
        round=race.round,
        host=host.entrant.name if host else None,
        hosting=False,
        players=roster.players,
        finished=roster.finished,
        standings=(),
        secret=race.secret if ended else None,
        salt=race.salt if ended else None,
    )
    encoded: dict[int, tuple[Line, ...]] = {}
    for member in listeners:
        hosting = member is not None and host is not None and member.key == host.key
        wide = hosting or (member and not member.entrant.playing)
        count = LINES_FOR_A_SCREEN if wide else LINES_FOR_A_PLAYER
        if count not in encoded:
            lines = [_line(live, leader) for leader in roster.leaders(count)]
            encoded[count] = cast(tuple[Line, ...], Raw(encode(lines)))
        own = _line(live, member) if member and member.entrant.ranked else None
        yield replace(common, hosting=hosting, standings=encoded[count], you=own)


def game_state(live: LiveRace, member: Member, now: float, kind: type[State] = State) -> State:
    assert member.heat
    table = Table(0, member.heat, clock_due=live.clock_due).with_player(PERSON, member.peer)
    return replace(views.state(table, "breaker", now, kind), race=member.heat.race_id)


def _line(live: LiveRace, member: Member) -> Line:
    entrant, heat = member.entrant, member.heat
    rows = heat.game.rows if heat else ()
    return Line(
        entrant=entrant.entrant_id,
        name=entrant.name,
        place=live.roster.place(member),
        points=entrant.points,
        seconds=entrant.millis / 1000,
        connected=member.peer is not None,
        status=_status(member),
        marks=tuple([(row.exact, row.misplaced) for row in rows]),
        took=heat.millis / 1000 if heat and heat.millis else None,
        codes=tuple(row.code for row in rows) if live.race.phase in ("between", "over") else None,
    )


def _status(member: Member) -> EntrantStatus:
    if not member.heat:
        return "waiting" if member.entrant.racing else "out"
    return "guessing" if member.guessing else "broken" if member.heat.race_points else "out"
