"""The end of a game between two people, and the ways on from it."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import button, confirm, enter, press, says, sit

pytestmark = pytest.mark.slow


def test_a_question_ends_with_the_game_that_it_asks_about(visit, against):
    page = visit()
    setter = against(page)
    press(page, "Resign")
    says(page, "It counts as 13 guesses for you.", "#sheet")
    setter.send("resign", game=setter.game)
    says(page, "Ann resigned, which counts as 0 for you.")
    expect(page.locator("#sheet")).to_be_hidden()


def test_a_drop_after_a_game_is_no_leaving_and_the_rematch_is_tallied(visit, against, server, connect):
    page = visit()
    setter = against(page)
    enter(page, "1234")
    setter.until("over")
    setter.close()
    says(page, "Ann is away", "#note")
    press(page, "Swap sides")
    back = connect(server.url).send("resume", token=setter.token).send("ready", game=setter.game)
    says(page, "Choose your secret")
    enter(page, "1111")
    back.send("guess", game=back.until("state", phase="guessing")["game"], turn=1, code="1111")
    says(page, "A draw: 1 guess each.")
    back.close()
    press(page, "New opponent")
    says(page, "Waiting for someone to set a code")


def test_a_forfeit_between_games_is_named_and_has_no_score(visit, against):
    page = visit()
    setter = against(page, games=2)
    enter(page, "1234")
    says(page, "Ann needs 1 guess to draw.", "#why")
    setter.send("leave")
    says(page, "You win: Ann left.")
    expect(page.locator("#score")).to_have_count(0)
    expect(button(page, "New opponent")).to_be_visible()


def test_an_opponent_who_leaves_after_the_match_has_left(visit, against):
    setter = against(page := visit())
    enter(page, "1234")
    says(page, "You needed 1 guess.")
    setter.send("leave")
    says(page, "Ann has left.", "#note")
    expect(button(page, "New opponent")).to_have_count(1)


def test_the_wait_for_the_next_game_of_a_timed_match_is_shown(visit, against):
    against(page := visit(), games=2, clock=60)
    enter(page, "1234")
    press(page, "Swap sides")
    says(page, re.compile(r"The next game starts in (1:00|0:\d\d)"), "#controls")


def test_a_game_and_its_rematch_are_decided_in_guesses(visit, server, connect):
    bob = connect(server.url).send("play", role="breaker", name="Bob")
    sit(page := visit(), role="setter", name="Ann")
    says(page, "Choose your secret")
    enter(page, "1234")
    game = bob.until("state", phase="guessing")["game"]
    bob.send("guess", game=game, turn=1, code="1111")
    says(page, "Bob: guess 2")
    press(page, "Resign")
    says(page, "It counts as no guesses at all for Bob, in place of the 1 so far.", "#sheet")
    press(page, "Not now")
    bob.send("guess", game=game, turn=2, code="1234").send("ready", game=game)
    says(page, "Swap sides: you need 1 guess to win, or 2 to draw.", "#why")
    press(page, "Swap sides")
    bob.send("secret", game=bob.until("state", phase="setting")["game"], code="5566")
    says(page, "Break it with this guess to win, or the next to draw.", "#note")
    enter(page, "5566")
    says(page, "You win, 1 guess to 2!")
    press(page, "Your games")
    expect(page.locator("#past summary")).to_contain_text(["Won1 guess to 2 against Bob"])
    expect(page.locator("#records tbody tr")).to_have_text(["Bob100"])


@pytest.mark.parametrize("way", ["the button", "another address"])
def test_a_browser_that_goes_after_a_match_has_left(visit, against, way):
    setter = against(page := visit())
    enter(page, "1234")
    says(page, "You needed 1 guess.")
    if way == "the button":
        press(page, "Leave")
    else:
        page.goto("about:blank")
    while not setter.until("state", phase="over")["players"]["breaker"].get("left"):
        pass


def test_a_reload_after_a_match_still_leads_to_a_rematch(visit, against):
    setter = against(page := visit())
    enter(page, "1234")
    says(page, "You needed 1 guess.")
    page.reload()
    press(page, "Swap sides")
    setter.send("ready", game=setter.game)
    says(page, "Choose your secret")


def test_a_match_against_the_computer_counts_games(visit):
    sit(page := visit(), opponent="computer", games=2)
    press(page, "Resign")
    confirm(page)
    expect(page.locator("#score")).to_have_text("Games won: Computer 1, Bob 0.")
