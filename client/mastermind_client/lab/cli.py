"""mastermind-lab."""

import argparse
import json
from collections.abc import Callable

from mastermind_shared import BadCode, Rules, mark, parse_code
from mastermind_shared.codes import read_any_pegs
from mastermind_shared.command import Parser, run
from mastermind_shared.errors import UsageError
from mastermind_shared.rows import parse_row
from mastermind_shared.rules import RuleChoices
from mastermind_solver import STRATEGIES

from ..flags import add_rule_flags, rule_choices
from ..text.pegs import plain_marks

EXAMPLES = {
    "mark": ['mark "r y g b" "r b c y"', "mark 1121 1241 --format json"],
    "check": ["check -- python my_marker.py", "check --format counts -- ./marker"],
    "solve": ["solve --strategy knuth", "solve --secret 3632", "solve --rules super"],
    "hint": ["hint", "hint 1123=1,0 1445=0,2", "hint --rules kata rryg=0,1"],
    "assist": ["assist --rules board"],
}


def _examples(lines: list[str]) -> str:
    return "examples:\n" + "".join(f"  mastermind-lab {line}\n" for line in lines)


def _parser() -> Parser:
    firsts = _examples([lines[0] for lines in EXAMPLES.values()])
    parser = Parser("mastermind-lab", "Marks, solves and checks Mastermind. It needs no server.", firsts)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, action: Callable[[argparse.Namespace], int | None], about: str) -> Parser:
        child = commands.add_parser(name, help=about, description=about, epilog=_examples(EXAMPLES[name]))
        child.set_defaults(action=action)
        return child

    marker = command("mark", _mark, "mark one guess")
    marker.add_argument("secret", metavar="SECRET")
    marker.add_argument("guess", metavar="GUESS")
    marker.add_argument(
        "--format", choices=["dots", "kata", "json"], help="default: dots for digits, or kata"
    )

    checker = command("check", _check, "test a marker that reads 'SECRET GUESS' lines and answers each")
    checker.add_argument("--format", choices=["dots", "kata", "counts"], default="kata", help="default: kata")
    checker.add_argument(
        "--timeout", type=float, default=10, metavar="SECONDS", help="silence that is a hang"
    )
    checker.add_argument("command", nargs=argparse.REMAINDER, metavar="-- COMMAND...")

    solver = command("solve", _solve, "play a strategy against every secret, or against one")
    solver.add_argument("--strategy", choices=STRATEGIES, default="best", help="default: best")
    solver.add_argument("--secret", metavar="CODE", help="show each step for this secret")

    hinter = command("hint", _hint, "the best next guess")
    hinter.add_argument("rows", nargs="*", metavar="GUESS=EXACT,MISPLACED")

    for child in solver, hinter:
        child.add_argument("--json", action="store_true", help="print one JSON object")
    for child in solver, hinter, command("assist", _assist, "help with a game on a real board"):
        add_rule_flags(child)
    return parser


def _rules(given: argparse.Namespace) -> Rules:
    return (rule_choices(given) or RuleChoices()).resolve()


def _mark(given: argparse.Namespace) -> None:
    secret, guess = read_any_pegs(given.secret, given.guess)
    if not secret or not guess:
        raise BadCode("nothing typed; give a secret and a guess, such as 1121 1241")
    marks = mark(secret, guess)
    style = given.format or ("dots" if "".join(secret + guess).isdigit() else "kata")
    print(json.dumps(marks._asdict()) if style == "json" else plain_marks(marks, kata=style == "kata"))


def _check(given: argparse.Namespace) -> int:
    from .check import check

    command = given.command[given.command[:1] == ["--"] :]
    if not command:
        raise UsageError("name the program to test, as in: mastermind-lab check -- python my_marker.py")
    if not 0 < given.timeout <= 3600:
        raise UsageError("--timeout is more than 0 seconds, and at most 3600")
    agreed, report = check(command, given.format, given.timeout)
    print(report)
    return 0 if agreed else 1


def _solve(given: argparse.Namespace) -> None:
    from .solve import show_all, show_one

    rules = _rules(given)
    if given.secret is None:
        show_all(given.strategy, rules, given.json)
    else:
        show_one(given.strategy, rules, parse_code(given.secret, rules), given.json)


def _hint(given: argparse.Namespace) -> None:
    from mastermind_solver.advice import hint

    rules = _rules(given)
    advice = hint(rules, [parse_row(text, rules) for text in given.rows])
    print(
        json.dumps({key: getattr(advice, key) for key in ("code", "remaining", "proven")})
        if given.json
        else advice
    )


def _assist(given: argparse.Namespace) -> None:
    from .assist import assist

    assist(_rules(given))


def main() -> int:
    def command() -> int:
        given = _parser().parse_args()
        return given.action(given) or 0

    return run("mastermind-lab", command, needs_output=True)
