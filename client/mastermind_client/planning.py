"""Turns the flags and links that a player gave into a `Plan`, and refuses those that do not go together."""

import argparse
import datetime
import os
import re
from typing import get_args
from urllib.parse import parse_qsl, urlsplit

from msgspec import ValidationError, convert
from msgspec.structs import replace

from mastermind_shared import Rules
from mastermind_shared.address import invitation_in, server_url
from mastermind_shared.codes import plain
from mastermind_shared.errors import UsageError
from mastermind_shared.protocol import WishedRole
from mastermind_shared.rules import check_days, check_head_to_head, check_match, check_race
from mastermind_shared.text import fold, label
from mastermind_solver import check_size, read_position
from mastermind_solver.results import Level

from .flags import rule_choices
from .plan import Kind, Plan, choices_for
from .text import words


def take_invitation(given: argparse.Namespace) -> None:
    """Sets the flags that a link from the page stands for. A flag that was given wins over the link."""
    if "?" in (given.challenge or ""):  # The whole link was pasted.
        given.server = given.challenge
        given.challenge = ""
    if given.server is None and not given.serve:
        given.server = os.environ.get("MASTERMIND_SERVER") or None
    link = invitation_in(given.server or "")
    if _take_challenge(given, link):
        return
    if _asks_for_a_challenge(given):
        if given.room is None:
            given.room = link.get("room")
        return
    if "race" in link:
        _take_race(given, link)
    if room := link.get("room"):
        if given.room is not None and fold(given.room) != fold(room):
            raise UsageError(f"that link is for room {room!r}, but --room says {given.room!r}; leave one out")
        given.room = room
    if _is_undecided(given):
        role = link.get("role", "").lower()
        given.watch = link.get("watch")
        if given.watch is None and (role or room):
            given.role = role if role in get_args(WishedRole) else "any"


def _asks_for_a_challenge(given: argparse.Namespace) -> bool:
    return given.challenge is not None or given.daily is not None


def _is_undecided(given: argparse.Namespace) -> bool:
    """Says whether no flag has said how to play."""
    places = given.watch, given.race, given.daily, given.challenge
    return not given.role and not given.solo and all(place is None for place in places)


def _take_challenge(given: argparse.Namespace, link: dict[str, str]) -> bool:
    """Returns whether the link's challenge or daily code is taken."""
    for flag in "challenge", "daily":
        is_bare = getattr(given, flag) == ""
        if flag in link and (is_bare or _is_undecided(given)):
            setattr(given, flag, link[flag])
            given.screen |= "screen" in link
            if flag == "daily" and given.date is None:
                given.date = _linked_date(link)
            return True
    return False


def _linked_date(link: dict[str, str]) -> str | None:
    """A typed date may leave out a zero, but in a link that is the sign of a missing digit."""
    date = link.get("date")
    if date and not re.fullmatch(r"\d{4}-\d\d-\d\d", date):
        raise UsageError("that link's date is cut short or changed; it should look like 2026-12-28")
    return date


def _take_race(given: argparse.Namespace, link: dict[str, str]) -> None:
    if given.race and fold(given.race) != fold(link["race"]):
        linked = words.race_name(link["race"])
        raise UsageError(f"that link is for {linked}, but --race says {given.race!r}; leave one out")
    if given.race is not None or _is_undecided(given):
        given.race = link["race"]
        given.screen |= "screen" in link


def _check_race_flags(given: argparse.Namespace) -> None:
    if given.race is None:
        if given.screen or given.rounds is not None:
            raise UsageError(f"{'--screen' if given.screen else '--rounds'} is for a race; add --race")
        return
    if given.solo or given.role or given.watch is not None:
        raise UsageError("in a race everyone breaks the server's code; leave out --solo, --role and --watch")
    if given.games is not None:
        raise UsageError("a race has --rounds, not --games")
    if given.race and given.room and fold(given.race) != fold(given.room):
        raise UsageError(f"--race says {given.race!r}, but the room is {given.room!r}; leave one out")
    check_race(given.rounds, given.clock)


def _refuse(given: argparse.Namespace, unused: list[str], what: str) -> None:
    for name in unused:
        if (value := getattr(given, name)) is not None and value is not False:
            raise UsageError(f"--{name.replace('_', '-')} does not go with {what}; leave it out")


def puzzle_plan(given: argparse.Namespace) -> Plan | None:
    """Returns the plan for the puzzle that a flag or a link asks for, if one does."""
    address = given.server or os.environ.get("MASTERMIND_SERVER")
    if given.puzzle is None and "puzzle" not in invitation_in(given.server or ""):
        return None
    ways_to_play = ["solo", "role", "watch", "race", "daily", "challenge", "screen", "serve"]
    _refuse(given, [*ways_to_play, "level", "days", "date", "room", "games", "rounds", "clock"], "a puzzle")
    plan = Plan(
        "puzzle",
        server=address and server_url(address),
        rules=rule_choices(given),
        puzzle_level=given.puzzle or None,
    )
    check_size(plan.terms.rules)
    fields = [
        field
        for field in parse_qsl(urlsplit(given.server or "").query)
        if field[0] in ("row", *Rules.__struct_fields__)
    ]
    rules, rows = read_position(fields)
    if rows:
        return replace(plan, rules=choices_for(rules), rows=rows)
    if fields and not plan.rules:
        plan = replace(plan, rules=choices_for(rules))
    return _with_linked_puzzle(plan, invitation_in(given.server or ""))


def _with_linked_puzzle(plan: Plan, link: dict[str, str]) -> Plan:
    if "sheet" in link:
        raise UsageError("that link is for a worksheet; open it in a browser, or use mastermind-lab puzzle")
    try:
        level = convert(link.get("level", "").lower() or None, Level | None)
        seed = convert(link.get("seed"), int | None, strict=False)
    except ValidationError:
        raise UsageError(
            "in a puzzle's link, the level is easy, medium or hard, and the seed a whole number"
        ) from None
    return replace(plan, puzzle_level=plan.puzzle_level or level, seed=seed)


def _check_challenge_flags(given: argparse.Namespace) -> None:
    """Refuses the flags that a challenge would otherwise ignore."""
    flag = "--daily" if given.challenge is None else "--challenge"
    opening = given.challenge == ""
    unused = ["solo", "watch", "race", "games", "rounds", "clock", "level", "new"]
    unused += ["screen"] if opening else ["days", "rules", "pegs", "symbols", "turns", "no_repeats"]
    unused += [] if given.challenge is None else ["daily"]
    _refuse(given, unused, f"{flag} ID" if given.challenge else flag)
    if given.role == "both":
        raise UsageError(f"--role both is for a game with one other player, so it does not go with {flag}")
    if given.role == "setter" and not opening:
        raise UsageError("that code is set already; --challenge with no id sets one of your own")
    if given.daily and given.room and fold(given.daily) != fold(given.room):
        raise UsageError(f"--daily says {given.daily!r}, but the room is {given.room!r}; leave one out")
    check_days(given.days)


def _kind(given: argparse.Namespace) -> Kind:
    if given.challenge == "":
        return "opener"
    if _asks_for_a_challenge(given):
        return "wall" if given.screen else "attempt"
    if given.race is not None:
        return "screen" if given.screen else "racer"
    if given.watch is not None:
        return "watch"
    return "solo" if given.solo else "duel"


def _role(given: argparse.Namespace) -> WishedRole:
    role: WishedRole = given.role or "any"
    if role == "any" and given.challenge == "":
        return "setter"
    return "breaker" if role == "any" and given.solo else role


def _date(given: argparse.Namespace) -> datetime.date | None:
    if given.date is None:
        return None
    if given.daily is None:
        raise UsageError("--date is for the daily code; add --daily")
    typed = plain(given.date).strip()
    if typed in ("today", "yesterday"):
        return None if typed == "today" else datetime.date.today() - datetime.timedelta(days=1)
    try:
        return datetime.datetime.strptime(re.sub("[./]", "-", typed), "%Y-%m-%d").date()
    except ValueError:
        raise UsageError(f"{given.date!r} is not a date; write the year first, as in 2026-12-28") from None


def game_plan(given: argparse.Namespace, usual_name: str) -> Plan:
    if _asks_for_a_challenge(given):
        _check_challenge_flags(given)
    elif given.days is not None:
        raise UsageError("--days is for a challenge; add --challenge")
    else:
        _check_race_flags(given)
    watching = given.watch is not None
    if watching and (given.solo or given.role or given.serve):
        raise UsageError("--watch only watches; leave out --solo, --role and --serve")
    if given.solo and given.serve:
        raise UsageError("--solo needs no --serve: it brings its own server")
    if given.level and not given.solo:
        raise UsageError("--level is the computer's skill; use it with --solo --role setter, or --role both")
    if given.role == "both":
        check_head_to_head(given.games)
    check_match(given.games, given.clock)
    return Plan(
        kind=_kind(given),
        serve=given.serve,
        role=_role(given),
        server=None if given.server is None else server_url(given.server),
        room=label(given.race or given.daily or given.room or "", "room"),
        rules=rule_choices(given),
        games=given.games,
        clock=given.clock,
        name=label(given.name or "", "name") or ("" if given.screen else usual_name),
        level=given.level,
        game=(given.watch or "").lower() or None,
        rounds=given.rounds,
        challenge=(given.challenge or "").strip().lower() or None,
        date=_date(given),
        days=given.days,
        name_given=bool(given.name),
    )
