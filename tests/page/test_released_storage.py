"""What a browser kept with each release opens whole.

Never regenerate a fixture: add a folder for a new format.
"""

import json
import secrets
import shutil

import pytest
from playwright.sync_api import expect

from tests.page.steps import add_person, go_on
from tests.support.browser import HOST, draft, press, says
from tests.support.processes import ROOT

pytestmark = pytest.mark.slow


@pytest.fixture
def restore(visit, start_server, tmp_path):
    """Starts a server on a release's store, and returns a tab with what its browser held."""

    def restore(release):
        folder = shutil.copytree(ROOT / f"tests/fixtures/page-{release}", tmp_path / release)
        kept = json.loads((folder / "browser.json").read_text())
        visit.origin = f"http://{HOST}:{start_server('--data', folder / 'server').port}"
        visit.device.clock.install(time=kept["now"] / 1000)
        page = visit()
        for area in "localStorage", "sessionStorage":
            page.evaluate(f"kept => Object.assign({area}, kept)", kept[area])
        page.reload()
        return page

    return restore


def test_a_seat_that_the_first_release_left_in_its_tab_is_resumed(visit, server, connect):
    request = {"type": "play", "role": "breaker", "opponent": "computer", "token": secrets.token_hex(16)}
    earlier = connect(server.url).send(**request)
    earlier.send("guess", game=earlier.until("state")["game"], turn=1, code="1122").until("marked")
    page = visit()
    page.evaluate("seat => sessionStorage.seat = seat", json.dumps({"request": request, "seated": True}))
    page.reload()
    says(page, "Guess 1: 1 1 2 2.", "#announce")


def test_what_a_browser_kept_with_74fa024_opens(visit, restore):
    page = restore("74fa024")
    says(page, "Your guess 2")
    assert draft(page) == "3___"
    home = visit()
    expect(home.locator("#seats b")).to_have_text(["Against Ann", "Against Computer", "Your race"])
    says(home, "Rules: Super", "#rules")
    press(home, "Your games")
    expect(home.locator("#past summary b")).to_have_text(["Lost", "Broke", "Played", "Played"])
    says(go_on(visit("?race=lunch")), "Your guess 2")
    assert home.evaluate("localStorage['seat:5b3d4de76e3e2698d875d8a087daf4e7']").count('"out":"left"') == 1


def test_the_seats_and_choices_of_6719910_open(visit, restore):
    page = restore("6719910")
    says(page, "Your guess 2")
    assert draft(page) == "3___"
    expect(page.locator(".held")).to_have_text(["3"])
    home = visit()
    seats = ["Against Ann", "Against Computer", "Your race, as Bob", "Bob’s try at a challenge"]
    expect(home.locator("#seats b")).to_have_text(seats)
    says(home, "Rules: Super", "#rules")
    says(home, "2 games", "#rules")
    says(home, "Bob", "#player")
    expect(home.locator(".lesson")).to_have_count(0)
    says(go_on(visit("?race=lunch")), "Guess 1: 1 1 2 2 3 3 4 4.", "#announce")


def test_the_history_of_6719910_opens(visit, restore):
    restore("6719910")
    press(home := visit(), "Your games")
    expect(home.locator("#past summary b")).to_have_text(["Lost", "Lost", "Won"])
    entries = ["a challenge from", "3 guesses to 1 against Cy", "2 guesses to 3 against Ann"]
    expect(home.locator("#past summary span")).to_contain_text(entries)
    expect(home.locator("#past .still")).to_have_count(5)
    expect(home.locator("#records tbody tr")).to_have_text(["Cy010", "Ann100"])


def test_the_challenges_of_6719910_open(visit, restore):
    restore("6719910")
    own = visit("?challenge=vzwh82mt7v8x")
    press(own, "Show the secret")
    says(own, "4321", "#reveal")
    says(visit("?challenge=kz4sr987mcan"), "Bob did not break it", "#why")
    says(go_on(visit("?challenge=y68fp6g9vj66")), "Guess 1: 1 1 2 2.", "#announce")


def test_the_puzzles_of_6719910_open(visit, restore):
    restore("6719910")
    page = visit("?puzzle")
    expect(page.locator("#clues .row:not(.now) .pegs")).to_have_text(["243", "213", "344", "444"])
    assert json.loads(page.evaluate("localStorage.puzzles"))["begun"][-1]["told"] == 1
    press(page, "Help", "Why?")  # The step that was told is a count, which those notes could not keep.
    expect(page.locator(".counts .found")).to_have_accessible_name("How many of 4: 1 to 3")
    press(page, "Close help", "Levels")
    says(page, "The padlock3 pegs, all different1 of 3", ".sheet")


@pytest.mark.parametrize("release", ["74fa024", "6719910"])
def test_all_of_it_is_the_first_persons_and_none_of_it_the_seconds(visit, restore, release):
    restore(release).close()
    home = visit()
    says(home, "Bob", "#player")
    bobs = "Object.fromEntries(Object.entries(localStorage).filter(([key]) => !key.startsWith('@')))"
    before = home.evaluate(bobs)
    press(home, "Not you?")
    says(add_person(home, "Cat"), "Cat", "#player")
    expect(home.locator("#seats, #stats")).to_have_count(0)
    says(home, "Rules: Classic", "#rules")
    home.locator("#puzzles").press("Enter")
    expect(home.locator("#clues")).to_be_visible()
    assert home.evaluate(bobs) == before
    press(home, "Leave", "Not you?", "Bob")
    says(home, "Against Ann", "#seats")
