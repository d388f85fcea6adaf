"""Past games, and what they add up to."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import confirm, enter, press, says

pytestmark = pytest.mark.slow


def test_stats_add_up_the_games_in_the_order_played(visit, against):
    page = visit()
    for guesses in ["1234"], [], ["1111", "2222", "1234"], ["1111", "2222", "1234"]:
        against(page)
        for guess in guesses:
            enter(page, guess)
        if not guesses:
            press(page, "Resign")
            confirm(page)
        expect(page.locator("#result")).to_be_visible()
    says(page, "Your average is 2.3 guesses.", "#figures")
    page = visit()
    press(page, "Your games")
    expect(page.locator(".tiles dd")).to_have_text(["4", "3", "2.3", "1"])
    expect(page.locator(".histogram b")).to_have_text(["1", "0", "2"])
    entries = ["you needed 3", "you needed 3", "you did not break it", "you needed 1"]
    expect(page.locator("#past summary span")).to_contain_text(entries)
