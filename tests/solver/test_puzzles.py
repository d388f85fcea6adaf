"""Puzzles and proofs, checked by brute force with a marker that is not the product's."""

import re
from itertools import islice, product
from random import Random
from statistics import median
from types import SimpleNamespace

import pytest

from mastermind_shared import MastermindError, Row, Rules
from mastermind_shared.rows import parse_rows
from mastermind_solver import MAX_CODES
from mastermind_solver.puzzles import LADDER, PUZZLE_LEVELS, check_level, make
from mastermind_solver.puzzles.make import OutOfPatience, explain, puzzles
from mastermind_solver.puzzles.proof import Reasoner
from tests.solver.brute import CLASSIC, PADLOCK, SHAPES, every_code, fitting, game, marked, shape_id
from tests.solver.presses import check_presses, holds

KINDS = {
    "easy": {"row", "count"},
    "medium": {"row", "count", "pair"},
    "hard": {"row", "count", "pair", "suppose"},
}


def check_look(step):
    named = re.search(r"rows? ((?:\d+(?:, | and )?)+)", step.look)
    assert tuple(map(int, re.findall(r"\d+", named[1] if named else ""))) == step.cites, step.look


def check_steps(rules, rows, steps):
    """Checks each step against only what it cites, and returns the codes that have all the facts."""
    codes = every_code(rules)
    for step in steps:
        assert len(step.cites) == {"count": 0, "row": 1, "pair": 2}.get(step.kind, len(step.cites))
        cited = fitting(codes, [rows[number - 1] for number in step.cites])
        assert step.facts and all(holds(fact, code) for fact in step.facts for code in cited), step
        assert list(step.chain or [step.text]) == [press.text for press in step.presses]
        assert any(press.pencil for press in step.presses) == (step.kind == "suppose")
        check_look(step)
        codes = [code for code in codes if all(holds(fact, code) for fact in step.facts)]
    notes = check_presses(rules, rows, [press for step in steps for press in step.presses])
    assert notes.codes() == list(codes)
    return codes


@pytest.mark.parametrize("count", [4, pytest.param(25, marks=pytest.mark.slow)])
@pytest.mark.parametrize("level", PUZZLE_LEVELS)
@pytest.mark.parametrize("rules", SHAPES, ids=shape_id)
def test_a_puzzle_has_one_answer_a_sound_proof_and_nothing_to_spare(rules, level, count):
    made = list(islice(puzzles(rules, level, count), count))
    assert len({frozenset(puzzle.rows) for puzzle in made}) == count
    for puzzle in made:
        rows, steps = puzzle.rows, puzzle.steps
        assert fitting(every_code(rules), rows) == check_steps(rules, rows, steps) == [puzzle.answer]
        assert puzzle.answer not in [row.code for row in rows]
        assert sum(step.kind == "suppose" for step in steps) <= 3
        fixed = {fact.place: fact.symbols for step in steps for fact in step.facts if fact.place}
        assert "".join(fixed[place] for place in sorted(fixed)) == puzzle.answer
        assert next(name for name, kinds in KINDS.items() if {step.kind for step in steps} <= kinds) == level
        assert not any(
            Reasoner(rules, rows).solves(easier) for easier in PUZZLE_LEVELS[: PUZZLE_LEVELS.index(level)]
        )
        assert not any(Reasoner(rules, rows[:n] + rows[n + 1 :]).solves(level) for n in range(len(rows)))
        reasoner = Reasoner(rules, rows)
        methods = reasoner.proof()
        without = (reasoner.after(methods[:n] + methods[n + 1 :]) for n in range(len(methods)))
        assert len(methods) == len(steps) and not any(map(reasoner.claims.is_solved, without))
        assert (explain(rules, rows).steps, explain(rules, rows).level) == (steps, level)


@pytest.mark.parametrize("rules", SHAPES, ids=shape_id)
def test_any_rows_are_explained_soundly(rules):
    random, codes = Random(1), every_code(rules)
    for _ in range(25):
        secret = random.choice(codes)
        rows = [
            marked(secret, random.choice([secret, *random.choices(codes, k=20)]))
            for _ in range(random.randrange(5))
        ]
        found, left = explain(rules, rows), fitting(codes, rows)
        assert (found.remaining, found.answer) == (len(left), secret if len(left) == 1 else None)
        assert (check_steps(rules, rows, found.steps) == [secret]) >= bool(found.level)


def test_the_well_known_padlock():
    found = explain(PADLOCK, [marked("042", guess) for guess in ("682", "614", "206", "738", "780")])
    assert (found.answer, found.level) == ("042", "easy")
    assert found.steps[0].text == "Row 4 has no marks. So the secret has no 3, 7 or 8."


@pytest.mark.parametrize(
    ("rows", "answer", "says"),
    [
        ("291=1,0 245=0,1 463=0,2 578=0,0 569=0,1", "394", "The same 2 cannot be ● in row 1 and ○ in row 2."),
        ("682=1,0 614=0,1 206=0,2", "042", "The same 6 cannot be ● in row 1 and ○ in row 2."),
    ],
)
def test_a_padlock_is_solved_by_comparing_two_rows_with_no_supposition(rows, answer, says):
    rows = parse_rows(rows.split(), PADLOCK)
    found = explain(PADLOCK, rows)
    assert found.level == "medium" and check_steps(PADLOCK, rows, found.steps) == [answer]
    assert any(step.kind == "pair" and step.text.startswith(says) for step in found.steps)


def test_one_peg_cannot_be_in_the_right_place_in_two_places():
    rows = parse_rows(["123=1,0", "415=1,0"], PADLOCK)
    steps = explain(PADLOCK, rows).steps
    assert steps[0].text.endswith("one 1 cannot be in both places. So the secret has no 1.")
    check_steps(PADLOCK, rows, steps)


def test_suppositions_that_fail_for_the_same_reason_are_one_step():
    alike = [
        (puzzle, step)
        for puzzle in islice(puzzles(CLASSIC, "hard", 1), 15)
        for step in puzzle.steps
        if "The same goes wrong" in step.text
    ]
    assert alike
    for puzzle, step in alike:
        assert len({press.supposed for press in step.presses if press.supposed}) > 1
        assert sum(press.clash for press in step.presses) == 1
        check_steps(CLASSIC, puzzle.rows, puzzle.steps)


@pytest.mark.parametrize("rules", [CLASSIC, Rules.of("kata"), game(8, 4), game(6, 10, False)], ids=shape_id)
def test_a_press_has_few_words_even_in_the_largest_games(rules):
    made = [puzzle for level in ("easy", "medium") for puzzle in islice(puzzles(rules, level, 1), 3)]
    words = [len(press.text.split()) for puzzle in made for step in puzzle.steps for press in step.presses]
    assert max(words) <= 30 and median(words) < 20


def test_a_seed_repeats_and_every_rung_has_puzzles():
    for _, rules, level in LADDER:
        assert (
            next(puzzles(rules, level, 7)) == next(puzzles(rules, level, 7)) != next(puzzles(rules, level, 8))
        )


@pytest.fixture
def hurried_clock(monkeypatch):
    """Each look at the clock takes a hundredth of a second, so the search gives up after a fixed effort."""
    ticks = iter(range(10**9))
    monkeypatch.setattr(make, "time", SimpleNamespace(monotonic=lambda: next(ticks) / 100))


def test_the_search_gives_up_when_there_are_no_more(hurried_clock):
    with pytest.raises(OutOfPatience, match=r"only \d+ easy puzzles"):
        list(puzzles(game(2, 2), "easy", 1))


WITHOUT_PUZZLES = [
    *((game(2, symbols, repeats), "medium") for symbols in (2, 3, 4) for repeats in (True, False)),
    (game(2, 2), "hard"),
    (game(2, 2, repeats=False), "hard"),
    (game(3, 3, repeats=False), "medium"),
    (game(3, 3, repeats=False), "hard"),
]


def every_kind_of_puzzle():
    for pegs, symbols, repeats in product(range(2, 9), range(2, 11), (True, False)):
        if (repeats or symbols >= pegs) and (rules := game(pegs, symbols, repeats)).size <= MAX_CODES:
            yield from ((rules, level) for level in PUZZLE_LEVELS)


def test_only_the_levels_that_a_game_lacks_are_refused():
    for rules, level in every_kind_of_puzzle():
        if (rules, level) in WITHOUT_PUZZLES:
            with pytest.raises(MastermindError, match=f"this small has no {level} puzzles"):
                next(puzzles(rules, level, 1))
        else:
            check_level(rules, level)


@pytest.mark.slow
def test_a_long_search_finds_none_of_those_that_are_refused(hurried_clock, monkeypatch):
    monkeypatch.setattr(make, "check_level", lambda rules, level: None)
    for rules, level in WITHOUT_PUZZLES:
        with pytest.raises(OutOfPatience, match="found no"):
            next(puzzles(rules, level, 1))


@pytest.mark.slow
def test_every_other_game_that_is_small_has_every_level():
    for rules, level in every_kind_of_puzzle():
        if rules.size <= 1296 and (rules, level) not in WITHOUT_PUZZLES:
            assert next(puzzles(rules, level, 1)).level == level


def test_a_limit_on_shared_pegs_says_that_a_known_peg_takes_the_other_mark():
    rows = parse_rows(["6534=1,2", "4521=1,1", "4235=0,2", "5535=0,1"], Rules.of())
    said = [press.text for step in explain(Rules.of(), rows).steps for press in step.presses]
    assert (
        "Row 2 has ●○. A known peg takes one, leaving only one for 4 and 5, but row 1 has ●○○."
        " So the secret has a 3."
    ) in said


def test_no_press_finds_what_the_one_before_it_has_settled():
    proof = explain(game(3, 4), [Row("122", 1, 1), Row("132", 2, 0)])
    said = [press.text for step in proof.steps for press in step.presses]
    assert any(text.endswith("So 3 is second.") for text in said)
    assert not any("2 is not second" in text for text in said)
