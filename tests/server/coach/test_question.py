"""How a question is read, and what it is expected to cost."""

import pytest

from mastermind_server.coach.question import MOST_GAMES, read_question
from mastermind_shared import MastermindError
from mastermind_solver import MAX_ROWS
from mastermind_solver.puzzles import LADDER

MILLION = "pegs=6&symbols=0123456789"


def question(path):
    return read_question(*path.split("?"))


def test_questions_of_all_topics_rank_in_the_order_of_their_measured_times():
    paths = [
        "hint?preset=bulls",
        "puzzle?preset=classic&level=hard",
        "review?preset=super" + "&row=11223=0,0" * 5,
        "puzzle?pegs=8&symbols=12345678&repeats=false&level=hard",
        f"debrief?{MILLION}&secret=123456" + f"&game={'.'.join(['112233'] * 6)}" * 30,
        f"review?{MILLION}" + "&row=112233=0,0" * 50,
    ]
    estimates = [question(path).seconds for path in paths]
    assert estimates == sorted(set(estimates))
    assert [question(path).pace for path in paths] == ["quick"] * 3 + ["slow"] * 3


def test_no_rung_of_the_ladder_waits_behind_a_slow_question():
    for _, rules, level in LADDER:
        path = f"puzzle?pegs={rules.pegs}&symbols={rules.symbols}&repeats={rules.repeats}&level={level}"
        assert question(path).pace == "quick"


@pytest.mark.parametrize(
    ("start", "each", "most"),
    [("review?", "row=1111=0,0&", MAX_ROWS), ("debrief?secret=1234", "&game=1111", MOST_GAMES)],
)
def test_one_past_a_limit_is_refused(start, each, most):
    question(start + each * most)
    with pytest.raises(MastermindError, match=f"at most {most}"):
        question(start + each * (most + 1))


def test_a_level_is_read_in_any_case_and_a_bad_one_is_named():
    read = question("puzzle?level=HARD&seed=7")
    assert (read.level, read.seed) == ("hard", 7)
    for bad in "level=tricky", "seed=x", "seed=":
        with pytest.raises(MastermindError, match="easy, medium or hard"):
            question(f"puzzle?{bad}")
