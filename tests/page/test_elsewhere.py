"""A game follows its player, by a private link or in a file."""

import json

import pytest
from playwright.sync_api import expect

from tests.page.checks import check
from tests.page.steps import add_person, choose_a_million_codes, give_up, join, try_as
from tests.support.browser import enter, press, says, scan
from tests.support.processes import run

pytestmark = pytest.mark.slow

STORED = "({...localStorage})"


def private_link(page):
    press(page, "Go on elsewhere")
    return page.locator("#private-link").inner_text().split("/", 3)[3]


def test_a_game_goes_on_elsewhere_and_can_come_back(phone):
    first = choose_a_million_codes(phone("", 320, 568))
    press(first, "Play the computer")
    says(first, "guess 1")
    enter(first, "112233")
    says(first, "guess 2")
    link = private_link(first)
    check(first, ".qr")
    assert scan(first).endswith(link)
    says(second := phone(link), "guess 2")
    assert "#" not in second.url
    says(first, "on another device", "#trouble")
    first.goto(first.url + link)
    says(first, "guess 2")
    says(second, "on another device", "#trouble")


def test_a_try_goes_to_its_own_person_on_the_other_device(phone):
    says(ann := try_as(phone("?daily=lunch"), "Ann"), "Your guess 1")
    tablet = give_up(try_as(phone("?daily=lunch"), "Bob"))
    origin = tablet.url.partition("?")[0]
    tablet.goto(origin + private_link(ann))
    says(give_up(tablet), "Ann did not break it", "#why")
    tablet.goto(f"{origin}?daily=lunch")
    says(tablet, "Ann did not break it", "#why")
    press(tablet, "Give someone else a turn", "Bob")
    says(tablet, "Bob did not break it", "#why")


def test_a_try_at_a_rooms_code_is_known_on_both_devices_once_it_is_finished_on_the_other(phone):
    says(ann := try_as(phone("?daily=Lunch"), "Ann"), "Your guess 1")
    second = give_up(phone(private_link(ann)))
    says(second, "Ann did not break it", "#why")
    assert second.url.endswith("?daily=Lunch")
    ann.reload()
    says(ann, "Ann has played", "#daily")
    press(second, "Leave")
    for page in second, ann:
        says(page, "Ann has played · room Lunch", "#daily")
        expect(page.locator("#seats")).to_have_count(0)
        press(page, "Your games")
        says(page, "room Lunch", "#past")


def test_a_place_in_a_race_goes_on_elsewhere(phone):
    first = join(phone("?race=lunch"), "Sam", "Open a new race")
    press(first, "Start round 1")
    says(first, "Your guess 1")
    says(second := phone(private_link(first)), "Your guess 1")
    second.goto(f"{second.url}?race=lunch")
    says(second, "Your guess 1")


def test_a_challenge_goes_on_elsewhere_and_a_bad_link_says_why(phone):
    ann = phone()
    ann.locator("#challenge").press("Enter")
    join(ann, "Ann", "Choose the code")
    enter(ann, "1234")
    link = private_link(ann)
    press(second := phone(link), "Show the secret")
    says(second, "1234", "#reveal")
    says(phone(link[:-5]), "cut short", "#trouble")
    says(phone(link[:-32] + "0" * 32), "does not fit", "#trouble")
    says(phone("#seat=" + "0" * 32), "no longer on this server", "#trouble")


def test_the_terminal_takes_up_a_link_from_the_page(phone, server):
    press(page := choose_a_million_codes(phone()), "Play the computer")
    says(page, "guess 1")
    link = f"http://127.0.0.1:{server.port}/{private_link(page)}"
    assert "112233" in run("mastermind-client", link, stdin="112233\n").stdout.replace(" ", "")
    says(page, "on another device", "#trouble")


def open_file(page, content, answer):
    file = {"name": "games.json", "mimeType": "application/json", "buffer": content.encode()}
    page.locator("#chosen-file").set_input_files(file)
    says(page, answer, "#filed")


def test_a_file_carries_everyone_once_and_a_bad_one_changes_nothing(phone):
    old = give_up(try_as(phone("?daily"), "Ann"))
    press(old, "Give someone else a turn")
    press(add_person(old, "Bob"), "Try it as Bob")
    says(old, "Your guess 1")
    press(old, "How to play", "Your games as a file")
    check(old, ".sheet.file")
    with old.expect_download() as saving:
        press(old, "Save a file")
    text = saving.value.path().read_text(encoding="utf-8")

    press(new := phone(), "How to play", "Your games as a file")
    empty = new.evaluate(STORED)
    for content, answer in [
        (text[:-40], "damaged"),
        (json.dumps(json.loads(text) | {"version": 2}), "newer"),
        (text.replace("Ann", "Amm"), "damaged"),
        ('{"some": "thing"}', "not a file of Mastermind"),
        (" " * 20_000_001, "too large"),
    ]:
        open_file(new, content, answer)
        assert new.evaluate(STORED) == empty
    open_file(new, text, "Added 1 finished game, 1 game to resume,")
    whole = new.evaluate(STORED)
    open_file(new, text, "already here")
    assert new.evaluate(STORED) == whole
    press(new, "Close")
    says(new, "Ann has played", "#daily")
    expect(new.locator("#seats")).to_have_count(0)
    press(new, "Not you?", "Bob", "Resume")
    says(new, "Bob’s try", "h1")
