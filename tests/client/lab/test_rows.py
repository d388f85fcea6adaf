"""Rows as people type them."""

import json
import re
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import to_builtins

from mastermind_client.lab.position import read_rows
from mastermind_client.text.challenges import marks as shared_marks
from mastermind_client.text.pegs import show_rows
from mastermind_client.tui.widgets import drawing
from mastermind_server.storage.export import _flat
from mastermind_shared import BadCode, Row, Rules, mark
from mastermind_shared.codes import random_code
from mastermind_shared.rows import parse_row, parse_rows
from mastermind_shared.rules import PRESETS
from mastermind_solver import read_position
from tests.support.processes import run


@pytest.mark.parametrize(
    "typed",
    [
        *("1123=0,1", "1123 0 1", "1 1 2 3 0 1", "1123＝０，１", "1123=0A1B", "1123 0a1b", "1123: 0,1"),
        *("1123=1w 0b", "1123 = ○", "1123 o---", "1123=○1 ●0", "1123=0 exact, 1 misplaced", "0 1", "0A1B"),
        *("1123:0,1", "1 white", "1123 1 cow", "1123 W", "0 blacks and 1 white"),
        *("1123 - 0,1", "1123-0,1", "1123 -> 0,1", "1123→0,1", "1123 => ○", "1123 | 0 | 1", "١١٢٣=٠,١"),
        *("1123 no bulls and one cow.", "1. 1123 ○", "Row 2: 1123 0,1", "3) 1123=0,1", "1. 1. 2. 3. 0,1"),
        *("1123 ○···", "1123 O...", "│    2   1   1   2   3   ○ · · ·   │    breaker", "\ufeff1123=0,1\r"),
    ],
)
def test_how_a_row_is_typed_makes_no_difference(typed):
    assert parse_row(typed, Rules.of(), guess="1123") == Row("1123", 0, 1)


def test_a_letter_for_each_mark_is_read_unless_it_could_be_a_peg():
    assert parse_rows(["1123 BWW", "2445", "B", "W"], Rules.of()) == [Row("1123", 1, 2), Row("2445", 1, 1)]
    with pytest.raises(BadCode, match="marks are two numbers"):
        parse_row("bww", Rules.of("board"), guess="rrby")


@pytest.mark.parametrize(
    "typed",
    [
        "none",
        "(none)",
        "[]",
        "-",
        "0,0",
        "1123=none",
        "1123 nothing",
        "1123: Nothing is correct.",
        "1123 ····",
        "1123 -",
    ],
)
def test_no_marks(typed):
    assert parse_row(typed, Rules.of(), guess="1123") == Row("1123", 0, 0)


@pytest.mark.parametrize(
    "typed",
    [
        "---",
        "",
        ",",
        "''",
        "1123=",
        "1123=---",
        "1123",
        "-1,2",
        "1q2z",
        "popo",
        "1b 2b",
        "1. 123 1,0",
        "1 1 2 3 4 ●○",
    ],
)
def test_what_is_not_clearly_marks_is_refused(typed):
    with pytest.raises(BadCode):
        parse_row(typed, Rules.of(), guess="1123")


@pytest.mark.parametrize(
    "typed",
    [
        *("1123=0,1|2445=1,1", "1123=0,1 2445=1,1", "1123|0|1|2445|1|1", "1123=0,|1|2445=1,|1"),
        *("1123=0,1,|2445=1,1", "1123=0,1,2445=1,1", "1123 0 1;2445 1 1", "1123|=|0,1|2 4 4 5=1,1"),
        "1123|1|white|2445|1|black|1|white",
        *("1123 - 0,1|2445 - 1,1", "1123|-|0,1|2445|-|1,1", "1123 1 cow. 2445 1 bull and 1 cow."),
        *("1.|1123|○|2.|2445|●○", " 1. 1123  ○\r\n\n 2. 2445  ●○\n", "1123 0,1|2445|1,1"),
    ],
)
def test_how_rows_are_split_into_arguments_makes_no_difference(typed):
    assert parse_rows(typed.split("|"), Rules.of()) == [Row("1123", 0, 1), Row("2445", 1, 1)]


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("1123=0,1 2449=1,1", "row 2: 9 is not one of"),
        ("1123=0,1 2445", "row 2: '2445' needs its marks"),
        ("1123=1 2445=1,1", "row 1: marks are two numbers"),
        ("1123 3 1 2445 1 1", "row 1: .*impossible"),
        ("1123 1 bull and 2 hens 2445 1 1", "row 1: marks are two numbers"),
        ("1123=0,1 " * 50 + "1123 0 1", "at most 50 rows"),
        ("Find the code 1123 0 1", "row 1: .* is not a row"),
        ("1123 0 1 2449 1 1", "row 2: 9 is not one of"),
        ("1123 one is correct but wrongly placed", "row 1: write a clue as two numbers"),
    ],
)
def test_a_bad_row_is_named(typed, says):
    with pytest.raises(BadCode, match=says):
        parse_rows(typed.split(), Rules.of())


@st.composite
def games(draw):
    rules = Rules.of(draw(st.sampled_from(list(PRESETS))), pegs=draw(st.integers(2, 6)))
    random = draw(st.randoms(use_true_random=True))
    secret, *codes = (random_code(rules, random) for _ in range(draw(st.integers(2, 12))))
    return rules, [Row(code, *mark(secret, code)) for code in codes]


@given(games(), st.booleans(), st.booleans())
def test_whatever_is_printed_as_a_row_reads_back(game, colour, unicode):
    rules, rows = game
    with (
        patch("mastermind_client.text.pegs.colour_is_on", lambda: colour),
        patch("mastermind_client.text.pegs.can_print", lambda text: unicode or text.isascii()),
        patch("mastermind_client.text.challenges.can_print", lambda text: unicode or text.isascii()),
    ):
        listed = [re.sub(r"\x1b\[.*?m", "", line) for line in show_rows(rows, rules)]
        shared = [f"{row.code} {shared_marks(row.marks, rules)}" for row in rows]
    exported = _flat({"rows": to_builtins(rows)})["rows"]
    on_the_board = [
        f"│ {turn:3}   {'   '.join(row.code)}   {drawing.marks(row.marks, rules).plain} │"
        for turn, row in enumerate(rows, 1)
    ]
    for lines in listed, shared, [exported], on_the_board:
        assert parse_rows(lines, rules) == parse_rows(["\n".join(lines)], rules) == rows


def test_the_rows_of_a_review_and_of_a_solved_game_read_back():
    solved = run("mastermind-lab", "solve", "--secret", "3632").stdout
    reviewed = run("mastermind-lab", "review", "-", stdin=solved).stdout
    numbered = re.findall(r"^ \d\. .*", reviewed, re.MULTILINE)
    assert parse_rows(numbered, Rules.of()) == parse_rows([solved], Rules.of()) and len(numbered) == 5


@pytest.mark.parametrize("piped", ["\ufeff\r\n1123 ○\r\n\r\n2445 ●○\r\n", "1123=0,1\r2445=1,1"])
def test_rows_are_piped_in_with_a_dash(piped):
    explained = json.loads(run("mastermind-lab", "explain", "--json", "-", stdin=piped).stdout)
    assert [Row(**row) for row in explained["rows"]] == [Row("1123", 0, 1), Row("2445", 1, 1)]


def test_a_result_from_no_rows_says_so():
    assert "No rows were given" in run("mastermind-lab", "explain", stdin="1123=0,1").stdout
    assert "has no rows" in run("mastermind-lab", "explain", "-", stdin="\n").stderr
    assert "use mastermind-lab explain" in run("mastermind-lab", "puzzle", "682=1,0").stderr


@pytest.mark.parametrize(
    ("rows", "flags"),
    [
        ("682=1,0 614=0,1", "--pegs 3 --symbols 0-9"),
        ("rygc=1,0", "--rules kata"),
        ("12345 1 0", "--rules super"),
    ],
)
def test_rows_of_other_rules_are_told_the_flags_that_fit(rows, flags):
    with pytest.raises(BadCode, match=f"would fit with {flags}$"):
        read_rows(rows.split(), Rules.of())


def test_a_link_is_told_what_it_lacks():
    with pytest.raises(BadCode, match="would fit with &pegs=3&symbols=0123456789 in the link"):
        read_position([("row", "682=1,0")])
