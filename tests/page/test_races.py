"""Races on a phone. The screen for the projector is in test_projector.py."""

import pytest
from playwright.sync_api import expect

from tests.page.steps import join
from tests.support.browser import button, confirm, enter, press, says

pytestmark = pytest.mark.slow

NAME = "<b onclick=alert(1)>Sam"


def test_a_phone_opens_a_race_chooses_its_terms_and_wins_it(visit, racer):
    page = visit("?race=Lunch")
    says(page, "There is no race “Lunch” yet", "#invitation")
    join(page, NAME, "Open a new race")
    says(page, "You have opened a new race.", "#why")
    page.locator("#terms").press("Enter")
    press(page, "Rounds: less", "Round clock: more", "Guesses: less", "Done")
    page.reload()
    ann = racer("Ann", room="lunch")
    expect(page.locator("#standings li")).to_have_text([NAME, "Ann"])
    press(page, "Start round 1")
    race = ann.until("race", phase="racing")
    assert (race["rounds"], race["clock"], race["rules"]["turns"]) == (2, 300, 11)
    secret = ann.deal().solve()
    says(page, f"Ann+{12 - ann.turn}", "#rivals")
    says(page, "2nd", "#place")
    expect(page.locator("#hint")).to_have_count(0)
    enter(page, secret)
    says(page, "Round 1 of 2 is over")
    says(page, "You broke the code in 1 guess: 11 points.", "#why")
    says(page, secret, "#answer")
    press(page, "Start round 2")
    secret = ann.deal().solve()
    says(page, "Your guess 1")
    page.reload()
    says(page, "Round 2 of 2", "h1")
    enter(page, secret)
    expect(page.locator("#podium li")).to_have_count(2)
    says(page, f"{NAME}22 points", "#podium")
    press(page, "Leave")
    confirm(page)
    press(page, "Your games")
    says(page, "11 guesses, racing", "#sheet")
    expect(page.locator("#past summary b")).to_have_text(["Broke", "Broke"])
    expect(page.locator("#seats")).to_have_count(0)


def test_a_game_is_neither_reviewed_nor_kept_until_its_secret_is_shown(visit, racer):
    ann = racer("Ann", rules={"pegs": 8, "symbols": "12345"}, clock=3600)
    page = visit()
    says(page, "Gathering: 1 player", "#racing")
    press(page, "Join the race")
    says(join(page), "Waiting for Ann to start round 1", "#waiting")
    ann.send("start", race=ann.race["race"], round=1)
    says(page, "Your guess 1")
    says(page, "You0 pts", "#place")
    enter(page, "12345123")
    press(page, "Resign")
    confirm(page)
    says(page, "You resigned: no points for this round.", "#why")
    says(page, "1 of 2 finished", "#result")
    expect(page.locator("#answer, .review-button")).to_have_count(0)
    kept = "Object.keys(localStorage).filter(key => key.startsWith('game:')).length"
    assert page.evaluate(kept) == 0
    ann.send("stop", race=ann.race["race"], round=1)
    says(page, ann.until("race", phase="between")["secret"], "#answer")
    expect(button(page, "Review")).to_be_visible()
    assert page.evaluate(kept) == 1


def test_a_host_who_is_still_typing_as_the_round_ends_starts_nothing(visit):
    visit.device.clock.install(time=0)
    page = join(visit("?race"), verb="Open a new race")
    press(page, "Start round 1")
    says(page, "Your guess 1")
    page.clock.pause_at(3600)
    page.reload()
    press(page, "Resign")
    confirm(page)
    says(page, "Round 1 of 3 is over")
    enter(page, "1234")
    page.clock.run_for(1000)
    expect(button(page, "Start round 2")).to_be_enabled()
    page.keyboard.press("Enter")
    says(page, "Round 2 of 3", "h1")


def test_a_mistyped_word_is_put_right_on_the_smallest_screen(visit, racer):
    racer("Ann", room="lunch")
    page = visit("?race=lnuch", 320, 454)
    says(page, "There is no race", "#invitation")
    page.get_by_label("Race word").fill("Lunch ")
    press(page, "Find that race")
    says(page, "Gathering: 1 player", "#invitation")
    expect(button(page, "Join")).to_be_in_viewport(ratio=1)
    says(join(page), "Waiting for Ann", "#waiting")


def test_a_phone_has_all_the_hosts_controls_in_one_place_even_in_mid_game(visit, racer, connect, server):
    says(page := join(visit("?race"), verb="Open a new race"), "You are in, Sam")
    racer("Ann")
    press(page, "Start round 1")
    says(page, "Your guess 1")
    page.locator("#host").press("Enter")
    page.get_by_label("Lock").check()
    says(visit(), "locked", "#racing")
    assert connect(server.url).send("enter").next()["code"] == "race_locked"
    press(page, "Invite players")
    says(page, "?race", "#link")
    press(page, "Close")
    page.locator("#host").press("Enter")
    says(page, "Press a name to remove it", "#sheet")
    press(page, "Finish the race", "Finish it")
    says(page, "Nobody broke a code")
