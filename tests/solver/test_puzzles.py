"""Puzzles and proofs, checked by brute force with a marker that is not the product's."""

import re
from itertools import islice
from random import Random

import pytest

from mastermind_shared import MastermindError, Row, Rules
from mastermind_solver.puzzles import LADDER, PUZZLE_LEVELS, make
from mastermind_solver.puzzles.make import explain, puzzles
from mastermind_solver.puzzles.proof import Reasoner
from tests.solver.brute import every_code

PADLOCK = Rules.of("bulls", pegs=3)
SHAPES = [Rules.of(pegs=3, symbols="1234"), PADLOCK, Rules.of(), Rules.of(pegs=5, symbols="123")]
NUMBERS = ["no", "one", "two", "three", "four", "five"]
PLACES = ["first", "second", "third", "fourth", "fifth"]
KINDS = {
    "easy": {"row", "count"},
    "medium": {"row", "count", "pair"},
    "hard": {"row", "count", "pair", "suppose"},
}


def marked(secret, guess):
    exact = sum(a == b for a, b in zip(secret, guess, strict=True))
    return Row(guess, exact, sum(min(secret.count(peg), guess.count(peg)) for peg in set(guess)) - exact)


def fitting(codes, rows):
    return [code for code in codes if all(marked(code, row.code) == row for row in rows)]


def holds(fact, code):
    return (
        code[fact.place - 1] in fact.symbols
        if fact.place
        else fact.min <= code.count(fact.symbol) <= fact.max
    )


def claims_in(text):
    """Yields a test for each claim about the secret that some text makes."""
    place = "|".join(PLACES)
    for symbol, no, places in re.findall(rf"\b(\d) is (not )?((?:(?:{place})(?:, | and | or )?)+)", text):
        for at in map(PLACES.index, re.findall(place, places)):
            yield lambda code, symbol=symbol, no=no, at=at: (code[at] == symbol) != bool(no)
    for symbol, at in re.findall(rf"(\d) for the ({place}) place", text):
        yield lambda code, symbol=symbol, at=at: code[PLACES.index(at)] == symbol
    for amounts in re.findall(
        r"(?:[Tt]he secret|that, it) has (.*?)(?:\.|, so |, which|, and (?:row|every|only|we)|$)", text
    ):
        for symbols in re.findall(r"\bno ((?:\d(?:, | or )?)+)", amounts):
            yield lambda code, symbols=symbols: not set(code) & set(symbols)
        for symbols in re.findall(r"at most one each of ((?:\d(?:, | and )?)+)", amounts):
            yield lambda code, symbols=symbols: all(
                code.count(each) <= 1 for each in re.findall(r"\d", symbols)
            )
        for another, symbol in re.findall(r"\ba(nother|n?) (\d)", amounts):
            yield lambda code, symbol=symbol, least=1 + (another == "nother"): code.count(symbol) >= least
        for count, symbol in re.findall(r"(\w+) more (\d)", amounts):
            yield lambda code, symbol=symbol, count=count: code.count(symbol) > NUMBERS.index(count)
        for how, count, symbol in re.findall(
            rf"(exactly |only |at most )?({'|'.join(NUMBERS[1:])}) (\d)", amounts
        ):
            allowed = {"": range(NUMBERS.index(count), 9), "at most ": range(NUMBERS.index(count) + 1)}
            wanted = allowed.get(how, [NUMBERS.index(count)])
            yield lambda code, symbol=symbol, wanted=wanted: code.count(symbol) in wanted


def check_steps(rules, rows, steps):
    """Checks each step against only what it cites, and returns the codes that have all the facts."""
    codes = every_code(rules)
    for step in steps:
        assert len(step.cites) == {"count": 0, "row": 1, "pair": 2}.get(step.kind, len(step.cites))
        cited = fitting(codes, [rows[number - 1] for number in step.cites])
        assert step.facts and all(holds(fact, code) for fact in step.facts for code in cited), step
        assert {
            int(number)
            for found in re.findall(r"[Rr]ows? (\d+)(?: and (\d+) have)?", step.text)
            for number in found
            if number
        } == set(step.cites)
        for number, count, kind in re.findall(
            rf"[Rr]ow (\d+) has (?:only )?({'|'.join(NUMBERS)}) (peg|mark)", step.text
        ):
            row = rows[int(number) - 1]
            assert NUMBERS.index(count) == row.exact + (row.misplaced if kind == "mark" else 0)
        claims = list(claims_in(step.chain[-1] if step.chain else step.text))
        assert claims and all(claim(code) for claim in claims for code in cited), step.text
        assert step.text.isascii() and step.text[0].isupper() and "show" not in step.text
        codes = [code for code in codes if all(holds(fact, code) for fact in step.facts)]
    return codes


@pytest.mark.parametrize("count", [4, pytest.param(25, marks=pytest.mark.slow)])
@pytest.mark.parametrize("level", PUZZLE_LEVELS)
@pytest.mark.parametrize("rules", SHAPES, ids=lambda rules: f"{rules.pegs} of {len(rules.symbols)}")
def test_a_puzzle_has_one_answer_a_sound_proof_and_nothing_to_spare(rules, level, count):
    made = list(islice(puzzles(rules, level, count), count))
    assert len({frozenset(puzzle.rows) for puzzle in made}) == count
    for puzzle in made:
        rows, steps = puzzle.rows, puzzle.steps
        assert fitting(every_code(rules), rows) == check_steps(rules, rows, steps) == [puzzle.answer]
        assert puzzle.answer not in [row.code for row in rows]
        fixed = {fact.place: fact.symbols for step in steps for fact in step.facts if fact.place}
        assert "".join(fixed[place] for place in sorted(fixed)) == puzzle.answer
        assert next(name for name, kinds in KINDS.items() if {step.kind for step in steps} <= kinds) == level
        assert not any(
            Reasoner(rules, rows).solves(easier) for easier in PUZZLE_LEVELS[: PUZZLE_LEVELS.index(level)]
        )
        assert not any(Reasoner(rules, rows[:n] + rows[n + 1 :]).solves(level) for n in range(len(rows)))
        reasoner = Reasoner(rules, rows)
        methods = reasoner.needed(reasoner.steps(level), reasoner.claims.is_solved)
        without = (reasoner.after(methods[:n] + methods[n + 1 :]) for n in range(len(methods)))
        assert len(methods) == len(steps) and not any(map(reasoner.claims.is_solved, without))
        assert (explain(rules, rows).steps, explain(rules, rows).level) == (steps, level)


@pytest.mark.parametrize("rules", SHAPES, ids=lambda rules: f"{rules.pegs} of {len(rules.symbols)}")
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
    assert found.steps[0].text == "Row 4 has no marks, so the secret has no 3, 7 or 8."


def test_a_seed_repeats_and_every_rung_has_puzzles():
    for _, rules, level in LADDER:
        assert (
            next(puzzles(rules, level, 7)) == next(puzzles(rules, level, 7)) != next(puzzles(rules, level, 8))
        )


@pytest.mark.parametrize(("level", "says"), [("hard", "no hard puzzles"), ("easy", r"only \d+ easy puzzles")])
def test_the_search_gives_up_when_there_are_no_more(monkeypatch, level, says):
    ticks = iter(range(10**9))
    monkeypatch.setattr(make.time, "monotonic", lambda: next(ticks) / 100)
    with pytest.raises(MastermindError, match=says):
        list(puzzles(Rules.of(pegs=2, symbols="12"), level, 1))
