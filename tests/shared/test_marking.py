from enum import Enum
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mastermind_shared import BadCode, mark


@pytest.mark.parametrize(
    ("secret", "guess", "dots"), [("1121", "1241", "●●○"), ("6321", "1241", "●○"), ("1234", "1122", "●○")]
)
def test_digits_are_marked_in_dots(secret, guess, dots):
    assert mark(secret, guess).dots() == dots


@pytest.mark.parametrize(
    ("secret", "guess", "marks"),
    [
        ("r y g b", "b g c c", ["m", "m"]),
        ("r y g b", "r b c y", ["p", "m", "m"]),
        ("r y g b", "c c c c", []),
        ("r y g b", "b c c c", ["m"]),
        ("r y g b", "r c c c", ["p"]),
        ("rygc", "rrrr", ["p"]),
        ("red pink green blue", "pink red green blue", ["p", "p", "m", "m"]),
        ("black blue brown grey", "b b b g", ["p"]),
        ("red yellow green cyan", "rycg", ["p", "p", "m", "m"]),
        ("fig pear plum", "plum pear fig", ["p", "m", "m"]),
        ("1 10 3 4", "10 1 3 4", ["p", "p", "m", "m"]),
        ("12 34", "12 43", ["p", "p", "m", "m"]),
        ("ryg cpo", "ryg opc", ["p", "p", "p", "p", "m", "m"]),
        ("1.2.3.4", "5.6.5.6", []),
        ("1/2/3/4", "1234", ["p"] * 4),
        (["red", "teal"], ["teal", "teal"], ["p"]),
    ],
)
def test_the_marker_takes_any_symbols(secret, guess, marks):
    assert mark(secret, guess).kata() == marks


class Colour(str, Enum):  # noqa: UP042 (str() of this older kind gives its name)
    RED = "r"
    GREEN = "g"


@pytest.mark.parametrize("secret", ["1234", 1234, (1, 2, 3, 4), list("1234"), np.arange(1, 5)], ids=repr)
@pytest.mark.parametrize("guess", ["1 2 4 5", 1245, [1, 2, 4, 5], tuple("1245")], ids=repr)
def test_the_form_of_a_code_makes_no_difference(secret, guess):
    assert mark(secret, guess) == (2, 1)


@pytest.mark.parametrize(
    ("secret", "guess", "marks"),
    [
        ("rg", ["Green", "R"], (0, 2)),
        ("rg", [Colour.RED, Colour.GREEN], (2, 0)),
        (["a", "A"], ["A", "a"], (0, 2)),
        ([0, "a", "A"], ["A", "A", 0], (0, 2)),
        ([], [], (0, 0)),
    ],
)
def test_symbols_are_read_as_text_only_beside_text(secret, guess, marks):
    assert mark(secret, guess) == marks


def test_codes_of_different_lengths_are_refused():
    with pytest.raises(BadCode, match="4 pegs and the guess has 3"):
        mark("1234", "123")


@pytest.mark.parametrize("stride", [37, pytest.param(1, marks=pytest.mark.slow)])
def test_every_classic_pair_agrees_with_counting_colours(stride):
    codes = ["".join(pegs) for pegs in product("123456", repeat=4)]
    pegs = np.array([list(code) for code in codes])
    exact = (pegs[:, None] == pegs[None]).sum(axis=2)
    colours = np.array([[code.count(colour) for colour in "123456"] for code in codes])
    paired = np.minimum(colours[:, None], colours[None]).sum(axis=2)
    for index in range(0, len(codes), stride):
        expected = list(zip(exact[index].tolist(), (paired[index] - exact[index]).tolist(), strict=True))
        assert [mark(codes[index], guess) for guess in codes] == expected


@given(st.lists(st.tuples(*[st.sampled_from("0123456789")] * 2), min_size=2, max_size=8))
def test_other_sizes_agree_with_crossing_pegs_off(pairs):
    secret, guess = ("".join(code) for code in zip(*pairs, strict=True))
    inexact = [(a, b) for a, b in pairs if a != b]
    left = [a for a, _ in inexact]
    for _, peg in inexact:
        if peg in left:
            left.remove(peg)
    assert mark(secret, guess) == mark(guess, secret) == (len(pairs) - len(inexact), len(inexact) - len(left))
