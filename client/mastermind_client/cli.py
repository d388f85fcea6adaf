"""Reads the flags of `mastermind-client`, and starts the board or line mode."""

import argparse
import asyncio
import getpass
import os
import sys
from itertools import pairwise

from msgspec.structs import replace

from mastermind_shared.command import Parser, can_print, run
from mastermind_shared.errors import UsageError
from mastermind_shared.rules import span
from mastermind_shared.text import MAX_LABEL, label, printable
from mastermind_solver import LEVELS
from mastermind_solver.puzzles import PUZZLE_LEVELS

from .flags import add_rule_flags
from .plan import Plan
from .planning import game_plan, puzzle_plan, take_invitation
from .session.flow import IfSaved, Launch
from .storage import files, preferences
from .text.invitations import is_private

REMEMBERED = "server", "room", "rules", "games", "clock", "level"

ABOUT = """\
Plays Mastermind in a terminal.

  mastermind-client               the start screen, which leads to everything
  mastermind-client --solo        break the computer's code
  mastermind-client --role both   play a friend, head to head
  mastermind-client --daily       today's code, and the week's table
  mastermind-client --race        race the whole room; --screen shows it
"""
EXAMPLES = """\
more examples:
  mastermind-client --solo --role setter     the computer breaks your code
  mastermind-client --role setter --serve    host for the LAN, and set a code for a friend
  mastermind-client --role breaker --server 192.168.1.20 --room lunch --games 4 --clock 60
  mastermind-client --challenge              set a code that anyone can try, for a week
  mastermind-client --puzzle                 find the one code that fits; it needs no server
  mastermind-client 'LINK'                   follow an invitation, or go on with a private link
  mastermind-client review                   go over your last game
  mastermind-client history                  your past games, with the ids that review takes
  mastermind-client stats                    your record
"""


def _parser() -> Parser:
    parser = Parser("mastermind-client", ABOUT, EXAMPLES)
    parser.usage = "%(prog)s [options] [LINK | review [GAME] | history | stats]"
    add = parser.add_argument
    add(
        "report",
        nargs="?",
        type=str.lower,
        choices=["review", "history", "stats"],
        help="look at finished games instead of playing",
    )
    add("game", nargs="?", metavar="GAME", help="the game to review (default: the last)")
    add(
        "--role",
        type=str.lower,
        choices=["setter", "breaker", "any", "both"],
        help="set the secret, break it, or either; or both at once, head to head",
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
    add("--date", metavar="DATE", help="with --daily: an earlier day, as 2026-12-28 or yesterday")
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
    add("--name", help="who is playing; it is remembered (at first: your user name)")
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


def _with_links_as_servers(words: list[str]) -> list[str]:
    """Lets a link be pasted by itself, or after the flag for what it leads to."""
    return [
        f"--server={word}" if word.startswith(("http://", "https://")) and _takes_no_link(before) else word
        for before, word in pairwise(["", *words])
    ]


def _refuse_a_flag_with_no_dashes(words: list[str]) -> None:
    if words and words[0].lower() in ("solo", "daily", "race", "challenge", "puzzle", "watch", "help"):
        raise UsageError(f"did you mean --{words[0].lower()}? It needs its two dashes")


def _takes_no_link(before: str) -> bool:
    return not before.startswith("-") or before in (
        "--puzzle",
        "--race",
        "--daily",
        "--watch",
        "--plain",
        "--resume",
    )


def _reader(given: argparse.Namespace) -> str | None:
    """Returns whose past games are asked for. A script that names nobody gets everyone's."""
    if name := label(given.name or "", "name"):
        return name
    remembered = preferences.recall() if sys.stdin.isatty() else None
    return remembered.name if remembered else None


def _report(report: str, game: str | None, name: str | None, *, on_the_board: bool) -> None:
    from . import reports

    if report == "review" and on_the_board:
        from .tui.app import run_review

        run_review(reports.game_to_review(game, name))
    elif report == "review":
        reports.show_review(game, name)
    elif game:
        raise UsageError(f"{report} takes no game")
    elif report == "history":
        reports.show_history(name)
    else:
        reports.show_stats(name)


def _if_saved(given: argparse.Namespace) -> IfSaved:
    if given.new:
        return "give up"
    return "resume" if given.resume or sys.stdin.isatty() else "ignore"


def _can_draw_the_board() -> bool:
    at_a_terminal = sys.stdin.isatty() and sys.stdout.isatty()
    return at_a_terminal and os.environ.get("TERM") != "dumb" and can_print("●─")


def _with_remembered(plan: Plan, remembered: Plan) -> Plan:
    """Fills in, from the start screen's last form, whatever no flag has set."""
    unset = [field for field in REMEMBERED if getattr(plan, field) in (None, "")]
    return replace(plan, **{field: getattr(remembered, field) for field in unset})


def _main() -> int:
    _refuse_a_flag_with_no_dashes(sys.argv[1:])
    given = _parser().parse_intermixed_args(_with_links_as_servers(sys.argv[1:]))
    files.shut_others_out()
    on_the_board = _can_draw_the_board() and not given.plain
    if given.report:
        _report(given.report, given.game, _reader(given), on_the_board=on_the_board)
        return 0
    remembered = preferences.recall() if sys.stdin.isatty() else None
    if not (plan := puzzle_plan(given)):
        take_invitation(given)
        plan = game_plan(given, usual_name=remembered.name if remembered else _user_name())
    launch = Launch(plan, _if_saved(given))
    undecided = plan.kind == "duel" and not plan.serve and given.role is None
    if is_private(given.server or ""):
        from .session.private_links import take_up

        launch = asyncio.run(take_up(given.server))
        undecided = False
        if launch.plan.in_challenge and sys.stdin.isatty():  # Otherwise their own try would be hidden.
            preferences.remember_name(launch.plan.name)
    elif plan.name_given and plan.name and sys.stdin.isatty():
        preferences.remember_name(plan.name)
    if on_the_board:
        from .tui.app import run_board

        if undecided and remembered:
            launch = launch._replace(plan=_with_remembered(plan, remembered))
        return run_board(launch, start_screen=undecided)
    if undecided:
        raise UsageError(
            "say how to play: --solo, --role setter, --role breaker, --race, --daily or --puzzle (see --help)"
        )
    from .line.main import run_lines

    return run_lines(launch)


def main() -> int:
    return run("mastermind-client", _main, needs_output=True)
