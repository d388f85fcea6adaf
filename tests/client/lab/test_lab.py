import json
import sys

import pytest

from mastermind_client.lab.marker.check import check
from mastermind_shared import MastermindError
from tests.support.processes import program, run
from tests.support.pupil import starter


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
        (["review", "1111=0,0", "1111=1,0"], 1, "rows 1 and 2"),
        (["review", "1111=4,0", "2222=0,0"], 1, "no row can follow"),
        (["bench"], 2, "name the program"),
        (["bench", "--pegs", "7", "--", "true"], 1, "limit is 60,000"),
        (["check", "--", "marker.py"], 1, "try -- python marker.py"),
        (["check", "--", "python marker.py"], 1, "no quotes"),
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
    opening = {"code": "1123", "remaining": 1296, "proven": True, "probe": False}
    assert json.loads(lab("hint", "--json").stdout) == opening
    assert "█ 694" in lab("solve", "--strategy", "knuth").stdout


def test_a_won_game_needs_no_hint():
    assert lab("hint", "1123=0,1 2445", "4", "0").stdout == "The game is already won: the secret is 2445.\n"


def test_the_assistant_names_a_conflict_and_lets_it_be_corrected():
    typed = ["1111=0,0", "9 9", "2222=●", "1234=0,4", "fix 3 1,1", "undo", "3632=4,0"]
    output = lab("assist", stdin="\n".join(typed)).stdout
    assert "18 marks are impossible" in output and "Rows 1 and 3 conflict" in output
    assert " 3. 1234  ●○" in output and "3632 is the secret, found in 3 guesses" in output


def test_review():
    rows = "1122=1,0", "1344=0,1", "1526=0,3"
    review = json.loads(lab("review", "--json", *rows).stdout)
    assert [row["after"] for row in review["rows"]] == [256, 44, 8] and "luck" not in review
    assert review["rows"][2]["conflict"] == {"row": 1, "exact": 2, "misplaced": 0}
    assert " ".join(review["rows"][2]["notes"]) in " ".join(lab("review", *rows).stdout.split())
    assert lab("review", "--pegs", "2").stdout.startswith("Par is 3.67 guesses")


def test_a_language_may_be_named_by_its_suffix():
    assert lab("starter", "marker", "--language", "JS").stdout == starter("marker", "javascript")


def test_a_file_that_is_no_command_is_not_said_to_be_missing(tmp_path, monkeypatch):
    (tmp_path / "marker.py").touch()
    monkeypatch.chdir(tmp_path)
    with pytest.raises(MastermindError, match=r"not a command by itself; try -- python marker\.py$"):
        check(["marker.py"], "kata", 10)


@pytest.mark.parametrize("language", ["python", pytest.param("javascript", marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    ("kind", "wrong", "right"), [("bot", "check", "bench"), ("marker", "bench", "check")]
)
def test_a_starter_given_to_the_wrong_command_is_sent_to_the_right_one(
    tmp_path, language, kind, wrong, right
):
    interpreter = sys.executable if language == "python" else program("node")
    (file := tmp_path / kind).write_text(starter(kind, language))
    done = lab(wrong, "--", interpreter, str(file))
    last = (done.stdout + done.stderr).splitlines()[-1]
    assert (
        done.returncode == 1 and last.startswith(f"This looks like a {kind},") and f"lab {right} --" in last
    )


def test_words_are_pegs_where_their_letters_would_be_too_many():
    assert (
        run("mastermind-lab", "mark", "sand rock wind fire", "rock sand wind rain").stdout
        == "['p', 'm', 'm']\n"
    )


def test_assist_takes_a_real_sets_colours_by_name():
    assert "--rules board" in run("mastermind-lab", "assist", stdin="red red blue green 1 black\n").stdout
    typed = "black black red blue 1 black 1 white\nfix 1 black black red white 4 black\n"
    done = run("mastermind-lab", "assist", "--symbols", "red blue green yellow black white", stdin=typed)
    assert "rrbg is red red blue green." in done.stdout and " 1. llrb  ●○" in done.stdout
    assert "Congratulations! llrw is the secret" in done.stdout
