"""Builds what an entrant may see of a race.

While a round runs, that is marks and never codes. A program's marks are withheld too, since anyone could
replay its guesses against them and so find the secret.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import cast

from msgspec import Raw
from msgspec.structs import replace

from mastermind_shared.protocol import EntrantStatus, Line, RaceState
from mastermind_shared.wire import encode

from ....model.race import Entrant, Race
from ...tables.views import seconds_left
from .live_race import LiveRace
from .roster import BuiltLine, Member

LINES_FOR_A_PLAYER = 10
LINES_FOR_A_SCREEN = 100  # and for the host


def race_states(live: LiveRace, listeners: Iterable[Member | None], now: float) -> Iterator[RaceState]:
    """Yields one for each listener; None is someone outside the race. Shared lines are encoded once."""
    roster = live.roster
    host = live.host
    anyone_scored = any(leader.entrant.points for leader in roster.leaders(1))
    common = _common(live, now)

    @cache
    def public_lines(count: int) -> dict[int, Raw]:
        lines = {}
        for leader in roster.leaders(count):
            line = _line(live, leader, anyone_scored)
            if _marks_are_withheld(live.race, leader):
                line = replace(line, marks=())
            lines[leader.key] = Raw(encode(line))
        return lines

    for member in listeners:
        hosting = member is not None and host is not None and member.key == host.key
        is_screen = member is not None and not member.entrant.playing
        lines = public_lines(LINES_FOR_A_SCREEN if hosting or is_screen else LINES_FOR_A_PLAYER)
        own = None
        if member and member.entrant.in_standings:
            own = _line(live, member, anyone_scored)
            if member.key in lines and _marks_are_withheld(live.race, member):
                lines = lines | {member.key: Raw(encode(own))}
        standings = cast(tuple[Line, ...], tuple(lines.values()))
        opener = member is not None and member.entrant.entrant_id == live.race.opener
        yield replace(common, hosting=hosting, opener=opener, standings=standings, you=own)


def _marks_are_withheld(race: Race, member: Member) -> bool:
    return race.running and not member.entrant.can_host


def _common(live: LiveRace, now: float) -> RaceState:
    race = live.race
    roster = live.roster
    host = live.host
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
    winner = _round_winner(everyone)
    return replace(
        state,
        secret=race.secret,
        salt=race.salt,
        finished=roster.finished + sum(1 for _ in live.unfinished()),
        ranked=roster.ranked - sum(each.entrant.too_late for each in everyone),
        round_winner=_line(live, winner, anyone_scored=True) if winner else None,
    )


def _round_winner(members: list[Member]) -> Member | None:
    """Returns whoever earned most in the latest round and, of those, finished first."""
    by_result = {
        (-each.heat.points, each.heat.millis): each for each in members if each.heat and each.heat.millis
    }
    return by_result[min(by_result)] if by_result else None


def _line(live: LiveRace, member: Member, anyone_scored: bool) -> Line:
    """Returns a member's line. Everyone is told often, and usually only their place can have changed."""
    built = live.roster.built_lines.get(member.key)
    place = live.roster.place(member)
    if built and built.member is member and built.race is live.race and built.anyone_scored == anyone_scored:
        return built.line if built.line.place == place else replace(built.line, place=place)
    line = _new_line(live.race, member, place, anyone_scored)
    live.roster.built_lines[member.key] = BuiltLine(line, member, live.race, anyone_scored)
    return line


def _new_line(race: Race, member: Member, place: int, anyone_scored: bool) -> Line:
    entrant = member.entrant
    heat = member.heat
    round_has_ended = race.round > 0 and not race.running
    line = Line(
        entrant=entrant.entrant_id,
        name=entrant.name,
        place=place,
        points=entrant.points,
        seconds=entrant.millis / 1000,
        connected=member.peer is not None,
        status=heat.status if heat and not entrant.too_late else _status_with_no_game(race, entrant),
        guesses=len(heat.game.rows) if heat else 0,
        marks=heat.marks if heat else (),
        took=heat.millis / 1000 if heat and heat.millis else None,
        round_points=heat.points if heat and heat.broken else None,
        unplaced=not anyone_scored or entrant.too_late,
    )
    return replace(line, codes=heat.codes if heat else ()) if round_has_ended else line


def _status_with_no_game(race: Race, entrant: Entrant) -> EntrantStatus:
    if entrant.is_owed(race.round):
        return "guessing" if race.running else "out"
    plays_on = entrant.racing and (race.phase != "over" or entrant.too_late)
    return "waiting" if plays_on else "out"
