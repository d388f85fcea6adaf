"""mastermind-client."""

import argparse
import getpass
import os
import sys

from mastermind_shared.address import server_url
from mastermind_shared.command import Parser, can_print, run
from mastermind_shared.errors import UsageError
from mastermind_shared.rules import check_match
from mastermind_shared.text import MAX_LABEL, label, printable, room_key
from mastermind_solver import LEVELS

from .flags import add_rule_flags, rule_choices
from .plan import Plan
from .session.session import IfSaved

EXAMPLES = """\
examples:
  mastermind-client                          the start screen
  mastermind-client --solo                   break the computer's code
  mastermind-client --solo --role setter     the computer breaks yours
  mastermind-client --role setter --serve    host for the LAN, and play
  mastermind-client --role breaker           find a server, and play
  mastermind-client --role breaker --server 192.168.1.20 --room lunch --games 4 --clock 60
  mastermind-client --watch                  follow a live game
  mastermind-client review                   go over your last game
  mastermind-client stats                    your record
"""


def _parser() -> Parser:
    parser = Parser("mastermind-client", "Plays Mastermind in a terminal.", EXAMPLES)
    add = parser.add_argument
    add("report", nargs="?", choices=["review", "stats"], help="look at finished games instead of playing")
    add("game", nargs="?", metavar="GAME", help="the game to review (default: the last)")
    add("--role", type=str.lower, choices=["setter", "breaker"], help="set the secret, or break it")
    add("--solo", action="store_true", help="play the computer")
    add("--level", choices=LEVELS, help="how well the computer breaks (default: fair)")
    add("--watch", nargs="?", const="", metavar="GAME", help="follow a live game")
    where = parser.add_mutually_exclusive_group().add_argument
    where("--server", metavar="ADDRESS", help="host, host:port or a URL; also MASTERMIND_SERVER")
    where("--serve", action="store_true", help="run a server for the LAN while you play")
    add("--room", metavar="WORD", help="a private game, for those who know the word")
    add("--games", type=int, metavar="N", help="a match of 2, 4 ... 20 games, swapping roles")
    add("--clock", type=int, metavar="SECONDS", help="the time for each move: 2 to 3600, or 0 for none")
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
        return "Player"


def _plan(given: argparse.Namespace) -> Plan:
    watching = given.watch is not None
    if watching and (given.solo or given.role or given.serve):
        raise UsageError("--watch only watches; leave out --solo, --role and --serve")
    if given.solo and given.serve:
        raise UsageError("--solo needs no --serve: it brings its own server")
    if given.level and not given.solo:
        raise UsageError("--level is the computer's skill; use it with --solo --role setter")
    check_match(given.games, given.clock)
    address = given.server
    if address is None and not given.serve:
        address = os.environ.get("MASTERMIND_SERVER") or None
    return Plan(
        mode="watch" if watching else "solo" if given.solo else "serve" if given.serve else "join",
        role=given.role or ("breaker" if given.solo else "any"),
        server=None if address is None else server_url(address),
        room=room_key(given.room),
        rules=rule_choices(given),
        games=given.games,
        clock=given.clock,
        name=label(given.name or "", "name") or _user_name(),
        level=given.level,
        game=(given.watch or "").lower() or None,
    )


def _main() -> int:
    given = _parser().parse_intermixed_args()
    if given.report:
        from .text import reports

        if given.report == "review":
            reports.show_review(given.game)
        elif given.game:
            raise UsageError("stats takes no game")
        else:
            reports.show_stats()
        return 0

    plan = _plan(given)
    terminal = sys.stdin is not None and sys.stdin.isatty()
    if_saved: IfSaved = "give up" if given.new else "resume" if given.resume or terminal else "ignore"
    undecided = plan.mode == "join" and plan.role == "any"
    if (
        terminal
        and sys.stdout.isatty()
        and not given.plain
        and os.environ.get("TERM") != "dumb"
        and can_print("●─")
    ):
        from .tui.app import run_board

        return run_board(plan, if_saved, start_screen=undecided)
    if undecided:
        raise UsageError("say how to play: --solo, --role setter, --role breaker or --watch (see --help)")
    from .line.mode import LineMode

    return LineMode(plan, if_saved).run()


def main() -> int:
    return run("mastermind-client", _main, needs_output=True)
