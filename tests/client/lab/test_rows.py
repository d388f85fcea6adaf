"""Rows as people type them."""

import pytest

from mastermind_shared import BadCode, Row, Rules
from mastermind_shared.rows import parse_row, parse_rows


@pytest.mark.parametrize(
    "typed",
    [
        *("1123=0,1", "1123 0 1", "1 1 2 3 0 1", "1123＝０，１", "1123=0A1B", "1123 0a1b", "1123: 0,1"),
        *("1123=1w 0b", "1123 = ○", "1123 o---", "1123=○1 ●0", "1123=0 exact, 1 misplaced", "0 1", "0A1B"),
        *("1123:0,1", "1 white", "1123 1 cow", "0 blacks and 1 white"),
    ],
)
def test_how_a_row_is_typed_makes_no_difference(typed):
    assert parse_row(typed, Rules.of(), guess="1123") == Row("1123", 0, 1)


@pytest.mark.parametrize("typed", ["none", "(none)", "[]", "-", "0,0", "1123=none"])
def test_no_marks(typed):
    assert parse_row(typed, Rules.of(), guess="1123") == Row("1123", 0, 0)


@pytest.mark.parametrize(
    "typed", ["---", "", ",", "''", "1123=", "1123=---", "1123", "-1,2", "1q2z", "popo", "1b 2b"]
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
    ],
)
def test_a_bad_row_is_named(typed, says):
    with pytest.raises(BadCode, match=says):
        parse_rows(typed.split(), Rules.of())
