"""The advice that `bench` gives to each bot that a class writes on its way to Knuth's."""

import numpy as np
import pytest

from mastermind_client.lab.bots.bench import Move
from mastermind_client.lab.bots.next_step import next_step
from mastermind_shared import Row, Rules
from mastermind_solver.space import space_of

RULES = Rules.of()
RIVALS = {"simple": 7471, "knuth": 5801, "most-parts": 5668, "best": 5625}


def lowest(space, secrets):
    return secrets[0]


def smallest_group(*, probes=True, ties=True, takes_the_last=True):
    def choose(space, secrets):
        if len(secrets) == 1 and takes_the_last:
            return secrets[0]
        guesses = space.all if probes else secrets
        largest = space.part_sizes(secrets, guesses).max(axis=0)
        return guesses[np.argmin(2 * largest - ties * np.isin(guesses, secrets))]

    return choose


def most_parts(space, secrets):
    return np.argmax(
        2 * np.count_nonzero(space.part_sizes(secrets, space.all), axis=0) + np.isin(space.all, secrets)
    )


def played(opening, choose):
    space = space_of(RULES)
    moves, positions, total = [], [space.all], 0
    for _ in range(RULES.turns):
        turn = [
            Move(secrets, int(choose(space, secrets)) if moves else space.number(opening))
            for secrets in positions
        ]
        total += sum(map(len, positions))
        moves += turn
        positions = [part for move in turn for part in space.split(move.guess, move.secrets)]
    return total + sum(map(len, positions)), moves


@pytest.mark.parametrize(
    ("opening", "choose", "says"),
    [
        ("1111", lambda space, secrets: 0, "it plays guesses that can tell it nothing new"),
        ("1111", lowest, "change only the opening. 1111 can leave 625 codes"),
        ("1122", lowest, "for each guess that you might play"),
        ("1122", smallest_group(probes=False), "weigh guesses that cannot be the secret too"),
        ("1122", smallest_group(ties=False, takes_the_last=False), "when only one code is left"),
        ("1122", smallest_group(ties=False), "its largest groups are as small as can be"),
        ("1122", smallest_group(), "try other scores"),
        ("1234", smallest_group(), "try other scores"),
        ("1123", most_parts, "look more than one guess ahead"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.slow
def test_each_bot_is_told_the_step_that_it_has_not_taken(opening, choose, says):
    total, moves = played(opening, choose)
    assert next_step(RULES, moves, total, RIVALS).startswith(f"Next: {says}")


def test_a_bot_that_heeds_only_exact_marks_is_shown_the_row_that_it_contradicts():
    space = space_of(RULES)
    rows = (Row("1111", 0, 0), Row("2233", 0, 1))
    moves = [Move(space.possible(rows), space.number("3322"), rows)]
    assert next_step(RULES, moves, 9000, RIVALS).startswith(
        "Next: it heeds only the exact marks. After 1111=0,0 2233=0,1 it plays 3322.\n"
        "If 3322 were the secret, row 2 would get ○○○○, but it got ○."
    )


def test_the_best_has_no_next_step():
    assert next_step(RULES, [], 5625, RIVALS) == "No strategy listed here does better."
