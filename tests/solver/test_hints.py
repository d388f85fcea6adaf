"""The next guess that the coach advises, and the rows that it refuses."""

from random import Random

import pytest

from mastermind_shared import Row, mark
from mastermind_shared.codes import random_code
from mastermind_shared.marking import count_pairs
from mastermind_solver import TooLarge
from mastermind_solver.advice import Contradiction, hint
from tests.solver.brute import CLASSIC, brute_force, every_code, game, rows_for


@pytest.mark.parametrize("count", [5, pytest.param(25, marks=pytest.mark.slow)])
def test_hints_agree_with_brute_force_on_random_endgames(count):
    random, (least, after), checked = Random(5), brute_force(CLASSIC), 0
    while checked < count:
        secret = random_code(CLASSIC, random)
        rows = rows_for(secret, *(random_code(CLASSIC, random) for _ in range(random.randint(2, 3))))
        secrets = tuple(
            c for c in every_code(CLASSIC) if all(count_pairs(c, r.code) == r.marks for r in rows)
        )
        if 4 <= len(secrets) <= 9:
            advice, checked = hint(CLASSIC, rows), checked + 1
            assert (advice.remaining, advice.probe) == (len(secrets), advice.code not in secrets)
            assert round(advice.expected * len(secrets)) == least(secrets) == after(advice.code, secrets)


@pytest.mark.slow
def test_every_classic_position_after_one_guess_is_proven():
    for guess in "1111", "1112", "1122", "1123", "1234":
        for marks in {mark(secret, guess) for secret in every_code(CLASSIC)}:
            assert hint(CLASSIC, [Row(guess, *marks)]).proven


def test_a_probe_and_an_estimate_are_labelled():
    probe = hint(CLASSIC, [Row("1111", 3, 0), Row("1112", 3, 0)])
    assert probe.probe and "cannot be the secret" in str(probe)
    estimate = hint(game(6, 10), rows_for("123456", "112233"))
    assert not estimate.proven and "estimate" in str(estimate)


def test_conflicting_rows_are_named():
    with pytest.raises(Contradiction, match="rows 1 and 3 conflict"):
        hint(CLASSIC, [Row("1111", 0, 0), Row("2222", 1, 0), Row("1111", 1, 0)])


def test_a_hint_names_the_codes_when_few_are_left():
    rows = rows_for("3632", "1122", "1344", "3526", "1462")
    assert str(hint(CLASSIC, rows)) == "Try 3632. It is the only code that fits every row."
    assert str(hint(CLASSIC, rows_for("3632", "3632"))) == "The game is already won: the secret is 3632."
    rows = rows_for("1112", "1111", "3344", "1121")
    assert "the best guess. The secret is 1112, 1211 or 2111." in str(hint(CLASSIC, rows))


def test_a_game_that_is_too_large_is_refused():
    with pytest.raises(TooLarge, match="try"):
        hint(game(7, 10), [])
