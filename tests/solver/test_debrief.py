"""The debrief of a round, with each fact that it states checked by brute force."""

from random import Random

import pytest

from mastermind_solver.debrief import debrief
from mastermind_solver.review import review_game
from tests.solver.brute import CLASSIC, every_code, fitting, play
from tests.solver.presses import check_trial

SECRET = "3632"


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


@pytest.mark.slow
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
                check_trial(answer.press, code, earlier)
                assert answer.text.startswith("No. ") and answer.cites == (answer.press.rows[0].row,)
                kinds.add("no")
    assert kinds == {"yes", "secret", "no"}


def test_someone_who_made_no_guess_is_not_counted():
    found = of_games("", "1122 3632", "1122", "")
    assert (found.counts, found.unbroken, found.average) == ((0, 1), 1, 2)


@pytest.mark.parametrize("seed", range(10))
def test_no_game_in_the_running_has_a_better_review_than_the_best(seed):
    random = Random(seed)
    secret = random.choice(every_code(CLASSIC))
    games = [play(CLASSIC, secret, random, heed=0.9) for _ in range(8)]
    best = debrief(CLASSIC, secret, [[row.code for row in rows] for rows in games]).best
    in_the_running = [index for index, rows in enumerate(games) if len(rows) > 2 and rows[-1].code == secret]
    lost = {index: round(review_game(CLASSIC, games[index]).lost, 2) for index in in_the_running}
    assert {lost[index] for index in best} == {min(lost.values())}


def test_a_game_with_a_weak_guess_does_not_beat_a_shorter_one_with_none():
    games = [["6444", "5445", "6641", "6462", "6436"], ["2216", "3446", "6436"]]
    assert debrief(CLASSIC, "6436", games).best == (1,)
    assert debrief(CLASSIC, "6436", [games[1], games[0], games[1]]).best == (0, 2)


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
