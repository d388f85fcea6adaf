"""The screens for a projector: a race's, and the wall of a room's games."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import button, press, says, scan
from tests.support.processes import eventually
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
        press(screen, f"Start round {number}")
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
    press(screen, "Start a new race", "Start it")
    says(screen, "Round 1 of 2")


def test_a_screen_that_finds_a_deserted_race_starts_afresh_under_a_new_word(visit, racer):
    screen = visit("?race&screen", 1280, 720)
    says(screen, "You have opened a new race", ".tip")
    ann = racer("Ann")
    says(screen, "Ann", "#standings")
    screen.keyboard.press("Space")
    ann.deal().solve()
    ann.close()
    press(screen, "More", "Open a new race, with a new link", "Open it")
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


CUT_NAMES = """[...document.querySelectorAll(".name span")]
    .filter(name => name.scrollWidth > name.clientWidth).map(name => name.textContent)"""


def test_names_of_ten_letters_are_whole_among_sixty(visit, racer):
    screen = visit("?race&screen", 1280, 720)
    says(screen, "You have opened a new race", ".tip")
    racers = [racer(f"Alexandr{a}{b}") for a in "aeiouy" for b in "bcdhknpqsv"]
    expect(screen.locator("#standings li")).to_have_count(60)
    assert screen.evaluate(CUT_NAMES) == []
    press(screen, "Start round 1")
    secret = racers[0].deal().solve()
    for each in racers[1:40]:
        each.deal().guess(secret)
    says(screen, "40 of 60 finished", ".tally")
    assert screen.evaluate(CUT_NAMES) == []
    for steps, shown in (
        (("End the round", "End it"), "is over"),
        (("More", "Finish the race", "Finish it"), "wins"),
    ):
        press(screen, *steps)
        says(screen, shown)
        assert screen.evaluate(CUT_NAMES) == []


def test_two_classes_in_a_row_with_the_first_cut_short(visit, racer):
    screen = visit("?race&screen", 1280, 720)
    says(screen, "You have opened a new race", ".tip")
    first = [racer(name) for name in ("Emma", "Rude", "Noah", "Mia")]
    says(screen, "4 players")
    footer = (
        "[...document.querySelectorAll('.footer button:not(.setting)')].map(n => n.getBoundingClientRect().x)"
    )
    places = screen.evaluate(footer)
    screen.keyboard.press("PageDown")
    secret = first[0].deal().solve()
    first[1].deal().guess(secret)
    says(screen, "2 of 4 finished", ".tally")
    assert screen.evaluate(footer) == places
    press(screen, "More", "Finish the race", "Finish it")
    for key in "Space", "Enter", "ArrowRight":  # as the bell rings
        screen.keyboard.press(key)
    says(screen, "Rude wins the race")
    screen.locator("#podium").get_by_role("button", name="Rude").press("Enter")
    press(screen, "Remove")
    says(screen, "Emma wins the race")
    for pupil in first:
        pupil.close()
    screen.go_back()
    says(screen, "host for good", "#sheet")
    press(screen, "Not now", "QR code")
    assert screen.evaluate(footer) == places
    expect(screen.locator("#standings li")).to_have_count(0)
    second = [racer(name) for name in ("Emma", "Noah", "Zoe")]
    expect(screen.locator("#standings li")).to_have_text(["Emma", "Noah", "Zoe"])
    screen.keyboard.press("Space")
    press(screen, "Start it")
    says(screen, "Round 1 of 3")
    secret = second[0].deal().solve()
    for pupil in second[1:]:
        pupil.deal().guess(secret)
    says(screen, "Round 1 of 3 is over")
    assert sorted(screen.locator("#standings .name").all_text_contents()) == ["Emma", "Noah", "Zoe"]


def test_a_screen_that_finds_a_pupil_hosting_opens_a_race_of_its_own(visit, racer):
    racer("Pupil")
    screen = visit("?race&screen", 1280, 720)
    press(screen, "Open a race of my own", "Open it")
    says(screen, "You have opened a new race", ".tip")


def test_a_screen_asks_to_stay_awake(visit, server):
    visit.device.add_init_script("navigator.wakeLock.request = async kind => { window.asked = kind; }")
    screen = visit("?race&screen", 1280, 720, origin=f"http://127.0.0.1:{server.port}")
    expect(button(screen, "QR code")).to_be_visible()
    assert screen.evaluate("window.asked") == "screen"


def test_a_wall_left_alone_through_a_hundred_games_shows_the_live_ones(visit, server, connect):
    def solos(count, name):
        players = [connect(server.url) for _ in range(count)]
        for player in players:
            player.send("play", role="breaker", opponent="computer", name=name).until("state")
        return players

    wall = visit("?watch", 1280, 720)
    for batch in range(6):
        players = solos(12, f"Solo{batch}") + [
            each for _ in range(4) for each in pair(connect, server.url)[:2]
        ]
        says(wall, f"Solo{batch}", "#games")
        for player in players:
            player.close()
    solos(14, "Live")
    setter, breaker = connect(server.url), connect(server.url)
    setter.send("play", role="setter", name="Jennifer B", games=2).until("waiting")
    breaker.send("play", role="breaker", name="Mohammed A")
    names = wall.locator("#games button")
    eventually(
        lambda: sorted(names.all_text_contents()) == ["Live"] * 11 + ["Mohammed A (0)"],
        names.all_text_contents,
    )
    assert wall.evaluate(CUT_NAMES) == []


def test_a_game_opened_from_the_wall_goes_back_to_it_after_its_end(visit, server, connect):
    visit.device.clock.install()
    _, breaker, game = pair(connect, server.url)
    wall = visit("?watch", 1280, 720)
    wall.locator("#games button").press("Enter")
    says(wall, "guess 1 of", "#status")
    breaker.send("guess", game=game, turn=1, code="1234")
    says(wall, "Bob wins")
    wall.clock.fast_forward(11_000)
    says(wall, "Live games")
