"""The strategies and the exact search, against published totals and brute force."""

import pytest

from mastermind_solver import TooLarge
from mastermind_solver.advice import total_after
from mastermind_solver.search import Search
from mastermind_solver.solve import solve_all
from mastermind_solver.space import space_of
from mastermind_solver.symmetry import Symmetry
from tests.solver.brute import CLASSIC, brute_force, every_code, game, total


@pytest.mark.parametrize(
    ("strategy", "expected", "counts"),
    [
        ("simple", 7471, [1, 4, 25, 108, 305, 602, 196, 49, 6]),
        ("knuth", 5801, [1, 6, 62, 533, 694]),
        ("entropy", 5722, [1, 4, 71, 612, 596, 12]),
        ("expected-size", 5696, [1, 10, 54, 645, 583, 3]),
        ("most-parts", 5668, [1, 12, 72, 635, 569, 7]),
    ],
)
def test_the_published_classic_table(strategy, expected, counts):
    found = solve_all(strategy, CLASSIC)
    assert (total(found), found) == (expected, counts)


@pytest.mark.parametrize(
    ("pegs", "colours", "expected"),
    [
        *((2, 2, 8), (2, 6, 132), (3, 3, 73), (3, 6, 854), (4, 4, 905), (4, 6, 5625)),
        pytest.param(4, 7, 11228, marks=[pytest.mark.slow, pytest.mark.timeout(900)]),
    ],
)
def test_the_published_optima(pegs, colours, expected):
    assert total(solve_all("optimal", game(pegs, colours))) == expected


@pytest.mark.slow
def test_the_optimum_by_opening():
    space = space_of(CLASSIC)
    search, expected = Search(space), {"1123": 5625, "1234": 5673, "1122": 5702, "1112": 5791, "1111": 6318}
    totals = {
        code: total_after(search, [], space.number(code), space.all, Symmetry.of(space)) for code in expected
    }
    assert totals == expected


@pytest.mark.parametrize(
    "rules",
    [game(2, 5), game(3, 3), game(4, 2), game(3, 4, False), pytest.param(game(6, 2), marks=pytest.mark.slow)],
    ids=str,
)
def test_the_search_agrees_with_brute_force_on_small_games(rules):
    assert total(solve_all("optimal", rules)) == brute_force(rules)[0](every_code(rules))


@pytest.mark.parametrize(("strategy", "rules"), [("optimal", game(5, 8)), ("best", game(6, 10))])
def test_too_much_work_is_refused(strategy, rules):
    with pytest.raises(TooLarge, match="try"):
        solve_all(strategy, rules)
