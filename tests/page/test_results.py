"""The end of a game between two people, and the ways on from it."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import button, enter, press, says

pytestmark = pytest.mark.slow


def test_a_question_ends_with_the_game_that_it_asks_about(visit, against):
    page = visit()
    setter = against(page)
    press(page, "Resign")
    expect(page.locator("#sheet")).to_be_visible()
    setter.send("resign", game=setter.game)
    says(page, "Ann resigned.", "#why")
    expect(page.locator("#sheet")).to_be_hidden()


def test_a_drop_after_a_game_is_no_leaving_and_the_rematch_is_tallied(visit, against, server, connect):
    page = visit()
    setter = against(page)
    enter(page, "1234")
    setter.until("over")
    setter.close()
    says(page, "Ann is away", "#note")
    press(page, "Rematch")
    back = connect(server.url).send("resume", token=setter.token).send("ready", game=setter.game)
    says(page, "Choose your secret")
    enter(page, "1111")
    back.send("guess", game=back.until("state", phase="guessing")["game"], turn=1, code="1111")
    says(page, "Matches so far: you 1, Ann 1.", "#figures")
    back.close()
    press(page, "New opponent")
    says(page, "Waiting for someone to set a code")


def test_a_forfeit_between_games_is_named_and_has_no_score(visit, against):
    page = visit()
    setter = against(page, games=2)
    enter(page, "1234")
    says(page, "Score: Ann 1, Bob 0.", "#score")
    setter.send("leave")
    says(page, "Ann left, which forfeits the match.", "#why")
    expect(page.locator("#score")).to_have_count(0)
    expect(button(page, "New opponent")).to_be_visible()


def test_an_opponent_who_leaves_after_the_match_has_left(visit, against):
    setter = against(page := visit())
    enter(page, "1234")
    says(page, "You win")
    setter.send("leave")
    says(page, "Ann has left.", "#note")
    expect(button(page, "New opponent")).to_have_count(1)


def test_the_wait_for_the_next_game_of_a_timed_match_is_shown(visit, against):
    against(page := visit(), games=2, clock=60)
    enter(page, "1234")
    press(page, "Next game")
    says(page, re.compile(r"The next game starts in (1:00|0:\d\d)"), "#controls")
