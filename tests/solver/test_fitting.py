"""Which row a code, or the start of one, does not fit."""

from itertools import product

from mastermind_shared import Rules
from mastermind_shared.rows import parse_rows
from mastermind_solver.fitting import misfit
from tests.cases import each_case
from tests.solver.brute import every_code, fitting, marked


@each_case("fitting")
def test_which_row_some_pegs_do_not_fit(case):
    found = misfit(case["pegs"], parse_rows(case["rows"], Rules.of()))
    assert found == (case["row"] and (case["row"], case["text"]))


def test_no_code_with_those_pegs_fits_the_row_that_is_named():
    codes = every_code(Rules.of(pegs=3, symbols="123"))
    for pegs, row in product(
        map("".join, product("123 ", repeat=3)), {marked(*pair) for pair in product(codes, codes)}
    ):
        fits = fitting(
            [code for code in codes if all(a in (b, " ") for a, b in zip(pegs, code, strict=True))], [row]
        )
        assert not fits if misfit(pegs, [row]) else fits or " " in pegs
