"""Long names in several scripts fit and can be told apart, from a small phone to an upright wall."""

import pytest
from playwright.sync_api import expect

from tests.page.checks import STAGE_FAULTS
from tests.page.steps import join
from tests.support.browser import confirm, enter, press, says, scan

pytestmark = pytest.mark.slow

NAMES = [
    "Alexandria Montgomery",
    "Alexandria Montenegro",
    "Александра Константинова",
    "عبد الرحمن بن محمد الهاشمي",
    "عبد الرحمن بن محمد القرشي",
    "山田太郎左衛門長谷川一二三",
]
WALLS = [(1080, 1920), (768, 1024), (1280, 720)]

CUT = """selector => [...document.querySelectorAll(selector)]
    .filter(node => node.scrollWidth > node.clientWidth + 1 || node.scrollHeight > node.clientHeight + 3)
    .map(node => node.textContent)"""


def at_each(page, sizes):
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function("width => innerWidth === width", arg=width)
        yield width, page.evaluate(STAGE_FAULTS)


def test_the_daily_wall_shows_its_qr_code_and_whole_names(phone, connect, server):
    for name in NAMES:
        player = connect(server.url).send("attempt", daily=True, name=name)
        player.send("resign", game=player.until("state")["game"]).until("over")
    wall = phone("?daily&screen", 1080, 1920)
    assert scan(wall).endswith("/?daily")
    expect(wall.locator("#leaders .trail")).to_have_text(["not broken"] * len(NAMES))
    for width, faults in at_each(wall, WALLS):
        assert faults + wall.evaluate(CUT, ".whole-name") == [], width
    wall.set_viewport_size({"width": 320, "height": 568})
    expect(wall.locator("#noticeboard")).to_have_count(0)
    assert wall.evaluate(CUT, ".whole-name") == []


def test_long_words_that_begin_alike_keep_their_ends(phone):
    screen = phone("?race&screen", 768, 1024)
    says(screen, "You have opened a new race", ".tip")
    for end in ("Anna", "Emma"):
        says(join(phone("?race"), "W" * 26 + end), "You are in")
    expect(screen.locator("#standings .name")).to_have_text(["W" * 26 + "Anna", "W" * 26 + "Emma"])
    expect(screen.locator("#standings .name span")).to_have_text(["W" * 26] * 2)  # Only these are cut.


def test_a_race_fits_an_upright_screen(phone, racer):
    screen = phone("?race&screen", 1080, 1920)
    says(screen, "You have opened a new race", ".tip")
    racers = [racer(name) for name in NAMES]
    says(screen, "6 players")
    assert not any(faults for _, faults in at_each(screen, WALLS))
    press(screen, "Start round 1")
    racers[0].deal().solve()
    assert not any(faults for _, faults in at_each(screen, WALLS))
    press(screen, "More", "Finish the race", "Finish it")
    says(screen, "wins the race")
    assert not any(faults for _, faults in at_each(screen, WALLS))


def test_a_setter_sees_the_standings_first_and_the_wall_the_end_of_a_long_win(phone, connect, server):
    ann = phone("", 320, 568)
    ann.locator("#challenge").press("Enter")
    join(ann, "Ann", "Choose the code")
    enter(ann, "1234")
    expect(ann.locator(".qr")).to_be_visible()
    challenge = ann.url.rpartition("=")[2]
    bob = connect(server.url).send("attempt", challenge=challenge, name="Bob")
    game = bob.until("state")["game"]
    for turn, code in enumerate(["1122"] * 11 + ["1234"], 1):
        bob.send("guess", game=game, turn=turn, code=code).until("marked")
    expect(ann.locator("#leaders")).to_be_in_viewport()
    expect(ann.locator(".qr")).to_be_hidden()
    wall = phone(f"?challenge={challenge}&screen", 768, 1024)
    expect(wall.locator(".trail .withheld").nth(11)).to_be_in_viewport(ratio=0.99)


def test_no_button_after_a_game_is_cut_on_a_small_phone(phone):
    press(page := phone("", 320, 568), "Play the computer", "Resign")
    confirm(page)
    says(page, "Play again", "#again")
    assert page.evaluate(CUT, ".onward span") == []
