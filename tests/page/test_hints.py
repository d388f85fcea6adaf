"""The coach's hints, in a game against the computer."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import draft, enter, press, says, sit

pytestmark = pytest.mark.slow


def test_hints_win_a_game_which_is_counted_apart(visit):
    page = visit()
    press(page, "Play the computer")
    for turn in range(1, 7):
        page.locator(f"#result, #heading:has-text('guess {turn} of')").wait_for()
        if page.locator("#result").count():
            break
        press(page, "Hint")
        if turn > 1:
            expect(page.locator("#rows .cited").first).to_be_visible()
            press(page, "More")
            assert draft(page) == "____"
            while page.locator("#note .picture").count():
                press(page, "More")
        expect(page.locator(".now .hole")).to_have_count(0)
        if turn == 1:
            assert draft(page) == "1123"
            says(page, "The best guess, with 1,296 codes left.", "#note")
        press(page, "Guess")
    says(page, "You win!")
    press(page, "Review")
    says(page, "the coach’s hint", "#notes h3")
    press(page, "Close", "Your games")
    says(page, "Classic, with hints", "#sheet")


def test_a_row_that_a_hint_cites_stays_in_view_and_a_row_that_fits_is_told_so(visit):
    page = visit()
    sit(page, opponent="computer", rules={"pegs": 5})
    for turn, guess in enumerate(["11111", "22222", "33333", "44444", "55555", "66666", "66666\n"], 1):
        says(page, f"guess {turn} of")
        enter(page, guess)
    says(page, "guess 8 of")
    page.keyboard.type("11111")
    press(page, "Hint")
    says(page, "row 1 would get", "#note.clash")
    for row in page.locator("#rows .cited"), page.locator("#rows .now"):
        expect(row).to_be_in_viewport(ratio=0.8)
    found = [row.locator(".exact").count() for row in page.locator("#rows .marked").all()[:6]]
    fits = "".join(str(symbol) * count for symbol, count in enumerate(found, 1))
    page.keyboard.press("ArrowDown")
    page.keyboard.type(fits[::-1])
    press(page, "More")
    says(page, "fits every row", "#note")


def test_a_hint_that_is_late_is_dropped_and_one_that_hangs_is_given_up(visit):
    visit.device.clock.install()
    page, asked = visit(), []
    page.route("**/coach/hint*", lambda route: asked.append(route))
    press(page, "Play the computer", "Hint")
    says(page, "thinking", "#note")
    page.keyboard.type("65")
    with page.expect_response("**/coach/hint*"):
        asked[0].fulfill(json={"code": "1123", "remaining": 9, "proven": True, "probe": False})
    press(page, "Hint")
    page.clock.fast_forward(16_000)
    says(page, "out of reach", "#trouble")
    assert draft(page) == "65__"
