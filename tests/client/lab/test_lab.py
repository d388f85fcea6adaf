import json
import sys

import pytest

from mastermind_client.lab.check import check
from tests.support.processes import run


def lab(*args, **more):
    return run("mastermind-lab", *args, **more)


@pytest.mark.parametrize(
    ("args", "output"),
    [
        (["r y g b", "r b c y"], "['p', 'm', 'm']"),
        (["1121", "1241"], "●●○"),
        (["1111", "2222"], "(none)"),
        (["1121", "1241", "--format", "json"], '{"exact": 2, "misplaced": 1}'),
    ],
)
def test_mark(args, output):
    assert lab("mark", *args).stdout == output + "\n"


def test_marks_are_ascii_where_dots_cannot_be_printed():
    assert lab("mark", "1121", "1241", env={"PYTHONIOENCODING": "cp1252"}).stdout == "XXO\n"


@pytest.mark.parametrize(
    ("args", "status", "says"),
    [
        ([], 2, "COMMAND"),
        (["mark", "123", "1234"], 2, "3 pegs"),
        (["hint", "1123"], 2, "GUESS=EXACT,MISPLACED"),
        (["hint", "1123=3,1"], 2, "impossible"),
        (["solve", "--secret", "9"], 2, "9 is not one of 1-6"),
        (["hint", "1111=0,0", "1111=1,0"], 1, "rows 1 and 2"),
        (["hint", "--pegs", "8", "--rules", "super"], 1, "too large"),
        (["check", "--", "no-such-program"], 1, "cannot run"),
    ],
)
def test_errors_are_one_line(args, status, says):
    done = lab(*args)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", 1) and says in done.stderr


def test_solve_and_hint():
    everything = json.loads(lab("solve", "--json").stdout)
    assert (everything["secrets"], everything["total"], everything["worst"]) == (1296, 5625, 6)
    guesses = json.loads(lab("solve", "--strategy", "knuth", "--secret", "3632", "--json").stdout)["guesses"]
    assert guesses == ["1122", "1344", "3526", "1462", "3632"]
    assert json.loads(lab("hint", "--json").stdout) == {"code": "1123", "remaining": 1296, "proven": True}
    assert "█ 694" in lab("solve", "--strategy", "knuth").stdout


def test_the_assistant_names_a_conflict_and_lets_it_be_corrected():
    typed = ["1111=0,0", "9 9", "2222=●", "1234=0,4", "fix 3 1,1", "undo", "3632=4,0"]
    output = lab("assist", stdin="\n".join(typed)).stdout
    assert "18 marks are impossible" in output and "Rows 1 and 3 conflict" in output
    assert " 3. 1234  ●○" in output and "3632 is the secret, found in 3 guesses" in output


RIGHT = "e = sum(map(str.__eq__, s, g)); m = sum(min(s.count(c), g.count(c)) for c in set(g)) - e"
ONE_PASS = """left = list(s); e = m = 0
    for a, b in zip(s, g):
        if b in left:
            left.remove(b); e += a == b; m += a != b"""


def marker(body, answer="['p'] * e + ['m'] * m"):
    return [
        sys.executable,
        "-c",
        f"import sys\nfor line in sys.stdin:\n    s, g = line.split()\n    {body}\n    print({answer})",
    ]


@pytest.mark.parametrize(
    ("style", "answer"),
    [("kata", "['p'] * e + ['m'] * m"), ("dots", "'●' * e + '○' * m"), ("counts", "e, m, flush=True")],
)
def test_check_accepts_a_right_marker(style, answer):
    done = lab("check", "--format", style, "--", *marker(RIGHT, answer))
    assert done.returncode == 0 and "agree" in done.stdout


@pytest.mark.parametrize(
    ("program", "says"),
    [
        (
            marker("e = sum(map(str.__eq__, s, g)); m = sum(c in s for c in g) - e"),
            "cause: a duplicate counted twice",
        ),
        (marker(ONE_PASS), "cause: exact matches not taken first"),
        (marker(RIGHT, "['m'] * m + ['p'] * e"), "cause: marks in guess order"),
        (marker(RIGHT, "['p'] * m + ['m'] * e"), "swapped"),
        (marker(RIGHT, "'hello'"), "not in the kata format"),
        (marker("1 / 0"), "crashed with exit status 1 (ZeroDivisionError"),
        ([sys.executable, "-c", ""], "stopped early"),
        ([sys.executable, "-c", "while True: print('[]')"], "more lines"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_check_explains_a_wrong_one(program, says):
    agreed, report = check(program, "kata", timeout=60)
    assert not agreed and says in report


def test_check_reports_a_hang():
    done = lab("check", "--timeout", "0.1", "--", sys.executable, "-c", "import signal; signal.pause()")
    assert done.returncode == 1 and "hangs" in done.stdout
