"""What `solve`, `hint` and `review` print."""

import json

import pytest

from tests.support.processes import run


def lab(*args, **more):
    return run("mastermind-lab", *args, **more)


@pytest.mark.slow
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


def test_review():
    rows = "1122=1,0", "1344=0,1", "1526=0,3"
    review = json.loads(lab("review", "--json", *rows).stdout)
    assert [row["after"] for row in review["rows"]] == [256, 44, 8] and "luck" not in review
    assert review["rows"][2]["conflict"] == {"row": 1, "exact": 2, "misplaced": 0}
    assert " ".join(review["rows"][2]["notes"]) in " ".join(lab("review", *rows).stdout.split())
    assert lab("review", "--pegs", "2").stdout.startswith("Par is 3.67 guesses")
