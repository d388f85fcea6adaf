"""The browser's storage may be off or full, and its clock wrong."""

import time

import pytest
from playwright.sync_api import expect

from tests.page.steps import join, try_as
from tests.support.browser import enter, press, says

pytestmark = pytest.mark.slow


def test_a_browser_that_stores_nothing_still_plays_and_says_so(visit):
    refuse = "{ get() { throw new DOMException('', 'SecurityError') } }"
    for area in "localStorage", "sessionStorage":
        visit.device.add_init_script(f"Object.defineProperty(window, '{area}', {refuse})")
    page = visit()
    says(page, "full or switched off", ".home")
    press(page, "Play the computer")
    says(page, "guess 1")
    enter(page, "1122")
    says(page, "Guess 1: 1 1 2 2.", "#announce")


FILL = """() => {
    for (let size = 1 << 22, count = 0; size >= 1; size >>= 1) {
        try {
            while (true) localStorage.setItem(count++, "x".repeat(size));
        } catch {}
    }
}"""


def test_full_storage_is_warned_of_before_a_game_until_there_is_room(visit):
    page = visit()
    page.evaluate(FILL)
    page.reload()
    says(page, "storage is full", ".home")
    press(page, "Play the computer")
    says(page, "Not saving", "#offline")
    page.evaluate("localStorage.clear()")
    press(page, "Leave")
    expect(page.locator("#offline")).to_be_empty()


def test_storage_that_fills_during_a_game_is_warned_of_there(visit, against):
    against(page := visit())
    page.evaluate("localStorage.clear()")
    page.evaluate(FILL)
    enter(page, "1122")
    says(page, "storage is full", "#note")


def test_a_clock_that_is_briefly_far_ahead_loses_no_seat(visit, against):
    against(page := visit())
    page.goto(f"{visit.origin}/?daily")
    says(try_as(page, "Bob"), "Your guess 1")
    page.goto(f"{visit.origin}/?race")
    says(join(page, "Bob", "Open a new race"), "You are in")
    page.close()
    visit.device.clock.set_fixed_time(time.time() + 400 * 24 * 3600)
    expect(visit().locator("#seats b")).to_have_text(["Against Ann"])
    visit.device.clock.set_fixed_time(time.time())
    expect(visit().locator("#seats b")).to_have_count(3)
