"""Steps through the page that several subjects share."""

import sqlite3
from contextlib import closing

from tests.support.browser import confirm, press, says


def join(page, name="Sam", verb="Join"):
    page.get_by_label("Your name").fill(name)
    press(page, verb)
    return page


def try_as(page, name, field="Your name"):
    page.get_by_label(field).fill(name)
    press(page, "Try it")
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
