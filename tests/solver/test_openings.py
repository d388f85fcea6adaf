"""The table of the classic game's first positions, against the search."""

import json
from random import Random

import pytest

from mastermind_shared import Row, Rules, mark
from mastermind_shared.codes import random_code
from mastermind_solver import openings
from mastermind_solver.advice import total_after
from mastermind_solver.search import Search
from mastermind_solver.space import space_of
from mastermind_solver.symmetry import Symmetry
from tools.openings import QUICK, table


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_the_table_is_what_the_search_finds():
    assert json.loads(json.dumps(table())) == json.loads(openings.FILE.read_text())


@pytest.mark.parametrize("seed", range(12))
def test_any_early_position_is_found_in_its_own_colours_and_places(seed):
    rules, random = Rules.of("kata"), Random(seed)
    space, secret = space_of(rules), random_code(rules, random)
    rows = [Row(guess, *mark(secret, guess)) for guess in (random_code(rules, random) for _ in "12")]
    for played in rows[:1], rows:
        secrets, known = space.possible(played), openings.look_up(rules, played)
        assert bool(known) == (len(secrets) > QUICK)
        if known:
            symmetry = Symmetry.of(space, (space.number(row.code) for row in played))
            assert total_after(Search(space), played, space.number(known[1]), secrets, symmetry) == known[0]
