"""Several people on one device, the days before today, and one class after another."""

from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from tests.page.checks import check
from tests.page.steps import add_person, change_store, give_up, join, settle, try_as
from tests.support.browser import button, enter, press, says
from tests.support.processes import run

pytestmark = pytest.mark.slow


def test_each_person_has_their_own_try_and_games_and_nobody_lands_on_anothers_board(visit):
    page = try_as(visit("?daily", 320, 568), "Lee")
    says(page, "Your guess 1")
    enter(page, "1122")
    says(page, "Your guess 2")
    page.goto(f"{visit.origin}/?daily")
    expect(button(page, "Go on as Lee")).to_be_visible()
    press(page, "Not Lee?")
    check(page, ".sheet.people")
    page.reload()
    add_person(page, "Robin")
    press(page, "Try it as Robin")
    says(give_up(page), "Robin did not break it", "#why")
    press(page, "Leave")
    says(page, "Robin has played", "#daily")
    expect(page.locator("#seats")).to_have_count(0)
    expect(page.locator("#stats")).to_be_visible()
    press(page, "Not you?")
    add_person(page, " LEE")
    says(page, "Lee has not finished", "#daily")
    expect(page.locator("#stats")).to_have_count(0)
    press(page, "Not you?", "Change my name")
    field = page.get_by_label("Your name")
    field.clear()
    field.press_sequentially("ROBIN")
    says(page, "Robin already plays on this device", "#name-taken")
    assert page.evaluate("localStorage.name") == '"Lee"'
    assert not field.evaluate("field => field.validity.valid")
    page.keyboard.type("a")
    expect(page.locator("#name-taken")).to_have_count(0)
    assert page.evaluate("localStorage.name") == '"ROBINa"'
    assert field.evaluate("field => field.validity.valid")
    press(page, "Resume")
    says(page, "Your guess 2")


def test_each_person_is_told_of_their_own_secret(visit, home):
    page = give_up(try_as(visit("?daily"), "Ann"))
    press(page, "Give someone else a turn")
    press(add_person(page, "Bob"), "Try it as Bob")
    press(give_up(page), "Leave")
    settle(home)
    page.reload()
    expect(page.locator("#secrets small")).to_have_text(["Bob’s try."])
    press(page, "Not you?", "Ann")
    expect(page.locator("#secrets small")).to_have_text(["Ann’s try."])


def test_names_are_offered_and_one_that_the_host_has_mended_is_followed(phone):
    press(ann := give_up(try_as(phone("?daily"), "Anm")), "Leave")
    expect(phone("?daily").locator("datalist option")).to_have_attribute("value", "Anm")
    assert run("mastermind-server", "rename", "Anm", "Ann").returncode == 0
    ann.goto(f"{ann.url}?daily=another")
    expect(button(ann, "Try it as Ann")).to_be_visible()
    press(ann, "Not you?")
    press(add_person(ann, "Bea"), "Try it as Bea")
    says(ann, "Your guess 1")
    for old, new in [("Bea", "Beatrice"), ("Beatrice", "ANN")]:
        assert run("mastermind-server", "rename", old, new, "--room", "another").returncode == 0
        ann.reload()
        says(ann, f"{new}’s try", "h1")
    says(ann, "someone else on this device", "#trouble")
    press(ann, "Leave")
    says(ann, "Beatrice", "#player")


def test_yesterday_and_the_public_code_are_within_reach_of_a_room(phone, home):
    page = try_as(phone("?daily=Sales"), "Ann")
    says(page, "Ann’s try · room Sales", "h1")
    press(give_up(page), "Copy my result")
    says(page, "/?daily=Sales&date=", "#shared")
    today = date.fromisoformat(page.locator("#shared").inner_text()[-10:])
    press(page, "Everyone’s code")
    expect(button(page, "Try it as Ann")).to_be_visible()
    expect(page.locator("#heading")).not_to_contain_text("Sales")
    change_store(home, "UPDATE challenges SET date = date(date, '-1 day'), settled = 1")
    other = phone("?daily=Sales")
    press(other, "Yesterday")
    says(other, "Ann", "#leaders")
    assert other.url.endswith(f"?daily=Sales&date={today - timedelta(days=1)}")
    check(other, "#secret-was")


def finished_race(phone):
    screen = phone("?race&screen", 1280, 720)
    says(screen, "You have opened a new race", ".tip")
    says(dan := join(phone("?race"), "Dan"), "You are in")
    press(screen, "Start round 1")
    says(dan, "Your guess 1")
    press(screen, "More", "Finish the race", "Finish it")
    says(dan, "Nobody broke a code")
    return screen, dan


def test_the_next_class_begins_without_the_last_ones_phones(phone):
    screen, dan = finished_race(phone)
    press(screen, "Start a new race")
    check(screen, "#dismiss")
    screen.locator("#dismiss").press("Enter")
    says(dan, "Your race is overYour last result: no points.", "#invitation")
    dan.reload()
    says(dan, "Your race is over", "#invitation")
    expect(join(phone("?race"), "Dan").locator("#heading")).to_have_text("You are in, Dan")
    expect(screen.locator("#standings li")).to_have_count(1)
    press(dan, "Join the new race")
    says(dan, "You are in, Dan 2")


def test_someone_who_was_away_when_a_locked_race_began_is_told_and_keeps_their_token(phone):
    screen, dan = finished_race(phone)
    link, device = f"{dan.url}?race", dan.context
    dan.close()
    expect(screen.locator("#standings .away")).to_have_count(1)
    says(eve := join(phone("?race"), "Eve"), "You are in the next race", "#why")
    press(screen, "More")
    screen.get_by_role("switch").press("Space")
    press(screen, "Close", "Start a new race")
    screen.locator("#yes").press("Enter")
    says(eve, "Your guess 1")
    (dan := device.new_page()).goto(link)
    press(dan, "Go on as Dan")
    says(dan, "the host has locked it", "#trouble")
    expect(button(dan, "Go on as Dan")).to_be_visible()


def test_someone_added_by_mistake_can_be_forgotten_until_they_have_played(phone):
    page = give_up(try_as(phone("?daily"), "Ann"))
    press(page, "Give someone else a turn")
    press(add_person(page, "Bbo"), "Not you?", "Forget Bbo")
    expect(page.locator("#people button")).to_have_text(["Ann"])
    press(add_person(page, "Bob"), "Try it as Bob")
    press(give_up(page), "Give someone else a turn")
    expect(page.locator("#people button")).to_have_text(["Ann", "Bob"])
    expect(page.get_by_role("button", name="Forget")).to_have_count(0)


@pytest.mark.parametrize("day", ["2026-12-2", "2026-02-30", "yesterday"])
def test_a_link_whose_date_is_cut_short_says_so(phone, day):
    says(phone(f"?daily&date={day}"), "date is cut short or changed", "#trouble")
