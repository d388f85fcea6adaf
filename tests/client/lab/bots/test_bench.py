"""`mastermind-lab bench`: its score, and what it tells the author of a bot that goes wrong."""

import json
import re
import sys

import pytest

from mastermind_client.lab.bots.scorecard import show_bench
from mastermind_client.lab.runner.program import Program, Run
from mastermind_shared import Rules
from tests.support.processes import PATIENCE, run
from tests.support.pupil import SMALL, bench, command_for, filled_in, python, starter


@pytest.mark.slow
def test_the_lowest_possible_code_totals_7471(tmp_path):
    source = filled_in(starter("bot", "javascript"), "bot", "javascript")
    report = bench(*command_for("javascript", source, tmp_path)).stdout
    assert report.startswith("7471 guesses for 1296 secrets, 5.765 each, 9 at worst") and "█ 602" in report
    assert "Rank 6 of 7" in report and re.search(r"best +5625", report) and "only the opening" in report
    secret = re.search(r"against (\d+):", report)[1]
    solved = run("mastermind-lab", "solve", "--strategy", "simple", "--secret", secret, "--json").stdout
    shown = re.findall(r"^ +\d\. (\d+)", report, re.MULTILINE)
    assert shown == json.loads(solved)["guesses"] and len(shown) == 9


def test_an_unsolved_secret_counts_one_more_than_the_turns():
    counting = python("print(*(['11', '12', '21'][len(line.split())] for line in sys.stdin), sep='\\n')")
    done = bench("--json", "--pegs", "2", "--symbols", "123", "--turns", "3", *counting)
    expected = {"secrets": 9, "total": 1 + 2 + 3 + 6 * 4, "worst": 3, "counts": [1, 1, 1], "unsolved": 6}
    assert (done.returncode, json.loads(done.stdout)) == (0, expected)


def test_debugging_is_shown_for_the_last_guess_of_the_worst_game(capsys):
    source = "for line in sys.stdin: print(11); print('saw', line, file=sys.stderr)"
    rules = Rules.of(pegs=2, symbols="12", turns=2)
    assert show_bench(list(python(source)[1:]), rules, timeout=PATIENCE, as_json=False) == 0
    assert (
        "   2. 11  ●\nIts standard error, for that last guess:\n  | saw 11=1,0\n" in capsys.readouterr().out
    )


def test_a_slow_opening_is_told_how_to_be_quick(capsys, monkeypatch):
    monkeypatch.setattr(
        Program, "ask", lambda _, lines, *more: Run("hung" if lines else "finished", [], 0, [], True)
    )
    assert show_bench(["bot"], Rules.of(), timeout=10, as_json=False) == 1
    errors = capsys.readouterr().err
    assert all(says in errors for says in ("or is very slow", "--timeout 60", "choose an opening yourself"))


def test_failing_only_when_the_input_ends_costs_one_warning():
    done = run(
        "mastermind-lab",
        "bench",
        "--json",
        "--turns",
        "3",
        *python("sys.tracebacklimit = 0\nwhile True: input(); print(1111)"),
    )
    assert done.returncode == 0 and done.stderr.count("stop at the end of input") == 1


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("for line in sys.stdin: print(129 if '2,0' in line else 112)", "position  112=2,0\n  answer    129"),
        ("for line in sys.stdin: print(None)", "returned nothing"),
        ("for line in sys.stdin: print('\\x1b]0;title\\x07')", "answer    ?]0;title?"),
        ("for line in sys.stdin: print('thinking'); print(112)", "2 lines for 1 position"),
        ("input(); print(112)", "printed 1 line for"),
        ("for line in sys.stdin: line.strip() and print(112)", "first position is an empty line"),
        ("for line in sys.stdin: print(112); '1,1' in line and sys.exit('Oops')", "does it: 112=1,1"),
        ("pass", "starter bot"),
        ("for line in sys.stdin: print('Your guess:', 112)", "it has a prompt or a label"),
        ("for line in sys.stdin: print('I play', 112)", "it has a prompt or a label"),
        ("for line in sys.stdin: print(None if '=' in line else 111)", "27 codes would give those marks"),
        ("for line in sys.stdin: print([111][len(line) - 1])", "does it: 111=0,0\n27 codes would give"),
        ("left = [111]\nfor line in sys.stdin: print(left.pop())", "111=1,0\nGiven only that position"),
        ("left = [None, 111]\nfor line in sys.stdin: print(left and left.pop())", "a global variable?"),
        ("for line in sys.stdin: print(9); print('why', file=sys.stderr)", "that position:\n  | why"),
    ],
)
@pytest.mark.slow
def test_a_program_that_gives_no_legal_guess_is_shown_where(source, says, capsys):
    status = show_bench(
        list(python(source)[1:]), Rules.of(pegs=3, symbols="1234"), timeout=PATIENCE, as_json=True
    )
    output, errors = capsys.readouterr()
    assert (status, output) == (1, "") and says in errors


@pytest.mark.slow
def test_progress_is_shown_in_a_terminal(terminal):
    screen = terminal("mastermind-lab", "bench", *SMALL, *python("time.sleep(99)"))
    screen.expect("Turn 1: 1 position")
    screen.type("\x03")
    assert screen.finish() == 130


LAST_ROW_ONLY = """import sys
from itertools import product
from mastermind_shared import mark
for line in sys.stdin:
    last = [row.split("=") for row in line.split()[-1:]]
    codes = map("".join, product("1234", repeat=3))
    print(next(c for c in codes if all("%d,%d" % mark(c, guess) == marks for guess, marks in last)))"""


@pytest.mark.parametrize(
    ("source", "flags", "says"),
    [
        (
            LAST_ROW_ONLY,
            "--pegs 3 --symbols 1234",
            r"(?s)only the last row. After \d{3}=.* were the secret, row 1 would",
        ),
        ("import sys\nfor _ in sys.stdin: print('0011')", "", "put --symbols 012345 before"),
        (
            "print('Think of a code')\nprint('My guess: 1122')\ninput('Marks? ')",
            "",
            "a different game so far",
        ),
    ],
    ids=["the last row only", "colours from 0", "a prompt"],
)
@pytest.mark.slow
def test_a_beginners_bot_is_given_its_next_step(source, flags, says):
    done = run("mastermind-lab", "bench", *flags.split(), "--", sys.executable, "-c", source)
    assert re.search(says, done.stdout + done.stderr)
