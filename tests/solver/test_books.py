"""The opening books, replayed against every secret."""

import json
from collections import Counter, defaultdict
from importlib.util import find_spec
from random import Random

import pytest

from mastermind_shared import Row, Rules, parse_code
from mastermind_shared.rules import PRESETS
from mastermind_solver import known_par
from mastermind_solver.advice import hint
from mastermind_solver.book import book_file, book_guess
from mastermind_solver.opponent import computer_guess
from mastermind_solver.review import review_game
from tests.solver.brute import every_code, rows_for
from tests.support.processes import run, unavailable

SUPER, BULLS = Rules.of("super"), Rules.of("bulls")


def marks(secret, guess):
    """Shares nothing with the product's markers."""
    exact = sum(a == b for a, b in zip(secret, guess, strict=True))
    return exact, sum(min(secret.count(peg), guess.count(peg)) for peg in set(guess)) - exact


def replay(rules, guess_for, rows, secrets):
    """How many secrets are broken at each turn."""
    guess, parts = parse_code(guess_for(rows), rules), defaultdict(list)
    for secret in secrets:
        parts[marks(secret, guess)].append(secret)
    broken = Counter({len(rows) + 1: len(parts.pop((rules.pegs, 0), []))})
    return sum((replay(rules, guess_for, [*rows, Row(guess, *m)], part) for m, part in parts.items()), broken)


def total_by_hints(rules, opening=None):
    def guess_for(rows):
        return hint(rules, rows).code if rows or not opening else opening

    counts = replay(rules, guess_for, [], every_code(rules))
    assert counts.total() == rules.size and max(counts) <= rules.turns
    return sum(turn * count for turn, count in counts.items())


def total_by_the_lab(preset):
    return json.loads(run("mastermind-lab", "solve", "--json", "--rules", preset, timeout=600).stdout)[
        "total"
    ]


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_five_by_eight_is_below_the_best_published_total():
    assert total_by_hints(SUPER) == total_by_the_lab("super") <= 178_500 < 179_274


@pytest.mark.slow
def test_bulls_and_cows_reaches_the_optimum_from_any_opening_with_any_symbols():
    assert total_by_hints(BULLS) == total_by_the_lab("bulls") == 26_274
    assert total_by_hints(Rules.of("bulls", symbols="qwertyuiop"), opening="tory") == 26_274


@pytest.mark.parametrize("rules", [SUPER, BULLS], ids=["super", "bulls"])
def test_every_position_is_found_under_other_colours_and_places(rules):
    book, random = json.loads(book_file(rules).read_text()), Random(1)
    for key, guess in book.items():
        steps = key.split()
        line = [*(book[" ".join(steps[:turn])] for turn in range(len(steps))), guess]
        names, order = random.sample(rules.symbols, len(rules.symbols)), list(range(rules.pegs))
        random.shuffle(order)
        played = ["".join(names[int(code[place])] for place in order) for code in line[:-1]]
        rows = [Row(code, *map(int, step.split(","))) for code, step in zip(played, steps, strict=True)]
        found = parse_code(book_guess(rules, rows), rules)
        assert len(set(found)) == len(set(guess))
        assert [marks(found, code) for code in played] == [marks(guess, code) for code in line[:-1]]


def test_other_play_and_other_games_have_no_book():
    assert book_guess(SUPER, [Row("78718", 0, 1)])
    for rules, rows in (SUPER, [Row("12345", 0, 1)]), (SUPER, [Row("11123", 0, 1)]), (Rules.of(), []):
        assert book_guess(rules, rows) is None


def test_hints_reviews_and_the_computer_follow_the_book_and_claim_no_proof():
    rules = Rules.of("super", symbols="rygcpobw", turns=9)
    rows = rows_for("bowyy", "gprgp")
    for _ in range(2):
        advice = hint(rules, rows)
        assert advice.code == book_guess(rules, rows) == computer_guess("perfect", rules, rows, Random())
        assert not advice.proven
        rows += rows_for("bowyy", advice.code)
    assert [(row.lost, row.proven) for row in review_game(rules, rows).rows] == [(0, False)] * 3


@pytest.mark.slow
def test_the_generator_finds_the_classic_optimum():
    if not find_spec("numba"):
        unavailable("only the books extra installs Numba")
    from tools.books import Author, Plan

    total, book = Author(Rules.of(symbols="012345"), Plan("0012", [[(40, 2), (6, 64)]], 1.5)).book()
    assert (total, book[""]) == (5625, "0012")


@pytest.mark.slow
def test_the_known_pars_are_the_coachs():
    reviews = [review_game(rules, ()) for rules in PRESETS.values()]
    assert [known_par(rules) for rules in PRESETS.values()] == [
        (round(r.par, 4), r.par_proven) for r in reviews
    ]
