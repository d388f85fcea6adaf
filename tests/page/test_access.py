"""axe-core on each screen, in light and dark, and a game with nothing but Tab and Enter."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import HOST, button, enter, inject, press, says
from tests.support.processes import free_port

pytestmark = pytest.mark.slow

AXE = """async () => (await axe.run()).violations.flatMap(
    ({id, nodes}) => nodes.map(({target, failureSummary}) => `${id} at ${target}: ${failureSummary}`))"""


@pytest.fixture
def server(start_server):
    port = free_port()
    return start_server("--public-url", f"ws://{HOST}:{port}/ws", port=port)


def check(page, shown):
    expect(page.locator(shown).first).to_be_visible()
    if not page.evaluate("'axe' in window"):
        inject(page, "axe-core/axe.min.js")
    for scheme in "light", "dark":
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate(AXE) == [], f"{shown}, {scheme}"
    too_wide = "[...document.querySelectorAll('.screen, dialog')].some(e => e.scrollWidth > e.clientWidth)"
    assert not page.evaluate(too_wide), shown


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
    check(visit("?role=breaker", 320), "text=invites you")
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
        press(page, "Play on")
    enter(page, "1234")
    expect(button(page, "Next game")).to_be_enabled()
    setter.send("ready", game=setter.game)
    check(page, "#offer")
    press(page, "Your games")
    page.locator("summary").press("Enter")
    check(page, ".past")
    page.locator(".past button").press("Enter")
    check(page, "#reviewed")
    press(page, "Next")
    check(page, ".better")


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
        screen.keyboard.press("Space")
        secret = ann.deal().solve()
        if ending == ".lines":
            check(page, "#rivals .broken")
            check(screen, ".racers .broken")
        says(page, "Your guess 1")
        enter(page, secret)
        check(page, ending)
        check(screen, ending)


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
