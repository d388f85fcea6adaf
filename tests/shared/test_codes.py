import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mastermind_shared import BadCode, BadRules, Rules, parse_code
from mastermind_shared.codes import random_code, read_symbols
from mastermind_shared.rules import PRESETS


@pytest.mark.parametrize(
    ("preset", "typed", "code"),
    [
        *(
            ("classic", typed, "1234")
            for typed in [
                *("1234", "1 2 3 4", "1,2,3,4", "1-2-3-4", "  1234  ", "“1234”", "[1, 2, 3, 4]", "１２３４"),
                *("\ufeff1234\r", "1;2;3;4", "1\t2\u00a03\u30004", "1–2—3−4", "（１，２，３，４）"),
                *("1/2/3/4", "1.2.3.4", "1234.", "1|2|3|4", "1:2:3:4", "１２３４。", "١٢٣٤", "۱۲۳۴", "१२३४"),
            ]
        ),
        ("kata", "r y g c", "rygc"),
        ("kata", "RYGC", "rygc"),
        ("kata", "['r', 'y', 'g', 'c']", "rygc"),
        ("kata", "Red, yellow, GREEN, cyan", "rygc"),
        ("board", "RBWO", "rbwo"),
        ("board", "Red blue yellow green.", "rbyg"),
        ("board", "RRRG", "rrrg"),
        ("bulls", "0395", "0395"),
    ],
)
def test_how_a_code_is_typed_makes_no_difference(preset, typed, code):
    assert parse_code(typed, PRESETS[preset]) == code


@pytest.mark.parametrize(
    ("preset", "typed", "error"),
    [
        ("classic", "123", "3 pegs given, 4 needed"),
        ("classic", "12345", "5 pegs given, 4 needed"),
        ("classic", "1237", "7 is not one of 1-6"),
        ("classic", "0123", "0 is not one of 1-6"),
        ("classic", "&é\"'", "& is not one of 1-6; hold Shift"),
        ("classic", "", "nothing typed"),
        ("classic", "12\x1b4", r"'\x1b' is not one of 1-6"),
        ("kata", "r y g b", "b is not one of r y g c p o; --symbols rygcpob adds it"),
        ("kata", "red pink red red", "pink is not one of r y g c p o"),
        ("kata", "red", "1 peg given, 4 needed"),
        ("bulls", "1123", "1 is repeated, and this game allows no repeats"),
    ],
)
def test_a_bad_code_is_explained(preset, typed, error):
    with pytest.raises(BadCode, match=re.escape(error)):
        parse_code(typed, PRESETS[preset])


def test_a_word_alone_is_pegs_and_not_a_colour():
    assert parse_code("cyan", Rules.of(symbols="acny")) == "cyan"


@given(st.text() | st.text("1234rygc ,-[]'１\ufeff", max_size=9), st.sampled_from(list(PRESETS.values())))
def test_any_text_is_a_legal_code_or_a_printable_error(text, rules):
    try:
        code = parse_code(text, rules)
    except BadCode as error:
        assert str(error).isprintable()
    else:
        assert len(code) == rules.pegs and set(code) <= set(rules.symbols)
        assert parse_code(code, rules) == code


@pytest.mark.parametrize("preset", ["classic", "bulls"])
def test_each_random_number_gives_a_different_legal_code(preset):
    rules = PRESETS[preset]

    class Counting:
        numbers = iter(range(rules.size))

        def randrange(self, stop):
            assert stop == rules.size
            return next(self.numbers)

    assert len({parse_code(random_code(rules, Counting()), rules) for _ in range(rules.size)}) == rules.size


@pytest.mark.parametrize(
    ("typed", "symbols"),
    [
        ("0-9", "0123456789"),
        ("1 – 4", "1234"),
        ("1-2-4", "124"),
        ("A..C", "abc"),
        ("red blue green", "rbg"),
        ("cyan", "cyan"),
    ],
)
def test_how_symbols_are_listed_makes_no_difference(typed, symbols):
    assert read_symbols(typed) == symbols


@pytest.mark.parametrize(
    ("typed", "says"), [("9-0", "not a range"), ("red black", "no black peg; choose from red")]
)
def test_symbols_that_cannot_be_read_are_explained(typed, says):
    with pytest.raises(BadRules, match=says):
        read_symbols(typed)


def test_the_presets():
    assert {name: (r.pegs, r.symbols, r.repeats, r.turns) for name, r in PRESETS.items()} == {
        "classic": (4, "123456", True, 12),
        "kata": (4, "rygcpo", True, 15),
        "board": (4, "rbygwo", True, 10),
        "super": (5, "12345678", True, 12),
        "bulls": (4, "0123456789", False, 10),
    }


@pytest.mark.parametrize(
    "changes",
    [
        *({"pegs": 1}, {"pegs": 9}, {"turns": 0}, {"turns": 51}, {"preset": "chess"}, {"preset": ""}),
        *({"symbols": text} for text in ("", "a", "aA", "ab!", "abé", "0123456789a")),
        {"pegs": 7, "repeats": False},
    ],
)
def test_impossible_rules_are_refused(changes):
    with pytest.raises(BadRules):
        Rules.of(**changes)
