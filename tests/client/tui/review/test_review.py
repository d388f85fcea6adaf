"""The review as a screen of its own."""

import asyncio
import re

import pytest

from mastermind_client.plan import Plan
from mastermind_client.storage import losses
from mastermind_client.tui.review.screen import Played, Review
from mastermind_shared import Rules
from tests.client.boards import playing, screen
from tests.client.states import state


def signs(pilot):
    return re.findall(r"│ ([▶»]) ?(\d+)", screen(pilot.app))


async def test_keys_and_the_mouse_step_through_the_rows_and_mark_those_cited():
    game = state("1122", "1344", "1344", "3632")
    async with playing(Plan("duel"), start_screen=True) as pilot:
        await pilot.see("More ways to play")
        await pilot.app.push_screen(Review(Played(game.rules, game.rows, "3632", game.game)))
        await pilot.see("guess 3 is the one to learn from")
        assert "Luck:" not in screen(pilot.app) and losses.recall(game.game) >= 1
        await pilot.press("f")
        await pilot.see("Luck:")
        await pilot.see("Row 3  44 codes → 44")
        assert signs(pilot) == [("»", "2"), ("▶", "3")]
        bars = [len(bar) for bar in re.findall(r"\d (▬*) *│", screen(pilot.app))]
        assert bars == sorted(bars, reverse=True) and (bars[0], bars[-1]) == (8, 0)
        await pilot.click_on(" 6 ", line="● ● ● ●")
        await pilot.see("Row 4")


@pytest.mark.slow
async def test_a_mistake_is_tried_again_and_as_a_puzzle_where_one_code_was_left():
    game = state("1122", "1344", "1344", "3526", "1462", "6666", "3632")
    async with playing(Plan("duel"), start_screen=True) as pilot:
        await pilot.see("More ways to play")
        await pilot.app.push_screen(Review(Played(game.rules, game.rows, "3632", hints=[4])))
        await pilot.see("Can you find a better guess 3?")
        assert "Better" not in screen(pilot.app) and "already played" not in screen(pilot.app)
        await pilot.press("t")
        await pilot.see("What else could guess 3 be?")
        await pilot.press(*"3526", "enter")
        await pilot.see("Your second try")
        await pilot.see("Row 3  44 codes → 7")
        await pilot.press("escape")
        await pilot.see("to learn from")
        await pilot.press("space")
        await pilot.see("A mistake")
        await pilot.press("down")
        await pilot.see("The coach's hint")
        await pilot.press("down", "down", "t")
        await pilot.see("Find the one code that fits")
        await pilot.press(*"3632", "enter")
        await pilot.see("Yes! 3632")


@pytest.mark.slow
@pytest.mark.parametrize("size", [(80, 24), (50, 16)])
async def test_a_long_game_keeps_its_row_in_view_and_a_huge_one_says_why_it_has_no_notes(size):
    long = state(*["1111"] * 49, "3632", rules=Rules.of(turns=50))
    huge = state("12345678", secret="12345678", rules=Rules.of(pegs=8, symbols="12345678"))
    async with playing(Plan("duel"), size, start_screen=True) as pilot:
        await pilot.see("Play")
        await pilot.app.push_screen(Review(Played(long.rules, long.rows, "3632", "g1")))
        await pilot.see("guess 2 is the one")
        await pilot.press("end")
        await pilot.see("▶50")
        await pilot.see("Row 50")
        await pilot.app.push_screen(Review(Played(huge.rules, huge.rows, "3632", "g2")))
        await pilot.see("This game is too large")


async def test_a_review_may_be_closed_at_any_moment_while_it_opens():
    """As it is when the next round of a race starts."""
    game = state("1122", "3632")
    async with playing(Plan("duel"), start_screen=True) as pilot:
        await pilot.see("More ways to play")
        for ticks in range(12):
            pilot.app.push_screen(review := Review(Played(game.rules, game.rows, "3632", game.game)))
            for _ in range(ticks):
                await asyncio.sleep(0)
            await review.dismiss()
            await pilot.see("More ways to play")
