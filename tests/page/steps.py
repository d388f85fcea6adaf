"""Steps through the page that several subjects share."""

import sqlite3
from contextlib import closing

from tests.support.browser import confirm, press, says


def give_name(page, name):
    """A device that knows a name shows it, and otherwise asks for one."""
    page.locator(".playing").wait_for()
    if page.locator("#player").all_text_contents() == [name]:
        return
    if page.locator("#player").count():
        press(page, "Not you?", "Change my name")
    page.get_by_label("Your name").fill(name)


def add_person(page, name):
    """Answers the question of who is playing, which must be open."""
    page.get_by_label("Someone new").fill(name)
    press(page, "Add them")
    return page


def join(page, name="Sam", verb="Join"):
    give_name(page, name)
    press(page, verb)
    return page


def try_as(page, name):
    give_name(page, name)
    page.locator("#join").press("Enter")
    return page


def go_on(page):
    """Takes the seat that a link has offered back."""
    page.get_by_role("button", name="Go on as").press("Enter")
    return page


def give_up(page):
    says(page, "Your guess")
    press(page, "Resign")
    confirm(page)
    press(page, "Standings")
    return page


def change_store(home, statement):
    """Stands in for the passing of days, which a real server cannot be hurried through."""
    with closing(sqlite3.connect(home / "server/mastermind.sqlite3")) as db, db:
        db.execute(statement)


def settle(home):
    change_store(home, "UPDATE challenges SET settled = 1")


def choose_a_million_codes(page):
    """So that no guess at the computer's code wins by luck. It is the most that the coach takes."""
    page.evaluate("localStorage.choices = JSON.stringify({pegs: 6, colours: 10})")
    page.reload()
    return page


def decline_any_try(page):
    """A review with a poor guess first offers another try at it."""
    offer = page.get_by_role("button", name="Show me why")
    offer.or_(page.locator("#reviewed")).wait_for()
    if offer.count():
        offer.press("Enter")
    page.locator("#reviewed").wait_for()
