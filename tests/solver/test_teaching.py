"""Nudges and debriefs, with each fact that they state checked by brute force."""

import re
from random import Random

import pytest

from mastermind_shared import Rules
from mastermind_solver.debrief import debrief
from mastermind_solver.nudge import nudge
from tests.solver.brute import every_code
from tests.solver.test_puzzles import NUMBERS, SHAPES, claims_in, fitting, marked
from tests.solver.test_review import fact_from, marks_from

CLASSIC = Rules.of()


def play(rules, secret, random, heed):
    rows = []
    while len(rows) < rules.turns and not (rows and rows[-1].code == secret):
        heeded = [row for row in rows if random.random() < heed]
        rows.append(marked(secret, random.choice(fitting(every_code(rules), heeded))))
    return rows


@pytest.mark.parametrize("rules", SHAPES, ids=lambda rules: f"{rules.pegs} of {len(rules.symbols)}")
def test_a_nudge_follows_from_the_rows_that_it_cites(rules):
    random, kinds = Random(1), set()
    for _ in range(12):
        rows = play(rules, random.choice(every_code(rules)), random, 0.9)
        for turn in range(1, len(rows)):
            found = nudge(rules, rows[:turn])
            codes = fitting(every_code(rules), [rows[number - 1] for number in found.cites])
            kinds.add(kept := re.search(r"keeps exactly (\w+) of its pegs, with (\w+) in", found.text))
            if kept:
                total, exact = (NUMBERS.index(word.replace("none", "no")) for word in kept.groups())
                assert {marked(code, rows[turn - 1].code).marks for code in codes} == {(exact, total - exact)}
            else:
                claims = list(claims_in(found.text))
                assert claims and all(claim(code) for claim in claims for code in codes), found.text
            assert not re.search(r"\d is|secret has (a|no) ", found.look)
    assert None in kinds


@pytest.mark.parametrize("seed", range(8))
def test_a_debrief_counts_the_room_and_answers_truly(seed):
    random = Random(seed)
    secret = random.choice(every_code(CLASSIC))
    games = [play(CLASSIC, secret, random, 0.6)[: random.choice([4, 12])] for _ in range(8)]
    found = debrief(CLASSIC, secret, [[row.code for row in rows] for rows in games])
    needed = sorted(len(rows) for rows in games if rows[-1].code == secret)
    assert [n for n, count in enumerate(found.counts, 1) for _ in range(count)] == needed
    assert found.average == (round(sum(needed) / len(needed), 1) if needed else None)
    assert found.unbroken == len(games) - len(needed) and list(found.rows) in [rows[:6] for rows in games]
    assert any(answer.text.startswith("No") for answer in found.answers)
    for turn, answer in enumerate(found.answers, 1):
        code, earlier = found.rows[turn].code, found.rows[:turn]
        assert answer.text.startswith("Yes") == bool(fitting([code], earlier))
        assert ("was the secret" in answer.text) == (code == secret)
        for number, would, did in re.findall(
            r"row (\d) would have got (.*?), but it got (.*?)\.", answer.text
        ):
            row = earlier[int(number) - 1]
            assert marked(code, row.code).marks == marks_from(would) != marks_from(did) == row.marks
        for numbers, fact in re.findall(
            r"Rows? ([^.]+) shows? that (.+?)(?:, and this guess has \w+)?\.", answer.text
        ):
            cited = [earlier[int(number) - 1] for number in re.findall(r"\d", numbers)]
            assert all(map(fact_from(fact), fitting(every_code(CLASSIC), cited)))


def test_luck_earns_no_honour_and_neither_does_a_sloppy_win():
    careful, sloppy = ["1122", "1344", "3526", "3632"], ["1122", "1111", "3632"]
    assert debrief(CLASSIC, "3632", [["3632"], ["1122", "3632"], sloppy, careful, careful[:3]]).best == (3,)
    assert debrief(CLASSIC, "3632", [["3632"], []]).best == () == debrief(CLASSIC, "3632", []).rows
    assert debrief(CLASSIC, "3632", [sloppy, ["1111", "2222", "3333", "3344", "3632"]]).best == ()


def test_the_game_to_discuss_is_not_the_winners_unless_there_is_no_other():
    winner, slower = ["1122", "1111", "3632"], ["1122", "1344", "3526", "3632"]
    for games, shown in ([winner, slower], slower), ([winner, ["1234"], []], winner):
        assert [row.code for row in debrief(CLASSIC, "3632", games).rows] == shown
