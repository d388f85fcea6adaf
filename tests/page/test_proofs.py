"""Every press of help follows from its lit rows and from the notes as the page draws them."""

from itertools import islice, pairwise
from random import Random

import msgspec
import pytest

from mastermind_shared import Row, Rules
from mastermind_solver.presses import Fact, Press
from mastermind_solver.puzzles import LADDER
from mastermind_solver.puzzles.make import explain, puzzles
from tests.page.node import evaluate
from tests.solver.brute import fitting
from tests.solver.presses import Notes, check_deduction, having

# Presses Help until it has no more, and then Back as often. Each press comes with the notes that it leaves.
WALK = """given.map(({puzzle: each, notes: own}) => {
    const work = {notes: own};
    const look = () => ({press: proof.shownPress(each, work) ?? null, ...proof.notesOf(each, work)});
    const onward = [look()];
    while (!proof.helpOnward(each, work).said) {
        Object.assign(work, proof.helpOnward(each, work).changes);
        onward.push(look());
    }
    const back = onward.slice(1).map(() => Object.assign(work, proof.helpBack(each, work).changes) && look());
    return {onward, back};
})"""


def as_drawn(rules, drawn):
    places = [Fact(place=place, symbols=symbols) for place, symbols in enumerate(drawn["places"], 1)]
    counts = [Fact(symbol=symbol, min=least, max=most) for symbol, (least, most) in drawn["counts"].items()]
    return Notes(rules).after(places + counts)


def own_notes(puzzle, random, chance):
    """A player has crossed out some of what is wrong, and perhaps one symbol everywhere."""
    absent = [symbol for symbol in puzzle.rules.symbols if symbol not in puzzle.answer][: int(chance > 0)]
    return [
        "".join(
            symbol
            for symbol in puzzle.rules.symbols
            if symbol == right or (symbol not in absent and random.random() >= chance)
        )
        for right in puzzle.answer
    ]


def check_walk(puzzle, onward):
    rules = puzzle.rules
    for before, after in pairwise(onward):
        if after["press"]["picture"][0]["kind"] == "look":
            assert after["pencil"] == before["ink"]
            continue
        press = msgspec.convert(after["press"], Press)
        notes = as_drawn(rules, before["pencil" if press.pencil else "ink"])
        lit = [puzzle.rows[each.row - 1] for each in press.rows]
        if press.pencil and not press.found and not press.clash:
            left = having(press.supposed, notes.codes())
        else:
            check_deduction(press, rules, puzzle.rows, notes)
            left = fitting(notes.codes(), lit)
        assert set(left) <= set(as_drawn(rules, after["pencil"]).codes()), press
        assert after["ink"] == (before["ink"] if press.pencil else after["pencil"])
    assert onward[-1]["ink"]["places"] == list(puzzle.answer)


@pytest.mark.parametrize("count", [2, pytest.param(20, marks=pytest.mark.slow)])
@pytest.mark.parametrize("rung", LADDER, ids=lambda rung: rung.name)
@pytest.mark.slow
def test_every_press_follows_from_the_screen_whatever_the_player_has_noted_and_back_retraces_it(rung, count):
    random = Random(count)
    made = list(islice(puzzles(rung.rules, rung.level, count), count))
    cases = [(puzzle, own_notes(puzzle, random, chance)) for puzzle in made for chance in (0, 0.2)]
    walks = evaluate(WALK, msgspec.to_builtins([{"puzzle": each, "notes": notes} for each, notes in cases]))
    for (puzzle, _), walk in zip(cases, walks, strict=True):
        check_walk(puzzle, walk["onward"])
        assert walk["back"] == walk["onward"][-2::-1]


def conclusions_at_each_press(*rows):
    puzzle = explain(Rules.of(), [Row(*row) for row in rows])
    script = """proof.allPresses(given).map(({text}, index) => {
        const work = {...proof.blankWork(given), pressed: index + 1, showing: true};
        return {text, ...proof.conclusions(given, work)};
    })"""
    return evaluate(script, msgspec.to_builtins(puzzle))


def test_a_count_that_a_supposition_breaks_stays_as_it_was_and_never_runs_backwards():
    shown = conclusions_at_each_press(("5454", 1, 2), ("2545", 1, 3), ("4514", 2, 0))
    assert all(least <= most for each in shown for least, most in each["counts"].values())
    assert [each["counts"]["4"] for each in shown if each["text"].startswith("But then")] == [[1, 1], [1, 1]]


def test_a_peg_is_settled_and_counted_only_by_the_press_that_says_so():
    shown = conclusions_at_each_press(("1354", 0, 2), ("3343", 0, 1), ("5226", 1, 2), ("1665", 0, 1))
    before, at = next(pair for pair in pairwise(shown) if pair[1]["text"].endswith("So 2 is fourth."))
    assert (before["settled"], before["counts"]["2"]) == (["", "", "", ""], [0, 2])
    assert (at["settled"], at["counts"]["2"]) == (["", "", "", "2"], [1, 2])


def test_a_screen_reader_hears_marks_as_words():
    sentences = ["Row 1 has no ●. Row 2 has two ●.", "It would get ●○○, but it got ○."]
    assert evaluate("given.map(press.spoken)", sentences) == [
        "Row 1 has no pegs in the right place. Row 2 has two pegs in the right place.",
        "It would get one in the right place and two in a wrong place, but it got one in a wrong place.",
    ]
