"""axe-core on each screen, in light and dark, and a game with nothing but Tab and Enter."""

import re
from itertools import count, product

import pytest
from playwright.sync_api import expect

from mastermind_shared import mark
from tests.page.checks import check
from tests.page.steps import decline_any_try
from tests.support.browser import button, enter, press, says

pytestmark = pytest.mark.slow


def test_the_screens_before_a_game(visit):
    page = visit(width=320)
    check(page, ".lesson")
    press(page, "How to play")
    check(page, ".sheet.help")
    press(page, "Got it")
    page.locator("#rules").press("Enter")
    check(page, ".sheet.rules")
    press(page, "Done")
    page.locator("[value=setter]").press("Enter")
    check(page, ".qr")
    check(visit(width=320), "#waiters")
    check(visit("?role=breaker", 320), "text=your own invitation")
    check(visit("?watch", 320), "text=No game")
    press(visit("?role=breaker"), "Join")
    check(page, "#secret.now")
    enter(page, "1234")
    check(page, "text=Show secret")
    watcher = visit("?watch", 1280, 720)
    check(watcher, "#games button")
    watcher.click("#games button")
    check(watcher, ".watching")


def test_the_screens_of_a_game(visit, against):
    page = visit(width=320)
    setter = against(page, games=2, clock=3600)
    page.keyboard.type("1122\n3*")
    button(page, "2").click(button="right")
    check(page, ".marked")
    for question in "Resign", "Leave":
        press(page, question)
        check(page, ".answers")
        press(page, "Not now")
    enter(page, "1234")
    expect(button(page, "Swap sides")).to_be_enabled()
    setter.send("ready", game=setter.game)
    check(page, "#offer")
    press(page, "Your games")
    page.locator("#past summary").press("Enter")
    check(page, ".past")
    page.locator(".past button").press("Enter")
    check(page, "#reviewed")
    check(page, ".better")
    press(page, "Figures")
    says(page, "Par is", "#notes")
    check(page, "#notes")


def test_the_screens_of_a_race(visit, racer):
    screen = visit("?race&screen", 1280, 720)
    check(screen, ".vacant")
    screen.locator("#terms").press("Enter")
    press(screen, "Rounds: less", "Done")
    page = visit(width=320)
    check(page, "#racing")
    press(page, "Join the race")
    check(page, "#invitation")
    press(page, "Join")
    ann = racer("Ann")
    check(page, ".names :text('Ann')")
    check(screen, ".names")
    for ending in ".lines", "#podium":
        press(screen, "Start round 1" if ending == ".lines" else "Start round 2")
        secret = ann.deal().solve()
        if ending == ".lines":
            check(page, "#rivals .broken")
            check(screen, ".racers .broken")
        says(page, "Your guess 1")
        enter(page, secret)
        check(page, ending)
        check(screen, ending)
    press(screen, "More")
    check(screen, ".sheet.host")


def test_a_guess_with_nothing_but_tab_and_enter(visit):
    def reach(name):
        for _ in range(20):
            page.keyboard.press("Tab")
            if button(page, name).evaluate("node => node === document.activeElement"):
                return page.keyboard.press("Enter")
        pytest.fail(f"Tab never reached {name}")

    page = visit()
    reach("Play the computer")
    expect(page.locator("#game #heading")).to_be_focused()
    for name in *"1235", "Guess":
        reach(name)
    says(page, "Guess 1: 1 2 3 5.", "#announce")


def test_a_whole_game_and_its_review_can_be_followed_without_seeing_it(visit):
    """It is played from what the live regions say, and what has the focus is always in the tree."""

    def heard(text):
        region = "#sheet-announce" if page.locator("#sheet").is_visible() else "#announce"
        says(page, text, region)
        assert page.evaluate("document.activeElement !== document.body")
        return page.locator(region).text_content()

    page, codes = visit(), ["".join(code) for code in product("123456", repeat=4)]
    press(page, "Play the computer")
    heard("Your guess 1 of 12")
    page.keyboard.press("h")
    guess = heard("Hint: ")[6:13].replace(" ", "")
    page.keyboard.press("Enter")
    for turn in count(1):
        said = heard(f"Guess {turn}: {' '.join(guess)}.")
        if "You win" in said:
            break
        marks = tuple(map(int, re.search(r"(\d) in the right place, (\d)", said).groups()))
        codes = [code for code in codes if mark(code, guess) == marks]
        enter(page, guess := codes[0])
    assert f"The secret was {' '.join(guess)}" in said
    assert f"Guess {turn}: {' '.join(guess)}" in page.locator("#board").aria_snapshot()
    press(page, "Review")
    heard(re.compile(r"\w"))
    decline_any_try(page)
    page.keyboard.press("Home")
    for step in range(1, turn + 1):
        page.keyboard.press("ArrowDown")
        heard(f"Guess {step}: ")


def test_focus_follows_from_one_sheet_to_the_next_and_back_goes_back_one(visit, against):
    page = visit()
    against(page)
    enter(page, "1234")
    press(page, "Your games")
    says(page, "against Ann: you needed 1", "#past")
    page.locator("#past summary").press("Enter")
    page.locator(".past button").press("Enter")
    expect(button(page, "Close")).to_be_focused()
    page.go_back()
    says(page, "Your games", "#sheet-title")


def test_a_low_clock_is_announced(visit, against):
    against(page := visit(), clock=11)
    says(page, "10 seconds left.", "#announce")


def test_the_page_opts_out_of_being_darkened(visit):
    assert visit().evaluate("getComputedStyle(document.documentElement).colorScheme") == "light only"
