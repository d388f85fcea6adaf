"""The debrief of a race's round, and its honour."""

import pytest
from playwright.sync_api import expect

from tests.page.checks import check
from tests.support.browser import button, confirm, press, says

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("coach", [True, False])
def test_a_round_has_its_debrief_and_its_honour_unless_there_is_no_coach(
    visit, server, start_server, racer, coach
):
    server.close()
    start_server(*([] if coach else ["--no-coach"]), port=server.port)
    screen = visit("?race&screen", 1280, 720)
    says(screen, "You have opened a new race", ".tip")
    winner, pupil = racer("Win"), racer("Ann")
    says(screen, "2 players")
    screen.keyboard.press("Space")
    wrong = "3344" if winner.deal().solve() == "1122" else "1122"
    pupil.deal().guess(wrong)
    pupil.guess(wrong)
    pupil.send("resign", game=pupil.game)
    says(screen, "Round 1 of 3 is over")
    expect(screen.locator("#honour")).to_have_count(int(coach))
    expect(button(screen, "Debrief")).to_have_count(int(coach))
    if not coach:
        return
    press(screen, "Debrief")
    says(screen, "not broken1", ".histogram")
    check(screen, ".histogram")
    screen.keyboard.press("Space")
    says(screen, f"Could this be the secret?{' '.join(wrong)}Go only by the rows", "#said")
    screen.keyboard.press("PageDown")
    says(screen, f"No. {wrong} was already played", "#said")
    check(screen, ".cited")
    expect(screen.locator("#sheet")).not_to_contain_text("Ann")
    screen.keyboard.press("PageDown")
    expect(screen.locator("#sheet")).to_be_hidden()
    says(screen, "Round 1 of 3 is over")


def test_the_honour_goes_to_whom_the_coach_names_and_not_to_the_leader(visit, racer):
    asked = []

    def name_the_second(route):
        asked.append(route.request.url)
        answer = {"counts": [1], "unbroken": 1, "average": 1, "best": [1], "rows": [], "answers": []}
        route.fulfill(json=answer)

    screen = visit("?race&screen", 1280, 720)
    screen.route("**/coach/debrief*", name_the_second)
    says(screen, "You have opened a new race", ".tip")
    winner, other = racer("Win"), racer("Ann")
    says(screen, "2 players")
    screen.keyboard.press("Space")
    wrong = "3344" if winner.deal().solve() == "1122" else "1122"
    other.deal().guess(wrong)
    press(screen, "End the round", "End it")
    expect(screen.locator("#honour")).to_have_text("Best reasoning: Ann")
    assert len(asked) == 1


def test_only_those_who_played_are_counted_and_one_who_is_removed_is_not(visit, racer):
    screen = visit("?race&screen", 1280, 720)
    says(screen, "You have opened a new race", ".tip")
    winner, pupil, absent = racer("Win"), racer("Ann"), racer("Abe")
    says(screen, "3 players")
    screen.keyboard.press("Space")
    pupil.deal().guess("3344" if winner.deal().solve() == "1122" else "1122")
    absent.deal()
    press(screen, "End the round", "End it", "Debrief")
    says(screen, "not broken1", ".histogram")
    press(screen, "Close", "More")
    screen.locator(".host .names button", has_text="Ann").press("Enter")
    with screen.expect_response("**/coach/debrief*"):
        confirm(screen)
    screen.keyboard.press("Escape")
    press(screen, "Debrief")
    expect(screen.locator(".histogram li")).to_have_count(1)


def test_rules_that_are_too_large_for_a_debrief_say_so(visit, racer):
    racer("Ann", rules={"pegs": 8})
    says(visit("?race&screen", 1280, 720), "over a million codes", "#no-debrief")
