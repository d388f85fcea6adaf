"""The coach looks back at a game: par, a review, and a second try at one of its rows."""

import json

import psutil
import pytest
from playwright.sync_api import expect

from tests.page.checks import check
from tests.page.node import evaluate
from tests.support.browser import button, enter, press, says, sit
from tests.support.processes import run

pytestmark = pytest.mark.slow

GUESSES = "1123", "1456", "4426", "3446"
ROWS = "1123=0,1", "1456=2,0", "4426=2,1", "3446=4,0"


def win(page, against, guesses=GUESSES):
    against(page, guesses[-1])
    for guess in guesses:
        enter(page, guess)
    says(page, f"You needed {len(guesses)} guess")


def test_a_review_steps_through_the_labs_own_notes_and_stats_chart_the_loss(visit, against, server):
    review = json.loads(run("mastermind-lab", "review", "--json", *ROWS).stdout)
    page = visit()
    win(page, against)
    says(page, "needs 4.3 guesses", "#figures")
    expect(page.locator("#hint")).to_have_count(0)
    assert psutil.Process(server.popen.pid).children() == []
    press(page, "Review", "Show me why")
    says(page, review["headline"], "#headline")
    says(page, "Guess 3: a weak guess", "#notes h3")
    press(page, "Figures")
    for note in review["notes"]:
        says(page, note, "#notes")
    expect(page.locator(".left")).to_have_text(["1,296", "276", "24", "3", "1"])
    for row in review["rows"]:
        for shown in row.get("presses", [None]):
            page.keyboard.press("ArrowRight")
            says(page, row["verdict"], "#notes h3")
            expect(page.locator("#notes .sentence")).to_have_text(
                [evaluate("press.spoken(given)", shown["text"])] if shown else []
            )
            lit = (shown or {}).get("rows", [])
            expect(page.locator(".cited .turn")).to_have_text([str(each["row"]) for each in lit])
    press(page, "Done")
    win(page, against, ["1123"])
    press(page, "Your games")
    expect(page.locator(".chart")).to_have_attribute(
        "aria-label", "Extra guesses, oldest game first: 0.39, 0.00"
    )


def test_a_busy_coach_says_so_and_can_be_asked_again(visit, against):
    page = visit()
    win(page, against)
    page.evaluate(
        """() => {
            const real = fetch;
            window.fetch = async (url, options) => {
                if (!url.startsWith("coach/")) return real(url, options);
                window.fetch = real;
                return new Response('{"message": "the coach is busy"}', {status: 429});
            };
        }"""
    )
    press(page, "Review")
    says(page, "The coach is busy.", "#sheet")
    press(page, "Ask again", "Show me why")
    says(page, "Broken in 4", "#headline")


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
    expect(page.locator("#hint")).to_have_count(0)
    enter(page, "1" * rules.get("pegs", 4))
    expect(button(page, "Play again")).to_be_visible()
    expect(page.locator(".review-button")).to_have_count(0)


def test_a_mistake_is_tried_again_and_as_a_puzzle_where_one_code_was_left(visit, against):
    page = visit(width=320)
    # The page asks before it plays a guess again, and a second Enter says yes.
    win(page, against, ["1122", "1344", "1344\n", "3526", "1462", "6666", "3632"])
    press(page, "Review")
    says(page, "Try guess 3 again", "#sheet-title")
    expect(page.locator("#sheet .pegs")).to_have_text(["1344", "1122", "1344", ""])
    check(page, "#judge")
    enter(page, "3526")
    says(page, "Your second try", "#sheet-title")
    expect(page.locator("#reviewed .now")).to_be_visible()
    expect(page.locator("#reviewed .secret")).to_have_count(0)
    expect(page.locator("#reviewed .now .left")).to_have_text("7")
    press(page, "Close")
    says(page, "Guess 3: a mistake", "#notes h3")
    check(page, ".trial")
    press(page, "Next")
    check(page, ".codes-bar")
    for _ in range(3):
        page.keyboard.press("ArrowDown")
    with page.context.expect_page() as opened:
        press(page, "Try it as a puzzle")
    says(opened.value, "Find the one code", "#said")
    enter(opened.value, "3632")
    says(opened.value, "Yes!", "#said")


def test_a_lit_row_stays_in_view_in_a_long_game_and_stats_lead_to_practice(visit, against):
    page = visit()
    win(page, against, ["1122", "1111", "1112", "1121", "1211", "2111", "2211", "2112", "3456"])
    press(page, "Review", "Show me why")
    page.keyboard.press("End")
    page.keyboard.press("ArrowUp")
    says(page, "row 1 would get", "#notes")
    for part in ".cited", "#reviewed .now", "#notes .sentence":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.9)
    press(page, "Close", "Your games")
    says(page, "made 7 times latelyKeeping too many pegs", "#slip")
    says(page, "0 puzzles solved", "#puzzles-solved")
    check(page, "#slip")
    for turn in 2, 3:
        press(page, "Practise it")
        says(page, f"Try guess {turn} again", "#sheet-title")
        says(page, "Remember: Keep only as many", "#sheet")
        press(page, "Close")
    press(page, "Practise it")
    says(page, "Try guess 4 again", "#sheet-title")
    enter(page, "1111")
    says(page, "a mistake", "#notes h3")
    expect(page.locator("#notes .better")).to_have_count(0)
    check(page, ".trial")
    press(page, "Next")
    expect(page.locator("#notes .better")).to_be_visible()
    press(page, "Try it again")
    says(page, "Try guess 4 again", "#sheet-title")
    enter(page, "3456")
    says(page, "Your second try", "#sheet-title")
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    press(page, "Another")
    says(page, "Try guess 5 again", "#sheet-title")
