"""How the computer guesses at each level."""

from random import Random

import pytest

from mastermind_shared import parse_code
from mastermind_shared.codes import random_code
from mastermind_solver.opponent import computer_guess
from tests.solver.brute import CLASSIC, game, rows_for


def guesses_needed(level, rules, secret, random):
    rows = []
    while not rows or rows[-1].code != secret:
        rows += rows_for(secret, parse_code(computer_guess(level, rules, rows, random), rules))
    return len(rows)


@pytest.mark.slow
def test_each_level_is_stronger_than_the_last():
    random = Random(3)
    secrets = [random_code(CLASSIC, random) for _ in range(12)]
    easy, fair = (
        sum(guesses_needed(level, CLASSIC, s, random) for s in secrets * 10) / 120
        for level in ("easy", "fair")
    )
    assert easy > fair + 1 and 5 > fair > 5625 / 1296
    assert computer_guess("perfect", CLASSIC, [], random) == "1123"


@pytest.mark.parametrize("repeats", [True, False])
def test_the_computer_breaks_games_too_large_to_analyse(repeats):
    assert guesses_needed("perfect", game(8, 10, repeats), "90817263", Random(4)) <= 14
