"""Reads the flags of `mastermind-client`, and starts the board or line mode."""

import argparse
import getpass
import os
import sys
from urllib.parse import parse_qsl, urlsplit

from msgspec.structs import replace

from mastermind_shared import Rules
from mastermind_shared.address import invitation_in, server_url
from mastermind_shared.command import Parser, can_print, run
from mastermind_shared.errors import UsageError
from mastermind_shared.protocol import WishedRole
from mastermind_shared.rules import check_days, check_match, check_race, span
from mastermind_shared.text import MAX_LABEL, fold, label, printable
from mastermind_solver import LEVELS, check_size, read_position
from mastermind_solver.puzzles import PUZZLE_LEVELS

from .flags import add_rule_flags, rule_choices
from .plan import Kind, Plan, choices_for
from .session.seating import IfSaved
from .storage import preferences
from .text import words

REMEMBERED = "role", "server", "room", "rules", "games", "clock", "level"

EXAMPLES = """\
examples:
  mastermind-client                          the start screen
  mastermind-client --solo                   break the computer's code
  mastermind-client --solo --role setter     the computer breaks yours
  mastermind-client --role setter --serve    host for the LAN, and play
  mastermind-client --role breaker           find a server, and play
  mastermind-client --role breaker --server 192.168.1.20 --room lunch --games 4 --clock 60
  mastermind-client --race --serve           host a race for the whole room
  mastermind-client --race                   enter it; add --screen for the projector
  mastermind-client --daily                  today's code, and the week's table
  mastermind-client --challenge              set a code that anyone can try, for a week
  mastermind-client --puzzle                 find the one code that fits; it needs no server
  mastermind-client --watch                  follow a live game
  mastermind-client review                   go over your last game
  mastermind-client history                  your past games, with the ids that review takes
  mastermind-client stats                    your record
"""


def _parser() -> Parser:
    parser = Parser("mastermind-client", "Plays Mastermind in a terminal.", EXAMPLES)
    add = parser.add_argument
    add(
        "report",
        nargs="?",
        choices=["review", "history", "stats"],
        help="look at finished games instead of playing",
    )
    add("game", nargs="?", metavar="GAME", help="the game to review (default: the last)")
    add(
        "--role",
        type=str.lower,
        choices=["setter", "breaker", "any"],
        help="set the secret, break it, or either",
    )
    add("--solo", action="store_true", help="play the computer")
    add("--level", choices=LEVELS, help="how well the computer breaks (default: fair)")
    add("--watch", nargs="?", const="", metavar="GAME", help="follow a live game")
    add(
        "--race",
        nargs="?",
        const="",
        metavar="WORD",
        help="enter a race, in which all break one code at once",
    )
    add("--daily", nargs="?", const="", metavar="WORD", help="try today's code, and see the week's table")
    add(
        "--challenge", nargs="?", const="", metavar="ID", help="set a code for others to try, or try that one"
    )
    add(
        "--days", type=int, metavar="N", help=f"how long a new challenge is open: {span('days')} (default: 7)"
    )
    add(
        "--puzzle",
        nargs="?",
        const="",
        type=str.lower,
        choices=["", *PUZZLE_LEVELS],
        metavar="LEVEL",
        help="solve puzzles: easy, medium or hard (default: a ladder)",
    )
    add("--screen", action="store_true", help="show a race or a challenge to the room, without playing")
    where = parser.add_mutually_exclusive_group().add_argument
    where(
        "--server", metavar="ADDRESS", help="host, host:port, a URL or an invitation; also MASTERMIND_SERVER"
    )
    where("--serve", action="store_true", help="run a server for the LAN while you play")
    add("--room", metavar="WORD", help="a private game, for those who know the word")
    add("--games", type=int, metavar="N", help="a match of 2, 4 ... 20 games, swapping roles")
    add("--rounds", type=int, metavar="N", help=f"the rounds of a race: {span('rounds')} (default: 3)")
    add(
        "--clock",
        type=int,
        metavar="SECONDS",
        help="the time for each move, or a race's round: 2 to 3600, or 0 for none",
    )
    add("--name", help="what others see (default: your user name)")
    add("--plain", action="store_true", help="line mode, and not the full-screen board")
    saved = parser.add_mutually_exclusive_group().add_argument
    saved("--new", action="store_true", help="give up a saved game instead of resuming it")
    saved("--resume", action="store_true", help="resume a saved game even when input is piped")
    add_rule_flags(parser)
    return parser


def _user_name() -> str:
    try:
        return printable(getpass.getuser())[:MAX_LABEL]
    except (OSError, KeyError):
        return ""


def _take_invitation(given: argparse.Namespace) -> None:
    """Sets the flags that a link from the page stands for."""
    if "?" in (given.challenge or ""):  # The whole link was pasted.
        given.server, given.challenge = given.challenge, ""
    if given.server is None and not given.serve:
        given.server = os.environ.get("MASTERMIND_SERVER") or None
    link = invitation_in(given.server or "")
    undecided = not (given.role or given.solo) and {
        given.watch,
        given.race,
        given.daily,
        given.challenge,
    } == {None}
    for flag in "challenge", "daily":
        if flag in link and (undecided or getattr(given, flag) == ""):
            setattr(given, flag, link[flag])
            given.screen |= "screen" in link
            return
    if given.challenge is not None or given.daily is not None:
        given.room = link.get("room") if given.room is None else given.room
        return
    if "race" in link:
        if given.race and fold(given.race) != fold(link["race"]):
            linked = words.race_name(link["race"])
            raise UsageError(f"that link is for {linked}, but --race says {given.race!r}; leave one out")
        if given.race is not None or not (given.role or given.solo or given.watch is not None):
            given.race, given.screen = link["race"], given.screen or "screen" in link
    if room := link.get("room"):
        if given.room is not None and fold(given.room) != fold(room):
            raise UsageError(f"that link is for room {room!r}, but --room says {given.room!r}; leave one out")
        given.room = room
    if given.role is None and given.watch is None and given.race is None and not given.solo:
        role = link.get("role", "").lower()
        given.watch = link.get("watch")
        if given.watch is None and (role or room):
            given.role = role if role in ("setter", "breaker") else "any"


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


def _puzzle_plan(given: argparse.Namespace) -> Plan | None:
    """Returns the plan for the puzzle that a flag or a link asks for, if one does."""
    address = given.server or os.environ.get("MASTERMIND_SERVER")
    if given.puzzle is None and "puzzle" not in invitation_in(given.server or ""):
        return None
    unused = [
        "solo",
        "role",
        "level",
        "watch",
        "race",
        "daily",
        "challenge",
        "days",
        "screen",
        "serve",
        "room",
    ]
    _refuse(given, [*unused, "games", "rounds", "clock"], "a puzzle")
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
    return replace(plan, rules=choices_for(rules), rows=rows) if rows else plan


def _check_challenge_flags(given: argparse.Namespace) -> None:
    """Refuses the flags that a challenge would otherwise ignore."""
    flag, opening = "--daily" if given.challenge is None else "--challenge", given.challenge == ""
    unused = ["solo", "watch", "race", "games", "rounds", "clock", "level", "new"]
    unused += ["screen"] if opening else ["days", "rules", "pegs", "symbols", "turns", "no_repeats"]
    unused += [] if given.challenge is None else ["daily"]
    _refuse(given, unused, f"{flag} ID" if given.challenge else flag)
    if given.role == "setter" and not opening:
        raise UsageError("that code is set already; --challenge with no id sets one of your own")
    if given.daily and given.room and fold(given.daily) != fold(given.room):
        raise UsageError(f"--daily says {given.daily!r}, but the room is {given.room!r}; leave one out")
    check_days(given.days)


def _kind(given: argparse.Namespace) -> Kind:
    if given.challenge is not None or given.daily is not None:
        return "opener" if given.challenge == "" else "wall" if given.screen else "attempt"
    if given.race is not None:
        return "screen" if given.screen else "racer"
    return "watch" if given.watch is not None else "solo" if given.solo else "duel"


def _plan(given: argparse.Namespace, usual_name: str) -> Plan:
    if given.challenge is not None or given.daily is not None:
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
        raise UsageError("--level is the computer's skill; use it with --solo --role setter")
    check_match(given.games, given.clock)
    role: WishedRole = given.role or "any"
    if given.challenge == "" and role == "any":
        role = "setter"
    return Plan(
        kind=_kind(given),
        serve=given.serve,
        role="breaker" if given.solo and role == "any" else role,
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
        days=given.days,
        name_given=bool(given.name),
    )


def _main() -> int:
    given = _parser().parse_intermixed_args()
    if given.report:
        from .text import reports

        if given.report == "review":
            reports.show_review(given.game)
        elif given.game:
            raise UsageError(f"{given.report} takes no game")
        elif given.report == "history":
            reports.show_history()
        else:
            reports.show_stats()
        return 0

    if not (puzzle := _puzzle_plan(given)):
        _take_invitation(given)
    terminal = sys.stdin.isatty()
    remembered = preferences.recall() if terminal else None
    plan = puzzle or _plan(given, remembered.name if remembered else _user_name())
    if_saved: IfSaved = "give up" if given.new else "resume" if given.resume or terminal else "ignore"
    undecided = plan.kind == "duel" and not plan.serve and given.role is None
    if (
        terminal
        and sys.stdout.isatty()
        and not given.plain
        and os.environ.get("TERM") != "dumb"
        and can_print("●─")
    ):
        from .tui.app import run_board

        if undecided and remembered:  # whatever no flag has set
            unset = [field for field in REMEMBERED if getattr(plan, field) in (None, "", "any")]
            plan = replace(plan, **{field: getattr(remembered, field) for field in unset})
        return run_board(plan, if_saved, start_screen=undecided)
    if undecided:
        raise UsageError(
            "say how to play: --solo, --role setter, --role breaker, --race, --daily or --puzzle (see --help)"
        )
    from .line.main import run_lines

    return run_lines(plan, if_saved)


def main() -> int:
    return run("mastermind-client", _main, needs_output=True)
