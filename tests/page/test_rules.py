"""Choosing the rules."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import button, press, says

pytestmark = pytest.mark.slow


def test_steppers_stop_at_what_can_be_played_and_are_remembered(visit):
    page = visit()
    page.click("#rules")
    page.get_by_role("switch").uncheck()
    press(page, *["Pegs: more"] * 4)
    for name in "Pegs: more", "Colours: less", "Games: less":
        expect(button(page, name)).to_be_disabled()
    press(page, "Colours: more", "Colours: more")
    page.reload()
    says(page, "8 pegs, 10 colours, 12 guesses, no repeats", "#rules")
    press(page, "Play the computer")
    expect(page.locator("#tray button")).to_have_text(list("1234567890"))


def test_the_rules_say_why_there_cannot_be_fewer_colours(visit):
    (page := visit()).locator("#rules").press("Enter")
    press(page, *["Colours: less"] * 4)
    page.get_by_label("Colours may repeat").uncheck()
    says(page, "With no repeats, 4 pegs need at least 4 colours.", "#why-colours")


def test_a_private_room_outlasts_a_reload(visit):
    page = visit()
    page.click("#rules")
    page.get_by_label("Private room").fill("lunch")
    page.reload()
    says(page, "room lunch", "#rules")
    page.locator("[value=setter]").press("Enter")
    says(page, "room=lunch", "#link")
