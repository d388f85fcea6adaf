"""Defines the commands and flags of `mastermind-lab`."""

import argparse
import json
from collections.abc import Callable
from pathlib import Path

from msgspec import to_builtins

from mastermind_shared import BadCode, Rules, mark, parse_code
from mastermind_shared.codes import read_any_pegs
from mastermind_shared.command import Parser, run
from mastermind_shared.errors import UsageError
from mastermind_shared.rules import RuleChoices
from mastermind_solver import STRATEGIES
from mastermind_solver.puzzles import MOST_PUZZLES, ON_A_SHEET, PUZZLE_LEVELS, new_seed

from ..flags import add_rule_flags, rule_choices
from ..text.pegs import plain_marks
from .position import read_rows, say_if_none

LANGUAGES = {"python": "py", "javascript": "js"}
EXAMPLES = {
    "mark": ['mark "r y g b" "r b c y"', "mark 1121 1241 --format json"],
    "check": ["check -- python my_marker.py", "check --format counts -- ./marker"],
    "solve": ["solve --strategy knuth", "solve --secret 3632", "solve --rules super"],
    "hint": ["hint", "hint 1123=1,0 1445=0,2", "hint --rules kata rryg=0,1"],
    "review": ["review 1122=1,0 1344=0,1 3526=1,2 3632=4,0", "review --json --rules kata rryg=0,1"],
    "puzzle": ["puzzle --level medium --count 3", "puzzle --sheet --seed 7", "puzzle --json --rules kata"],
    "explain": ["explain --rules bulls --pegs 3 682=1,0 614=0,1 206=0,2 738=0,0 780=0,1"],
    "bench": ["bench -- python bot.py", "bench --rules bulls --json -- node bot.js"],
    "starter": ["starter marker > marker.py", "starter bot --language javascript > bot.js"],
    "assist": ["assist --rules board", 'assist --symbols "red blue green yellow black white"'],
}


def _examples(lines: list[str]) -> str:
    return "examples:\n" + "".join(f"  mastermind-lab {line}\n" for line in lines)


def _language(typed: str) -> str:
    by_suffix = {suffix: name for name, suffix in LANGUAGES.items()}
    return by_suffix.get(typed.lower(), typed.lower())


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
    checker.add_argument("--no-repeats", action="store_true", help="give it only codes with no colour twice")

    bencher = command(
        "bench", _bench, "play your bot, which reads positions and prints guesses, on every secret"
    )
    for child in checker, bencher:
        about = "silence that is a hang (default: 10)"
        child.add_argument("--timeout", type=float, default=10, metavar="SECONDS", help=about)
        child.add_argument("command", nargs=argparse.REMAINDER, metavar="-- COMMAND...")

    starter = command("starter", _starter, "print a marker or a bot with one function left to fill in")
    starter.add_argument("kind", choices=["marker", "bot"])
    about = "or py, js; default: python"
    starter.add_argument("--language", type=_language, choices=list(LANGUAGES), default="python", help=about)

    solver = command("solve", _solve, "play a strategy against every secret, or against one")
    solver.add_argument("--strategy", choices=STRATEGIES, default="best", help="default: best")
    solver.add_argument("--secret", metavar="CODE", help="show each step for this secret")

    hinter = command("hint", _hint, "the best next guess")
    reviewer = command("review", _review, "how good each guess of a game was, and why")
    explainer = command("explain", _explain, "what some rows show about the secret, step by step")
    puzzler = command("puzzle", _puzzle, "make puzzles, each with one answer and the reasons for it")
    puzzler.add_argument("--level", type=str.lower, choices=PUZZLE_LEVELS, help="default: easy")
    puzzler.add_argument("--count", type=int, metavar="N", help=f"1 to {MOST_PUZZLES:,} (default: 1)")
    puzzler.add_argument("--seed", type=int, metavar="N", help="the same number gives the same puzzles")
    puzzler.add_argument(
        "--sheet", action="store_true", help="the page's worksheet: of one --level, or of all"
    )
    for child in hinter, reviewer, explainer:
        child.add_argument(
            "rows", nargs="*", metavar="GUESS=EXACT,MISPLACED", help="or - to read them from a pipe"
        )
    # Rows are a likely slip here, which deserves a better answer than "unrecognized arguments".
    puzzler.add_argument("rows", nargs="*", help=argparse.SUPPRESS)

    assistant = command("assist", _assist, "help with a game on a real board")
    for child in bencher, solver, hinter, reviewer, explainer, puzzler:
        child.add_argument("--json", action="store_true", help="print JSON, one object a line")
    for child in bencher, solver, hinter, reviewer, explainer, puzzler, assistant:
        add_rule_flags(child)
    return parser


def _rules(given: argparse.Namespace) -> Rules:
    return (rule_choices(given) or RuleChoices()).resolve()


def _mark(given: argparse.Namespace) -> None:
    secret, guess = read_any_pegs(given.secret, given.guess)
    if not secret or not guess:
        raise BadCode("nothing typed; give a secret and a guess, such as 1121 1241")
    marks = mark(secret, guess)
    are_digits = "".join(secret + guess).isdigit()
    style = given.format or ("dots" if are_digits else "kata")
    if style == "json":
        print(json.dumps(marks._asdict()))
    else:
        print(plain_marks(marks, kata=style == "kata"))


def _program(given: argparse.Namespace, example: str) -> list[str]:
    from .runner.program import MAX_TIMEOUT

    command: list[str] = given.command[1:] if given.command[:1] == ["--"] else given.command
    if not command:
        raise UsageError(f"name the program to test, as in: mastermind-lab {EXAMPLES[example][0]}")
    if not 0 < given.timeout <= MAX_TIMEOUT:
        raise UsageError(f"--timeout is more than 0 seconds, and at most {MAX_TIMEOUT}")
    return command


def _check(given: argparse.Namespace) -> int:
    from .marker.check import check

    command = _program(given, example="check")
    agreed, report = check(command, style=given.format, timeout=given.timeout, repeats=not given.no_repeats)
    print(report)
    return 0 if agreed else 1


def _bench(given: argparse.Namespace) -> int:
    from .bots.scorecard import show_bench

    return show_bench(
        _program(given, example="bench"), _rules(given), timeout=given.timeout, as_json=given.json
    )


def _starter(given: argparse.Namespace) -> None:
    file = Path(__file__).with_name("starters") / f"{given.kind}.{LANGUAGES[given.language]}.txt"
    print(file.read_text(encoding="ascii"), end="")


def _solve(given: argparse.Namespace) -> None:
    from .solve import show_all, show_one

    rules = _rules(given)
    if given.secret is None:
        show_all(given.strategy, rules, as_json=given.json)
    else:
        show_one(given.strategy, rules, parse_code(given.secret, rules), as_json=given.json)


def _hint(given: argparse.Namespace) -> None:
    from mastermind_solver.advice import hint
    from mastermind_solver.nudge import with_nudge

    rules = _rules(given)
    rows = read_rows(given.rows, rules)
    advice = hint(rules, rows)
    if given.json:
        print(json.dumps(to_builtins(with_nudge(advice, rules, rows))))
    else:
        print(advice)
    say_if_none(rows, as_json=given.json)


def _review(given: argparse.Namespace) -> None:
    from mastermind_solver.review import check_game, review_game

    from ..coach import review_lines

    rules = _rules(given)
    rows = read_rows(given.rows, rules)
    check_game(rules, rows)
    if given.json:
        print(json.dumps(to_builtins(review_game(rules, rows))))
    elif rows:
        print(*review_lines(rules, rows), sep="\n")
    else:
        print(*review_game(rules, rows).notes, sep="\n")
    say_if_none(rows, as_json=given.json)


def _explain(given: argparse.Namespace) -> None:
    from .puzzles import show_explanation

    rules = _rules(given)
    rows = read_rows(given.rows, rules)
    show_explanation(rules, rows, as_json=given.json)
    say_if_none(rows, as_json=given.json)


def _puzzle(given: argparse.Namespace) -> None:
    from .puzzles import WORKSHEET, Order, show_puzzles

    if given.rows:
        raise UsageError("puzzle makes new puzzles; to solve rows of your own, use mastermind-lab explain")
    if given.sheet and given.count is not None:
        raise UsageError(f"--sheet always has {ON_A_SHEET} puzzles, so it takes no --count")
    if given.count is not None and not 1 <= given.count <= MOST_PUZZLES:
        raise UsageError(f"--count is 1 to {MOST_PUZZLES:,}, not {given.count}")
    if given.sheet and not given.level and not rule_choices(given):
        orders = WORKSHEET
    else:
        how_many = ON_A_SHEET if given.sheet else given.count or 1
        orders = [Order(_rules(given), given.level or "easy", how_many)]
    seed = new_seed() if given.seed is None else given.seed
    show_puzzles(orders, seed=seed, as_json=given.json)


def _assist(given: argparse.Namespace) -> None:
    from .assist import assist, letters_for

    letters = letters_for(given.symbols)
    given.symbols = "".join(letters.values()) or given.symbols
    assist(_rules(given), letters)


def main() -> int:
    def command() -> int:
        given = _parser().parse_args()
        return given.action(given) or 0

    return run("mastermind-lab", command, needs_output=True)
