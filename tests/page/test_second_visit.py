"""What is left from earlier must help, and never get in the way. What the screen says must happen."""

import json
import re
import shutil
from random import Random

import pytest
from playwright.sync_api import expect

from tests.page.test_races import join
from tests.support.browser import HOST, button, draft, enter, press, says
from tests.support.processes import ROOT

pytestmark = pytest.mark.slow

HUGE = {"pegs": 8, "symbols": "1234567890"}  # so that no guess wins by luck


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
        page.locator("#yes").press("Enter")
        page.get_by_label("Your name").fill("Rob")
    page.close()
    page = visit("?race" if route == "link" else "")
    if route != "link":
        page.locator("#racing button" if route == "offer" else "#enter").press("Enter")
    if left or route == "button":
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


def test_a_phone_has_all_the_hosts_controls_in_one_place_even_in_mid_game(visit, racer, connect, server):
    says(page := join(visit("?race"), verb="Open a new race"), "You are in, Sam")
    racer("Ann")
    press(page, "Start round 1")
    says(page, "Your guess 1")
    page.locator("#host").press("Enter")
    page.get_by_label("Lock").check()
    says(visit(), "locked", "#racing")
    assert connect(server.url).send("enter").next()["code"] == "race_locked"
    press(page, "Invite players")
    says(page, "?race", "#link")
    press(page, "Close")
    page.locator("#host").press("Enter")
    says(page, "Press a name to remove it", "#sheet")
    press(page, "Finish the race", "Finish it")
    says(page, "Nobody broke a code")


def test_a_guess_made_offline_after_the_round_has_ended_is_accounted_for(visit, racing, server, connect):
    ann, page = racing
    page.evaluate("() => { window.send = WebSocket.prototype.send; WebSocket.prototype.send = () => {} }")
    enter(page, "55667788")
    ann.send("stop", race=ann.race["race"], round=1)
    says(page, "is over")
    says(page, "5 5 6 6 7 7 8 8 did not count: time was up", "#trouble")


@pytest.mark.parametrize("closed", [False, True])
def test_an_old_wait_does_not_hide_an_invitation(visit, server, connect, closed):
    page = visit()
    page.locator("#rules").press("Enter")
    press(page, "Move clock: more", "Done")
    page.locator("[value=breaker]").press("Enter")
    says(page, "10\u00a0s a move", "#terms")
    connect(server.url).send("play", role="setter", name="Ann", clock=0).until("waiting")
    if closed:
        page.close()
        page = visit("?role=breaker")
    else:
        page.goto(f"{visit.origin}/?role=breaker")
    says(page, "Ann invites you", "#invitation")
    press(page, "Join")
    says(page, "Ann is choosing")


def test_other_terms_are_played_only_once_they_are_accepted(visit, server, connect):
    page = visit()
    page.locator("[value=breaker]").press("Enter")
    says(page, "4 pegs, 6 colours", "#terms")
    says(visit(), "In another tab, you are waiting", "#waiters")
    connect(server.url).send("play", role="setter", name="Ann", rules={"pegs": 8}, games=20).until("waiting")
    says(page, "20\u00a0games", "#others")
    page.get_by_role("button", name="Accept Ann’s rules").press("Enter")
    says(page, "Game 1 of 20", "h1")


def test_games_kept_for_later_are_dated_and_folded_and_one_with_no_guess_is_dropped(visit):
    page = visit()
    for number in range(5):
        press(page, "Play the computer")
        says(page, "guess 1")
        if number:
            enter(page, "1111")
            says(page, "guess 2")
        press(page, "Leave", *["Keep for later"] * bool(number))
    says(page, "More saved games (3)", "#seats")
    says(page, "1 guess so far · just now", "#seats")
    expect(button(page, "Play the computer")).to_be_in_viewport(ratio=1)
    expect(button(page, "Your games")).to_have_count(0)


def test_half_a_row_outlasts_a_reload_and_giving_up_shows_the_secret(visit, against):
    against(page := visit())
    page.keyboard.type("56")
    page.reload()
    says(page, "guess 1")
    assert draft(page) == "56__"
    press(page, "Leave")
    page.locator("#yes").press("Enter")
    says(page, "You abandoned the game. The secret was 1 2 3 4.", "#trouble")


def test_an_opponent_who_leaves_after_the_match_has_left(visit, against):
    setter = against(page := visit())
    enter(page, "1234")
    says(page, "You win")
    setter.send("leave")
    says(page, "Ann has left.", "#note")
    expect(button(page, "New opponent")).to_have_count(1)


def test_the_wait_for_the_next_game_of_a_timed_match_is_shown(visit, against):
    against(page := visit(), games=2, clock=60)
    enter(page, "1234")
    press(page, "Next game")
    says(page, re.compile(r"The next game starts in (1:00|0:\d\d)"), "#controls")


def test_a_private_invitation_to_a_game_under_way_offers_to_watch(visit, against, browser):
    against(visit(), room="den")
    late = visit("?role=breaker&room=den", device=browser.new_context())
    press(late, "Watch it")
    says(late, "Bob: guess 1")


def test_the_rules_say_why_there_cannot_be_fewer_colours(visit):
    (page := visit()).locator("#rules").press("Enter")
    press(page, *["Colours: less"] * 4)
    page.get_by_label("Colours may repeat").uncheck()
    says(page, "With no repeats, 4 pegs need at least 4 colours.", "#why-colours")


def test_a_hint_that_is_late_is_dropped_and_one_that_hangs_is_given_up(visit):
    visit.device.clock.install()
    page, asked = visit(), []
    page.route("**/coach/hint*", lambda route: asked.append(route))
    press(page, "Play the computer", "Hint")
    says(page, "thinking", "#note")
    page.keyboard.type("65")
    with page.expect_response("**/coach/hint*"):
        asked[0].fulfill(json={"code": "1123", "remaining": 9, "proven": True, "probe": False})
    press(page, "Hint")
    page.clock.fast_forward(16_000)
    says(page, "out of reach", "#trouble")
    assert draft(page) == "65__"


def test_what_a_browser_kept_with_74fa024_opens(visit, start_server, tmp_path):
    """These files are a released format. Never regenerate them: add a new folder for a new format."""
    shutil.copytree(ROOT / "tests/fixtures/page-74fa024", tmp_path / "old")
    kept = json.loads((tmp_path / "old/browser.json").read_text())
    visit.origin = f"http://{HOST}:{start_server('--data', tmp_path / 'old/server').port}"
    visit.device.clock.install(time=kept["now"] / 1000)
    page = visit()
    for area in "localStorage", "sessionStorage":
        page.evaluate(f"kept => Object.assign({area}, kept)", kept[area])
    page.reload()
    says(page, "Your guess 2")
    assert draft(page) == "3___"
    home = visit()
    expect(home.locator("#seats b")).to_have_text(["Against Ann", "Against Computer", "Your race"])
    says(home, "Rules: Super", "#rules")
    press(home, "Your games")
    expect(home.locator("#past summary b")).to_have_text(["Lost", "Broke", "Won", "Won"])
    says(visit("?race=lunch"), "Your guess 2")
    assert (
        home.evaluate('Object.values(localStorage).filter(seat => seat.includes(\'"out":"left"\')).length')
        == 1
    )


CONSENT = re.compile("someone else|host for good|new link")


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


PRESS_ONE = """([chance, consent, isScreen]) => {
    const sheet = document.querySelector("dialog[open]");
    const asks = text => new RegExp(consent).test(text);
    const agrees = each => each.id === "yes" ? asks(sheet.textContent) : asks(each.textContent);
    const plays = each => isScreen && !document.querySelector("#projector") && each.textContent !== "Resume";
    const buttons = [...(sheet ?? document).querySelectorAll("button")].filter(
        each => !agrees(each) && !plays(each) && !/^Watcher/.test(each.textContent));
    buttons[Math.floor(chance * buttons.length)]?.click();
}"""


def test_someone_refused_by_a_locked_race_stays_at_its_door(visit, browser):
    screen = visit("?race=sup&screen", 1280, 720, device=browser.new_context(reduced_motion="reduce"))
    says(screen, "You have opened a new race", ".tip")
    screen.keyboard.press("Space")
    says(screen, "Nobody has entered", "#trouble")
    press(screen, "More")
    screen.get_by_role("switch").press("Space")
    says(screen, "Locked: nobody new can join", ".panel")
    page = visit("?race=sup")
    says(page, "The host has locked this race", "#invitation")
    press(page, "Join")
    says(page, "The host has locked this race", "#invitation")
    assert page.url.endswith("?race=sup")
    screen.get_by_role("switch").press("Space")
    says(page, "Everyone breaks the same code", "#invitation")
    press(page, "Join")
    says(screen, "1 player so far")
    expect(screen.locator("#trouble")).to_be_empty()
