"""The screens for a projector: a race's, and the wall of a room's games."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import press, says, scan
from tests.support.sockets import pair

pytestmark = pytest.mark.slow

FAULTS = Path(__file__).with_name("measure_stage.js").read_text(encoding="utf-8")


def fits(page):
    for width, height in (1920, 1080), (1280, 720):
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function("width => innerWidth === width", arg=width)
        assert page.evaluate(FAULTS) == [], width


@pytest.mark.parametrize(("count", "preset"), [(2, "Classic"), (13, "Super"), (60, "Classic")])
def test_everyone_fits_from_the_gathering_to_the_podium(visit, racer, count, preset):
    screen = visit("?race=7b&screen", 1280, 720)
    screen.locator("#terms").press("Enter")
    press(screen, preset, "Rounds: less", "Done")
    racers = [racer("Maximiliane Wolfeschlegelstein W"[: 3 + 29 * (n % 2)], room="7b") for n in range(count)]
    lines = screen.locator("#standings li")
    expect(lines).to_have_count(count)
    fits(screen)
    assert scan(screen) == f"{visit.origin}/?race=7b"
    for number in 1, 2:
        screen.keyboard.press("Space")
        secret = racers[0].deal().solve()
        for each in racers[1:-1]:
            each.deal().guess(secret)
        says(screen, f"{count - 1} of {count} finished", ".tally")
        expect(lines).to_have_count(count)
        if number == 1:
            fits(screen)
            assert scan(screen) == f"{visit.origin}/?race=7b"
            screen.reload()
        press(screen, "End the round", "End it")
        says(screen, secret, "#answer .secret")
        says(screen, "won the round", ".caption")
        expect(screen.locator("#standings li, #podium li")).to_have_count(count)
        expect(screen.locator("#podium li")).to_have_count(0 if number == 1 else min(3, count - 1))
        fits(screen)
    press(screen, "QR code")
    assert scan(screen) == f"{visit.origin}/?race=7b"
    fits(screen)
    screen.keyboard.press("Space")
    says(screen, "Round 1 of 2")


def test_a_screen_that_finds_a_deserted_race_starts_afresh_under_a_new_word(visit, racer):
    screen = visit("?race&screen", 1280, 720)
    says(screen, "You have opened a new race", ".tip")
    ann = racer("Ann")
    says(screen, "Ann", "#standings")
    screen.keyboard.press("Space")
    ann.deal().solve()
    ann.close()
    press(screen, "Start afresh")
    says(screen, "Names appear here", ".vacant")
    word = scan(screen).removeprefix(f"{visit.origin}/?race=")
    racer("Bob", room=word)
    screen.reload()
    expect(screen.locator("#standings li")).to_have_text(["Bob"])


def test_the_measuring_notices_what_does_not_fit(visit, racer):
    screen = visit("?race&screen", 1280, 720)
    says(screen, "You have opened a new race", ".tip")
    racer("Ann")
    says(screen, "Ann", "#standings")
    screen.locator("#standings").evaluate("node => node.style.setProperty('--high', '900px')")
    assert "Ann is off" in screen.evaluate(FAULTS)


def test_games_come_and_go_on_the_wall_with_nobody_touching_it(visit, server, connect):
    visit.device.clock.install()
    wall = visit("?watch&room=den", 1280, 720)
    says(wall, "No game is being played", ".vacant")
    assert scan(wall) == f"{visit.origin}/?room=den"
    tiles = wall.locator("#games li")
    pair(connect, server.url)
    setter, breaker, game = pair(connect, server.url, room="den", games=2)
    expect(tiles).to_have_count(1)
    breaker.send("guess", game=game, turn=1, code="1122")
    says(wall, "Guess 1: 1 1 2 2. 1 in the right place, 1 in a wrong place.", "#games")
    says(wall, "????", "#games .secret")
    breaker.send("guess", game=game, turn=2, code="1234")
    says(wall, "Broken in 2", "#games")
    for player in setter, breaker:
        player.send("ready", game=game)
    says(wall, "Bob is choosing", "#games")
    for _ in range(12):
        pair(connect, server.url, room="den", clock=3600)
    expect(tiles).to_have_count(12)
    says(wall, "and 1 more game", ".tip")
    fits(wall)
    setter.send("leave")
    says(wall, "Bob wins the match.", "#games")
    wall.clock.fast_forward(11_000)
    expect(wall.locator(".finished")).to_have_count(0)
    expect(tiles).to_have_count(12)
    wall.reload()
    expect(tiles).to_have_count(12)
    tiles.first.get_by_role("button").press("Enter")
    says(wall, "guess 1 of", "#status")
    wall.go_back()
    expect(tiles).to_have_count(12)
