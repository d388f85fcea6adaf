from random import Random

import pytest

from mastermind_shared import Row, mark, parse_code
from mastermind_shared.codes import random_code
from mastermind_shared.marking import count_pairs
from mastermind_solver import TooLarge
from mastermind_solver.advice import Contradiction, hint, total_after
from mastermind_solver.opponent import computer_guess
from mastermind_solver.search import Search
from mastermind_solver.solve import solve_all
from mastermind_solver.space import space_of
from mastermind_solver.symmetry import Symmetry
from tests.solver.brute import CLASSIC, brute_force, every_code, game, rows_for, total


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


@pytest.mark.parametrize("rules", [CLASSIC, game(5, 8), game(8, 5), game(7, 10, False)], ids=str)
def test_bulk_marks_agree_with_the_marker(rules):
    space, random = space_of(rules), Random(2)
    codes = [random_code(rules, random) for _ in range(40)]
    numbers = space.all[[space.number(code) for code in codes]]
    assert [space.text(number) for number in numbers] == codes
    for secret, marks in zip(codes, space.marks(numbers, numbers).tolist(), strict=True):
        assert [divmod(each, rules.pegs + 1) for each in marks] == [mark(secret, guess) for guess in codes]


def test_a_probe_and_an_estimate_are_labelled():
    probe = hint(CLASSIC, [Row("1111", 3, 0), Row("1112", 3, 0)])
    assert probe.probe and "cannot be the secret" in str(probe)
    estimate = hint(game(6, 10), rows_for("123456", "112233"))
    assert not estimate.proven and "estimate" in str(estimate)


def test_too_much_work_is_refused():
    for work in (
        lambda: hint(game(7, 10), []),
        lambda: solve_all("optimal", game(5, 8)),
        lambda: solve_all("best", game(6, 10)),
    ):
        with pytest.raises(TooLarge, match="try"):
            work()


def test_conflicting_rows_are_named():
    with pytest.raises(Contradiction, match="rows 1 and 3 conflict"):
        hint(CLASSIC, [Row("1111", 0, 0), Row("2222", 1, 0), Row("1111", 1, 0)])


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
