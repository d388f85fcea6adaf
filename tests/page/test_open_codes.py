"""An open code is known only to its setter and to those who broke it, until it has settled."""

import secrets

import pytest
from playwright.sync_api import expect

from tests.page.checks import check, fits
from tests.page.steps import add_person, give_up, join, settle, try_as
from tests.support.browser import button, confirm, enter, press, says
from tests.support.racing import HUGE

pytestmark = pytest.mark.slow


@pytest.fixture
def link(server, connect):
    """The query of Ann's challenge, whose code is 1234, and which Cy has broken in three."""
    opening = {"token": secrets.token_hex(16), "name": "Ann", "code": "1234", "days": 3}
    challenge = connect(server.url).send("challenge", **opening).until("standings")["challenge"]
    cy = connect(server.url).send("attempt", challenge=challenge, name="Cy")
    game = cy.until("state")["game"]
    for turn, code in enumerate(["1111", "1243", "1234"], 1):
        cy.send("guess", game=game, turn=turn, code=code).until("marked")
    return f"?challenge={challenge}"


def fail(page, name="Bob"):
    says(try_as(page, name), "Your guess 1")
    enter(page, "1122")
    says(page, "Your guess 2")
    press(page, "Resign")
    confirm(page)
    return page


def test_someone_who_fails_sees_only_their_own_marks_and_is_told_when_the_secret_comes(visit, link, home):
    page = fail(visit(link, 320))
    says(page, "You will see it in 3 days.", "#figures")
    says(page, "????", "#secret")
    expect(page.locator(".review-button")).to_have_count(0)
    press(page, "Standings")
    says(page, "You will see it in 3 days.", "#secret-note")
    expect(page.locator("#leaders .withheld")).to_have_count(3)
    expect(page.locator("#leaders .you .marks")).to_have_count(1)
    says(page, "Cy broke it in 3 guesses", "#leaders")
    check(page, ".withheld")
    settle(home)
    says(page, "Your guesses were marked correctly.", "#secret-note")
    says(page, "The secret was 1 2 3 4.", "#secret-was")
    press(page, "Leave", "Your games")
    page.locator("#past summary").press("Enter")
    says(page, "The secret: 1 2 3 4", ".past")


@pytest.mark.parametrize("honest", [True, False])
def test_the_secret_is_shown_and_the_marks_checked_when_the_device_next_looks(visit, link, home, honest):
    page = fail(visit(link))
    press(page, "Leave", "Your games")
    page.locator("#past summary").press("Enter")
    says(page, "You will see it in 3 days.", ".past")
    if not honest:
        page.evaluate(
            """() => {
                const key = Object.keys(localStorage).find(key => key.startsWith("game:"));
                localStorage[key] = localStorage[key].replace('"exact":1', '"exact":0');
            }"""
        )
    page.close()
    settle(home)
    page = visit()
    says(page, "Ann’s code was 1 2 3 4.", "#secrets")
    says(page, "Your guesses were marked correctly." if honest else "marked guess 1 wrongly", "#secrets")
    check(page, "#secrets")
    press(page, "Got it")
    page.reload()
    press(page, "Your games")
    expect(page.locator("#secrets")).to_have_count(0)
    page.locator("#past summary").press("Enter")
    expect(button(page, "Review")).to_be_visible()


def test_a_second_try_on_one_device_says_whom_it_came_after(visit, phone, link):
    page = fail(visit(link), "zz")
    press(page, "Standings", "Give someone else a turn")
    says(try_as(add_person(page, "Dan"), "Dan"), "Your guess 1")
    enter(page, "1234")
    says(page, "You earn 12 points", "#figures")
    wall = phone(f"{link}&screen", 1280, 720)
    expect(wall.locator("#leaders .who small")).to_have_text(["after zz, on one device"])
    fits(wall)


def test_so_does_a_try_on_the_device_that_set_the_code(visit):
    page = visit()
    page.locator("#challenge").press("Enter")
    page.get_by_label("Your name").fill("Ann")
    press(page, "Choose the code")
    enter(page, "1234")
    press(page, "Give someone else a turn")
    says(give_up(try_as(add_person(page, "Dan"), "Dan")), "after Ann, on one device", "#leaders")


def test_a_wall_shows_no_marks_even_on_a_device_that_broke_the_code(visit, link):
    says(page := try_as(visit(link), "Bob"), "Your guess 1")
    enter(page, "1234")
    says(page, "You earn 12 points", "#figures")
    wall = visit(f"{link}&screen", 1280, 720)
    expect(wall.locator("#leaders .withheld")).to_have_count(4)
    expect(wall.locator("#leaders .marks")).to_have_count(0)


def test_a_programs_guesses_are_counted_in_a_race_but_its_marks_are_hidden(visit, phone, racer):
    host = racer("Ann", rules=HUGE, clock=0)
    program = racer("Bot", can_host=False)
    says(page := join(visit("?race")), "You are in")
    screen = phone("?race&screen", 1280, 720)
    host.send("start", race=host.race["race"], round=1)
    game = program.until("state")["game"]
    for turn in 1, 2:
        program.send("guess", game=game, turn=turn, code="11223344").until("marked")
    says(page, "2 guesses, whose marks are hidden", "#rivals")
    expect(screen.locator(".guesses .withheld")).to_have_count(2)
