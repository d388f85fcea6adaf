"""The debrief of a round, with each fact that it states checked by brute force."""

import re
from random import Random

import pytest

from mastermind_solver.debrief import debrief
from mastermind_solver.review import review_game
from tests.solver.brute import CLASSIC, every_code, fitting, marked, play, rows_for
from tests.solver.sentences import fact_from, marks_from

SECRET = "3632"
NO = re.compile(
    r"No\. (?P<code>\d+) could not be the secret\."
    r" If it were, row (?P<row>\d) would have got (?P<would>[^.]+), but it got (?P<did>[^.]+)\."
    r"(?: Rows? (?P<rows>[^.]+) shows? that (?P<fact>[^.]+?)(?:, and this guess has \w+)?\.)?"
)


def room(seed):
    random = Random(seed)
    secret = random.choice(every_code(CLASSIC))
    games = [play(CLASSIC, secret, random, heed=0.6)[: random.choice([4, 12])] for _ in range(8)]
    return secret, games, debrief(CLASSIC, secret, [[row.code for row in rows] for rows in games])


def of_games(*games):
    return debrief(CLASSIC, SECRET, [game.split() for game in games])


def shown(*games):
    return " ".join(row.code for row in of_games(*games).rows)


@pytest.mark.parametrize("seed", range(8))
def test_the_room_is_counted(seed):
    secret, games, found = room(seed)
    needed = sorted(len(rows) for rows in games if rows[-1].code == secret)
    assert [guesses for guesses, count in enumerate(found.counts, 1) for _ in range(count)] == needed
    assert found.average == (round(sum(needed) / len(needed), 1) if needed else None)
    assert found.unbroken == len(games) - len(needed)
    assert list(found.rows) in [rows[:6] for rows in games]


def check_a_no(answer, code, earlier):
    """Every word must be understood, so that a new sentence fails here until it is checked too."""
    said = NO.fullmatch(answer.text)
    assert said and said["code"] == code, answer.text
    row = earlier[int(said["row"]) - 1]
    assert marked(code, row.code).marks == marks_from(said["would"]) != marks_from(said["did"]) == row.marks
    numbers = [int(number) for number in re.findall(r"\d", said["rows"] or "")]
    assert list(answer.cites) == sorted({int(said["row"]), *numbers})
    if not said["fact"]:
        return "no"
    holds = fact_from(said["fact"])
    assert all(map(holds, fitting(every_code(CLASSIC), [earlier[number - 1] for number in numbers])))
    assert not holds(code)
    return "no, by another row" if len(answer.cites) > 1 else "no, by a fact"


def test_each_answer_is_true_and_cites_the_rows_that_it_names():
    kinds = set()
    for seed in range(16):
        secret, _, found = room(seed)
        assert len(found.answers) == len(found.rows) - 1
        for turn, answer in enumerate(found.answers, 1):
            code, earlier = found.rows[turn].code, found.rows[:turn]
            if fitting([code], earlier):
                assert answer.text.startswith("Yes") and answer.cites == ()
                assert ("was the secret" in answer.text) == (code == secret)
                kinds.add("secret" if code == secret else "yes")
            else:
                kinds.add(check_a_no(answer, code, earlier))
    assert kinds == {"yes", "secret", "no", "no, by a fact", "no, by another row"}


def test_the_best_reasoning_goes_to_the_best_of_those_who_qualify():
    best, middling, worst = "1122 1354 3626 6526 3632", "1122 5155 6326 4662 3632", "1122 3524 3156 4134 3632"
    losses = [review_game(CLASSIC, rows_for(SECRET, *game.split())).lost for game in (best, middling, worst)]
    assert losses == sorted(set(losses))
    assert of_games(worst).best == (0,)
    assert of_games(worst, middling).best == (1,)
    assert of_games(middling, best, worst).best == (1,)
    assert of_games(best, worst, best).best == (0, 2)


def test_a_loss_is_spread_over_the_choices_so_a_long_game_is_no_handicap():
    assert of_games("1122 5524 1635 3632", "1122 4146 5362 5625 6632 3632").best == (1,)


def test_luck_earns_no_honour_and_neither_does_a_sloppy_win_or_a_game_that_was_not_won():
    sloppy = "1122 1111 3632"
    assert of_games("3632", "1122 3632", sloppy, "1122 1344 3526 3632", "1122 1344 3526").best == (3,)
    assert of_games("3632", "").best == ()
    assert of_games(sloppy, "1111 2222 3333 3344 3632").best == ()


def test_the_game_to_discuss_is_not_the_winners_unless_there_is_no_other():
    winner, slower = "1122 1111 3632", "1122 1344 3526 3632"
    assert shown(winner, slower) == slower
    assert shown(winner, "1234", "") == winner
    assert shown() == ""


@pytest.mark.parametrize(
    ("better", "duller"),
    [
        pytest.param("1122 1111 2222", "1122 3155 3326 3632", id="a no"),
        pytest.param("1122 3155 1111", "1122 1111 2222 3632", id="a yes before the end"),
        pytest.param("1122 3155 1111 3632", "1122 3155 1111 2222 4444", id="the secret"),
        pytest.param("1122 1111 2222", "1122 1111 1111 1111", id="different guesses"),
    ],
)
def test_the_game_to_discuss_is_the_one_with_most_to_teach(better, duller):
    assert shown(SECRET, better, duller) == shown(SECRET, duller, better) == better
