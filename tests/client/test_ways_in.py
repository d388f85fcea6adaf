"""Flags, links and names, as people give them."""

import datetime

import pytest
from rich.cells import cell_len

from mastermind_client import cli, planning
from mastermind_client.tui.widgets.layout import shortened
from mastermind_shared.errors import UsageError
from tests.support.processes import run

PAGE = "http://192.0.2.20:1296/"  # never dialled


def plan_of(*flags):
    given = cli._parser().parse_intermixed_args(cli._with_links_as_servers(list(flags)))
    if plan := planning.puzzle_plan(given):
        return plan
    planning.take_invitation(given)
    return planning.game_plan(given, usual_name="Ann")


@pytest.mark.parametrize(
    "flags", [("--daily", "den", "--date", "2026/12/8"), (f"{PAGE}?daily=den&date=2026-12-08",)]
)
def test_a_day_is_named_by_a_flag_or_a_link(flags):
    plan = plan_of(*flags)
    assert (plan.room, plan.date) == ("den", datetime.date(2026, 12, 8))


def test_a_puzzles_link_brings_its_rules_level_and_seed():
    plan = plan_of(f"{PAGE}?puzzle&pegs=3&level=Hard&seed=21")
    assert (plan.terms.rules.pegs, plan.puzzle_level, plan.seed) == (3, "hard", 21)


@pytest.mark.parametrize(
    ("flags", "says"),
    [
        (["--date", "2026-12-08"], "add --daily"),
        (["--daily", "--date", "8/12/26"], "the year first"),
        ([f"{PAGE}?puzzle&level=fiendish"], "easy, medium or hard"),
        ([f"{PAGE}?puzzle&sheet"], "worksheet"),
    ],
)
def test_nothing_is_ignored_silently(flags, says):
    with pytest.raises(UsageError, match=says):
        plan_of(*flags)


@pytest.mark.parametrize("width", [9, 12, 16])
@pytest.mark.parametrize(
    "names",
    [
        ("Alexandria Montgomery", "Alexandria Montenegro", "Alexandria Smith"),
        ("東京都立第一高校の山田太郎", "東京都立第一高校の山田花子"),
        ("عبد الرحمن بن محمد الأول", "عبد الرحمن بن محمد الثاني"),
    ],
)
def test_long_names_are_told_apart(names, width):
    shown = {shortened(name, width, names) for name in names}
    assert len(shown) == len(names) and max(map(cell_len, shown)) <= width


@pytest.mark.slow
def test_line_ends_marks_blank_lines_and_other_digits_change_nothing_in_a_pipe():
    flags = "--solo", "--role", "setter", "--level", "perfect"
    clean = run("mastermind-client", *flags, stdin="1234\n")
    messy = run("mastermind-client", *flags, stdin="\ufeff\r\n \r\n\ufeff١٢٣٤\r\n\r\n")
    games = [done.stdout.partition("mastermind-client review")[0] for done in (clean, messy)]  # Ids differ.
    assert "broke the code" in games[0] and games[0] == games[1]
