"""Builds what an entrant may see of a race. While a round runs, that is marks and never codes."""

from collections.abc import Iterable, Iterator
from typing import cast

from msgspec import Raw
from msgspec.structs import replace

from mastermind_shared.protocol import EntrantStatus, Line, RaceState
from mastermind_shared.wire import encode

from ....model.race import Entrant, Race
from ...tables.views import seconds_left
from .live_race import LiveRace
from .roster import Member

LINES_FOR_A_PLAYER = 10
LINES_FOR_A_SCREEN = 100  # and for the host
_NO_LINE = None, None, False, None


def race_states(live: LiveRace, listeners: Iterable[Member | None], now: float) -> Iterator[RaceState]:
    """Yields one for each listener; None is someone outside the race. Shared lines are encoded once."""
    roster, host = live.roster, live.host
    scored = any(leader.entrant.points for leader in roster.leaders(1))
    common = _common(live, now)
    encoded: dict[int, tuple[Line, ...]] = {}
    for member in listeners:
        hosting = member is not None and host is not None and member.key == host.key
        wide = hosting or (member and not member.entrant.playing)
        count = LINES_FOR_A_SCREEN if wide else LINES_FOR_A_PLAYER
        if count not in encoded:
            lines = [_line(live, leader, scored) for leader in roster.leaders(count)]
            encoded[count] = cast(tuple[Line, ...], Raw(encode(lines)))
        own = _line(live, member, scored) if member and member.entrant.in_standings else None
        yield replace(common, hosting=hosting, standings=encoded[count], you=own)


def _common(live: LiveRace, now: float) -> RaceState:
    race, roster, host = live.race, live.roster, live.host
    state = RaceState(
        race=race.race_id,
        room=race.room or None,
        rules=race.rules,
        rounds=race.rounds,
        clock=race.clock,
        seconds_left=seconds_left(live.clock_due, now),
        phase=race.phase,
        round=race.round,
        host=host.entrant.name if host else None,
        hosting=False,
        players=roster.players,
        finished=roster.finished,
        standings=(),
        ranked=roster.ranked,
        host_anonymous=host is not None and host.entrant.anonymous,
        locked=race.locked,
        planned_rounds=race.planned_rounds,
    )
    if race.running or not race.round:
        return state
    everyone = roster.leaders(roster.ranked)
    broke = [(-heat.points, heat.millis, each) for each in everyone if (heat := each.heat) and heat.millis]
    return replace(
        state,
        secret=race.secret,
        salt=race.salt,
        finished=roster.finished + sum(1 for _ in live.unfinished()),
        ranked=roster.ranked - sum(_too_late(race, each.entrant) for each in everyone),
        round_winner=_line(live, min(broke)[2], scored=True) if broke else None,
    )


def _too_late(race: Race, entrant: Entrant) -> bool:
    """Says whether they came after the last round, and so wait for the next race."""
    return entrant.first_round > race.rounds and not entrant.played


def _line(live: LiveRace, member: Member, scored: bool) -> Line:
    """Returns a member's line. Everyone is told often, and usually only their place can have changed."""
    roster = live.roster
    was, race, had_scored, line = roster.lines.get(member.key, _NO_LINE)
    if not (line and was is member and race is live.race and had_scored == scored):
        line = _new_line(live.race, member, scored)
    elif line.place == roster.place(member):
        return line
    line = replace(line, place=roster.place(member))
    roster.lines[member.key] = member, live.race, scored, line
    return line


def _new_line(race: Race, member: Member, scored: bool) -> Line:
    entrant, heat = member.entrant, member.heat
    status = heat.status if heat else _status_with_no_game(race, entrant)
    return Line(
        entrant=entrant.entrant_id,
        name=entrant.name,
        place=0,
        points=entrant.points,
        seconds=entrant.millis / 1000,
        connected=member.peer is not None,
        status=status,
        marks=heat.marks if heat else (),
        took=heat.millis / 1000 if heat and heat.millis else None,
        codes=None if race.running or not race.round else heat.codes if heat else (),
        round_points=heat.points if heat and status == "broken" else None,
        unplaced=not scored or (not heat and _too_late(race, entrant)),
    )


def _status_with_no_game(race: Race, entrant: Entrant) -> EntrantStatus:
    if entrant.is_owed(race.round):
        return "guessing" if race.running else "out"
    plays_on = entrant.racing and (race.phase != "over" or _too_late(race, entrant))
    return "waiting" if plays_on else "out"
