"""The help that comes before a hint, with each fact that it states checked by brute force."""

import re
from random import Random

import pytest

from mastermind_shared import Row, Rules
from mastermind_solver.nudge import nudge
from tests.solver.brute import SHAPES, every_code, fitting, marked, play, shape_id
from tests.solver.presses import check_presses
from tests.solver.sentences import NUMBERS, claims_in


@pytest.mark.parametrize("rules", SHAPES, ids=shape_id)
def test_a_nudge_follows_from_the_rows_that_it_cites(rules):
    random, kinds = Random(1), set()
    for _ in range(12):
        rows = play(rules, random.choice(every_code(rules)), random, 0.9)
        for turn in range(1, len(rows)):
            found = nudge(rules, rows[:turn])
            codes = fitting(every_code(rules), [rows[number - 1] for number in found.cites])
            kept = re.search(r"keep (?:exactly )?(\w+) of its pegs(?:, with (\w+) in)?", found.text)
            kinds.add("what to keep" if kept else "deduction")
            if kept:
                total, exact = (NUMBERS.index(word.replace("none", "no")) for word in kept.groups("no"))
                assert {marked(code, rows[turn - 1].code).marks for code in codes} == {(exact, total - exact)}
            else:
                check_presses(rules, rows, found.presses)
            assert found.text == " ".join(press.text for press in found.presses)
            assert found.look and not list(claims_in(found.look))
    assert kinds == {"what to keep", "deduction"}


def test_a_nudge_looks_where_it_begins_and_cites_no_notes():
    rows = [Row("1111", 1, 0), Row("2222", 1, 0), Row("1122", 1, 1), Row("3344", 0, 2)]
    found = nudge(Rules.of(), rows)
    assert [int(number) for number in re.findall(r"\d", found.look)] == [
        lit.row for lit in found.presses[0].rows
    ]
    assert "notes" not in found.text
