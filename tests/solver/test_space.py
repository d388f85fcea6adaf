"""Numbering codes, and marking them in bulk."""

from random import Random

import pytest

from mastermind_shared import mark
from mastermind_shared.codes import random_code
from mastermind_solver.space import space_of
from tests.solver.brute import CLASSIC, game


@pytest.mark.parametrize("rules", [CLASSIC, game(5, 8), game(8, 5), game(7, 10, False)], ids=str)
def test_bulk_marks_agree_with_the_marker(rules):
    space, random = space_of(rules), Random(2)
    codes = [random_code(rules, random) for _ in range(40)]
    numbers = space.all[[space.number(code) for code in codes]]
    assert [space.text(number) for number in numbers] == codes
    for secret, marks in zip(codes, space.marks(numbers, numbers).tolist(), strict=True):
        assert [divmod(each, rules.pegs + 1) for each in marks] == [mark(secret, guess) for guess in codes]
