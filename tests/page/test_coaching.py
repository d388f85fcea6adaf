"""Hints, reviews and the chart of guesses lost, as the page shows them."""

import json

import psutil
import pytest
from playwright.sync_api import expect

from tests.support.browser import button, draft, enter, press, says, sit
from tests.support.processes import run

pytestmark = pytest.mark.slow

GUESSES = "1123", "1456", "4426", "3446"
ROWS = "1123=0,1", "1456=2,0", "4426=2,1", "3446=4,0"


def win(page, against, guesses=GUESSES):
    against(page, guesses[-1])
    for guess in guesses:
        enter(page, guess)
    says(page, "You win!")


def test_a_review_steps_through_the_labs_own_notes_and_stats_chart_the_loss(visit, against, server):
    review = json.loads(run("mastermind-lab", "review", "--json", *ROWS).stdout)
    page = visit()
    win(page, against)
    says(page, "needs 4.3 guesses", "#figures")
    expect(button(page, "Hint")).to_have_count(0)
    assert psutil.Process(server.popen.pid).children() == []
    press(page, "Review")
    expect(page.locator("#notes p")).to_have_text(review["notes"])
    expect(page.locator(".left")).to_have_text(["1,296", "276", "24", "3", "1"])
    for turn, row in enumerate(review["rows"], 1):
        page.keyboard.press("ArrowRight")
        says(page, f"Guess {turn}: " + (f"lost {row['lost']:.2f}" if row["lost"] else "optimal"), "#notes h3")
        expect(page.locator("#notes p")).to_have_text(row["notes"])
        expect(page.locator(".cited .turn")).to_have_text([str(cited) for cited in row["cites"]])
    press(page, "Done")
    win(page, against, ["1123"])
    press(page, "Your games")
    expect(page.locator(".chart")).to_have_attribute(
        "aria-label", "Guesses lost, oldest game first: 0.39, 0.00"
    )


def test_hints_win_a_game_which_is_counted_apart(visit):
    page = visit()
    press(page, "Play the computer")
    for turn in range(1, 7):
        page.locator(f"#result, #heading:has-text('guess {turn} of')").wait_for()
        if page.locator("#result").count():
            break
        press(page, "Hint")
        expect(page.locator(".now .hole")).to_have_count(0)
        if turn == 1:
            assert draft(page) == "1123"
            says(page, "The best guess, with 1,296 codes left.", "#note")
        press(page, "Guess")
    says(page, "You win!")
    press(page, "Your games")
    says(page, "Classic, with hints", "#sheet")


def test_a_busy_coach_says_so_and_can_be_asked_again(visit, against):
    page = visit()
    win(page, against)
    page.evaluate(
        """() => {
            const real = fetch;
            window.fetch = async () => {
                window.fetch = real;
                return new Response('{"message": "the coach is busy"}', {status: 429});
            };
        }"""
    )
    press(page, "Review")
    says(page, "The coach is busy.", "#sheet")
    press(page, "Try again")
    says(page, "The whole game", "#notes")


def test_other_rules_get_their_par_from_the_coach(visit, against):
    page = visit()
    against(page, "12", rules={"pegs": 2, "symbols": "12"})
    enter(page, "12")
    says(page, "needs 2.0 guesses", "#figures")


@pytest.mark.parametrize(("flags", "rules"), [(["--no-coach"], {}), ([], {"pegs": 8})])
def test_neither_is_offered_with_no_coach_or_too_many_codes(visit, server, start_server, flags, rules):
    server.close()
    start_server(*flags, port=server.port)
    page = visit()
    sit(page, opponent="computer", rules=rules | {"turns": 1})
    says(page, "guess 1")
    expect(button(page, "Hint")).to_have_count(0)
    enter(page, "1" * rules.get("pegs", 4))
    expect(button(page, "Play again")).to_be_visible()
    expect(button(page, "Review")).to_have_count(0)
