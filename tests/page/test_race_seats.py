"""A racer has one seat, whatever is left over on their device and however they come back."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from tests.page.steps import add_person, give_name, go_on, join
from tests.support.browser import confirm, enter, press, says
from tests.support.racing import HUGE

pytestmark = pytest.mark.slow


@pytest.fixture
def racing(visit, racer):
    """Ann hosts, and Bob has made a guess on a phone."""
    ann = racer("Ann", rules=HUGE, clock=0)
    says(page := join(visit("?race"), "Bob"), "You are in, Bob")
    ann.send("start", race=ann.race["race"], round=1)
    says(page, "Your guess 1")
    enter(page, "11223344")
    says(page, "Your guess 2")
    return ann, page


def names(ann):
    race = ann.send("resume", token=ann.token).send("list").until_last("race", before="lobby")
    return {line["name"]: line for line in race["standings"]}


@pytest.mark.parametrize("left", [False, True])
@pytest.mark.parametrize("route", ["link", "offer", "button"])
def test_a_racer_gets_their_own_seat_by_every_route(visit, racing, route, left):
    ann, page = racing
    if left:
        press(page, "Leave")
        confirm(page)
        give_name(page, "Rob")
    page.close()
    page = visit("?race" if route == "link" else "")
    if route != "link":
        page.locator("#racing button" if route == "offer" else "#enter").press("Enter")
    press(page, "Go on as Bob")
    expect(page.locator(".marked")).to_have_count(1)
    assert list(names(ann)) == ["Ann", "Bob"]


def test_a_phone_that_is_removed_loses_its_name_and_sits_out_the_round(racing):
    ann, page = racing
    ann.send("remove", race=ann.race["race"], entrant=names(ann)["Bob"]["entrant"])
    says(page, "removed you", "#trouble")
    press(page, "Join the race")
    expect(page.get_by_label("Your name")).to_have_value("")
    says(join(page, "Rob"), "You play from the next round", "#why")


def test_a_guess_made_offline_after_the_round_has_ended_is_accounted_for(visit, racing, server, connect):
    ann, page = racing
    page.evaluate("() => { window.send = WebSocket.prototype.send; WebSocket.prototype.send = () => {} }")
    enter(page, "55667788")
    ann.send("stop", race=ann.race["race"], round=1)
    says(page, "is over")
    says(page, "5 5 6 6 7 7 8 8 did not count: time was up", "#trouble")


def test_a_locked_race_offers_no_way_in_until_it_is_unlocked(visit, browser):
    screen = visit("?race=sup&screen", 1280, 720, device=browser.new_context(reduced_motion="reduce"))
    says(screen, "You have opened a new race", ".tip")
    screen.keyboard.press("Space")
    says(screen, "Nobody has entered", "#trouble")
    press(screen, "More")
    screen.get_by_role("switch").press("Space")
    says(screen, "Locked: nobody new can join", ".panel")
    page = visit("?race=sup")
    says(page, "The host has locked this race", "#invitation")
    expect(page.get_by_role("button", name="Locked for now")).to_be_disabled()
    assert page.url.endswith("?race=sup")
    screen.get_by_role("switch").press("Space")
    says(page, "Everyone breaks the same code", "#invitation")
    press(page, "Join")
    says(screen, "1 player so far")
    expect(screen.locator("#trouble")).to_be_empty()


def test_a_place_survives_a_closed_tab_a_kill_and_even_leaving(visit, racer, server):
    page = join(visit("?race"), verb="Open a new race")
    says(page, "You are in, Sam")
    ann = racer("Ann")
    press(page, "Start round 1")
    secret = ann.deal().solve()
    page.close()
    page = go_on(visit("?race"))
    says(page, "Your guess 1")
    visit.outage = True
    server.close()
    says(page, "Reconnecting", "#offline")
    enter(page, secret)
    server.start()
    says(page, "12 points", "#why")
    press(page, "Leave")
    confirm(page)
    page.close()
    press(page := visit("?race"), "Go on as Sam")
    expect(page.locator("#standings .name")).to_have_count(2)
    says(page, "12 points", "#standings .you")


def test_a_second_person_on_one_device_says_so_and_the_host_removes_them(visit):
    says(join(host := visit("?race"), verb="Open a new race"), "You are in, Sam")
    press(other := visit(), "Join the race", "Not Sam?")
    says(join(add_person(other, "Kim"), "Kim"), "You are in, Kim")
    press(host, "Kim", "Remove")
    says(other, "The host has removed you", "#trouble")
    expect(host.locator("#standings li")).to_have_count(1)
    expect(other.locator("#seats .offer")).to_have_count(0)


def test_the_link_of_a_race_that_has_closed_leads_to_a_new_one(visit, server, start_server, tmp_path):
    page, screen = join(visit("?race"), verb="Open a new race"), visit("?race&screen", 1280, 720)
    says(screen, "Sam", "#standings")
    page.close(), screen.close()
    server.close()
    start_server("--data", tmp_path / "another", port=server.port)
    says(visit("?race&screen", 1280, 720), "You have opened a new race", ".tip")
    page = go_on(visit("?race"))
    says(page, "Join the race", "#invitation")
    expect(page.locator("#trouble")).to_be_empty()


CONSENT = re.compile("Not you|Not Bob|Who is playing|someone else|^Next class|host for good|new link")


PRESS_ONE = """([chance, consent, isScreen]) => {
    const sheet = document.querySelector("dialog[open]");
    const asks = text => new RegExp(consent).test(text);
    const agrees = each => each.id === "yes" ? asks(sheet.textContent) : asks(each.textContent + each.title);
    const plays = each => isScreen && !document.querySelector("#projector") && each.textContent !== "Resume";
    const buttons = [...(sheet ?? document).querySelectorAll("button")].filter(
        each => !agrees(each) && !plays(each) && !/^Watcher/.test(each.textContent));
    buttons[Math.floor(chance * buttons.length)]?.click();
}"""


@pytest.mark.parametrize(
    "leftover", ["a closed tab", "a second tab", "an old wait", "a removed seat", "a finished race"]
)
def test_a_stroll_from_leftovers_gains_no_second_seat_and_loses_no_hosts_role(
    visit, racer, browser, leftover
):
    """It presses whatever there is, but never agrees to be someone else or to hand the race over."""
    screen = visit("?race&screen", 1280, 720, device=browser.new_context(reduced_motion="reduce"))
    says(screen, "You have opened a new race", ".tip")
    if leftover == "an old wait":
        (waiting := visit()).locator("[value=breaker]").press("Enter")
        says(waiting, "Waiting for")
        waiting.close()
    watcher, page = racer("Watcher", can_host=False), join(visit("?race"), "Bob")
    says(screen, "2 players")
    press(screen, "Start round 1")
    says(page, "Your guess 1")
    enter(page, "1122")
    if leftover == "a removed seat":
        press(screen, "Bob", "Remove")
    elif leftover == "a finished race":
        press(screen, "More", "Finish the race", "Finish it")
    if leftover != "a second tab":
        page.close()
    random, page = Random(leftover), visit()
    for _ in range(70):
        tab = random.choice([page, page, screen])
        if random.random() < 0.15:
            tab.goto(f"{visit.origin}/{'?race&screen' if tab is screen else random.choice(['', '?race'])}")
        elif tab is screen and random.random() < 0.4:
            tab.keyboard.press(random.choice(["Space", "Enter", "PageDown", "Escape"]))
        else:
            tab.evaluate(PRESS_ONE, [random.random(), CONSENT.pattern, tab is screen])
        watcher.send("resume", token=watcher.token).send("list")
        race = watcher.until_last("race", before="lobby")
        assert len(race["standings"]) <= 2 and race["host"] == "Screen", race
