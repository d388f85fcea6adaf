"""Solving puzzles, and the way up the ladder."""

from itertools import takewhile

from mastermind_client.plan import Plan
from mastermind_client.session.solving import Solving
from mastermind_client.storage.puzzles import Begun, Progress, recall, remember
from mastermind_shared import Row, Rules
from mastermind_shared.rows import parse_rows
from mastermind_solver.puzzles import ENOUGH, LADDER
from mastermind_solver.puzzles.make import puzzles
from tests.client.flows import running

PADLOCK = [Row("682", 1, 0), Row("614", 0, 1), Row("206", 0, 2), Row("738", 0, 0), Row("780", 0, 1)]


def padlock():
    return Solving.of_rows(Rules.of("bulls", pegs=3), PADLOCK)


def test_a_puzzle_counts_once_however_often_it_is_solved():
    solving = padlock()
    solving.answer("062")
    assert not solving.done and recall().solved == {solving.kind: 0}
    for each in solving, solving, padlock():
        each.answer("042")
        assert each.done and recall().solved == {solving.kind: 1}


def test_the_next_rung_is_suggested_after_enough_and_never_past_the_top():
    for rung, after in (LADDER[0], 1), (LADDER[-1], None):
        made = puzzles(rung.rules, rung.level, 1)
        suggested = []
        for _ in range(ENOUGH):
            solving = Solving.of_rows(rung.rules, next(made).rows)
            solving.answer(solving.puzzle.answer)
            suggested.append(solving.next_rung)
        assert suggested == [None] * (ENOUGH - 1) + [after]


def test_help_keeps_the_players_own_notes():
    solving = padlock()
    solving.note(0, "01")
    solving.help()
    solving.help()
    assert solving.begun.told and solving.begun.notes[0] == "01" and "7" not in solving.begun.notes[1]


H = parse_rows(["1354=0,2", "3343=0,1", "5226=1,2", "1665=0,1"], Rules.of())


def all_help(solving):
    return [*takewhile(lambda text: "Enter it" not in text, (solving.help().text for _ in range(99)))]


def test_help_gives_one_deduction_a_press_and_skips_no_count_that_the_notes_lack():
    solving = Solving.of_rows(Rules.of(), H)
    for place in range(4):
        solving.note(place, "23456")
    said = all_help(solving)
    assert any("at most one 4" in text for text in said) and max(len(text.split()) for text in said) <= 30
    assert solving.begun.notes == list("4522")


def test_progress_through_the_longer_proof_of_an_earlier_release_goes_on():
    remember(Progress(begun=[Begun(Rules.of(), tuple(H), notes=["123456"] * 4, told=20)]))
    solving = Solving.of_rows(Rules.of(), H)
    assert all_help(solving)[0].startswith("Look at row 1") and solving.begun.notes == list("4522")


async def test_an_unsolved_puzzle_comes_back_and_a_solved_one_does_not(monkeypatch):
    seeds = iter(range(1, 9))
    monkeypatch.setattr("mastermind_client.session.puzzle.new_seed", lambda: next(seeds))

    async def dealt():
        async with running(Plan("puzzle")) as flow:
            await flow.reach(lambda: flow.solving)
            return flow.solving

    first = await dealt()
    assert (await dealt()).puzzle.rows == first.puzzle.rows
    first.answer(first.puzzle.answer)
    assert (await dealt()).puzzle.rows != first.puzzle.rows
