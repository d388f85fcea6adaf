"""A command that cannot be carried out gets one clear line."""

import subprocess

import pytest

from mastermind_client.lab.marker.check import check
from mastermind_shared import MastermindError
from tests.support.processes import command, run


def lab(*args, **more):
    return run("mastermind-lab", *args, **more)


@pytest.mark.parametrize(
    ("args", "status", "says"),
    [
        ([], 2, "COMMAND"),
        (["mark", "123", "1234"], 2, "3 pegs"),
        (["hint", "1123"], 2, "GUESS=EXACT,MISPLACED"),
        (["hint", "1123=3,1"], 2, "impossible"),
        (["solve", "--secret", "9"], 2, "9 is not one of 1-6"),
        (["hint", "1111=0,0", "1111=1,0"], 1, "rows 1 and 2"),
        (["review", "1111=0,0", "1111=1,0"], 1, "rows 1 and 2"),
        (["review", "1111=4,0", "2222=0,0"], 1, "no row can follow"),
        (["puzzle", "--pegs", "2", "--symbols", "12", "--level", "hard"], 1, "no hard puzzles"),
        (["bench"], 2, "name the program"),
        (["bench", "--pegs", "7", "--", "true"], 1, "limit is 60,000"),
        (["check", "--", "marker.py"], 1, "try -- python marker.py"),
        (["check", "--", "python marker.py"], 1, "no quotes"),
        (["hint", "--pegs", "8", "--rules", "super"], 1, "too large"),
        (["check", "--", "no-such-program"], 1, "cannot run"),
    ],
)
@pytest.mark.slow
def test_errors_are_one_line(args, status, says):
    done = lab(*args)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", 1) and says in done.stderr


def test_a_file_that_is_no_command_is_not_said_to_be_missing(tmp_path, monkeypatch):
    (tmp_path / "marker.py").touch()
    monkeypatch.chdir(tmp_path)
    with pytest.raises(MastermindError, match=r"not a command by itself; try -- python marker\.py$"):
        check(["marker.py"], "kata", 10)


@pytest.mark.parametrize("args", [("mastermind-lab", "assist"), ("mastermind-client", "--solo")])
def test_input_that_is_not_utf_8_gets_one_message(args):
    done = subprocess.run(command(*args), input="1123\n".encode("utf-16"), capture_output=True, timeout=40)
    assert (done.returncode, done.stderr.count(b"\n")) == (1, 1) and b"UTF-8" in done.stderr
    assert (
        b"\x00" not in done.stdout and "\ufffd".encode() not in done.stdout
    )  # None of it was taken as a code.


@pytest.mark.parametrize("args", [("mastermind-lab", "hint"), ("mastermind-client", "--solo")])
def test_closed_output_gets_one_message(args):
    done = run("sh", "-c", '"$@" >&-', "sh", *command(*args))
    assert done.returncode == 1 and done.stderr.endswith("output is closed, so there is nowhere to write\n")
