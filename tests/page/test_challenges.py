"""Challenges and the daily code on the page."""

import json

import pytest
from playwright.sync_api import expect

from tests.page.checks import check
from tests.page.steps import add_person, change_store, give_up, go_on, settle, try_as
from tests.support.browser import button, confirm, enter, press, says, scan
from tests.support.processes import run

pytestmark = pytest.mark.slow


def test_a_challenge_is_set_tried_shared_and_stepped_through(phone):
    ann = phone("", 320)
    ann.locator("#challenge").press("Enter")
    press(ann, "Choose the code")
    says(ann, "Give your name", "#trouble")
    ann.get_by_label("Your name").fill("Ann")
    check(ann, "#choose")
    press(ann, "Open for: less", "Choose the code")
    enter(ann, "1234")
    says(ann, "It closes in 6 days", "#result")
    check(ann, ".qr")
    link = scan(ann)

    bob = try_as(phone(link.partition(ann.url.partition("?")[0])[2], 320), "Bob")
    says(bob, "Your guess 1")
    expect(bob.locator("#hint")).to_have_count(0)
    enter(bob, "1243")
    says(bob, "Your guess 2")
    bob.goto(link)
    says(go_on(bob), "Your guess 2")
    enter(bob, "1234")
    says(bob, "You earn 11 points", "#figures")
    press(bob, "Standings")
    check(bob, "#leaders")
    bob.evaluate("document.addEventListener('copy', () => { window.copied = `${getSelection()}`; })")
    press(bob, "Copy my result")
    shared = f"Mastermind, Ann’s challenge\nBob broke it in 2 guesses: 11 points\n●●○○\n●●●●\n{link}"
    assert bob.evaluate("copied").strip() == shared
    expect(bob.locator(".peg")).to_have_count(0)
    press(bob, "Show the secret")
    says(bob, "1234", "#reveal")
    press(bob, "Leave", "Your games")
    says(bob, "a challenge from Ann", "#past")

    ann.goto(link.partition("?")[0])
    says(ann, "Your challenge1 player", "#challenges")
    press(ann, "Open", "Bob broke it in 2 guesses: 11 points, 1st of 1.")
    check(ann, ".sheet.replay")
    press(ann, "Next")
    says(ann, "Guess 2: 1 2 3 4", "#sheet-announce")


def test_todays_code_on_a_shared_phone_and_under_a_name_that_is_taken(phone):
    shared = phone()
    shared.locator("#daily").press("Enter")
    check(shared, "#join")
    give_up(try_as(shared, "Ann"))
    check(shared, ".week")
    press(shared, "Give someone else a turn")
    says(try_as(add_person(shared, "Bob"), "Bob"), "Bob’s try", "h1")
    press(shared, "Leave")
    says(shared, "Bob has not finished", "#daily")
    says(shared, "Bob", "#player")
    shared.locator("#daily").press("Enter")
    says(give_up(go_on(shared)), "Bob did not break it", "#why")
    press(shared, "Give someone else a turn")
    says(add_person(shared, "ann"), "Ann did not break it", "#why")

    other = try_as(phone("?daily"), "ANN")
    says(other, "each name gets one try", "#trouble")
    says(other, "Ann did not break it", "#why")
    says(try_as(other, "Ann B"), "Your guess 1")
    says(try_as(phone("?daily"), "ann b"), "has begun this code on another device", "#trouble")
    assert other.evaluate("localStorage.name") == '"Ann B"'
    run("mastermind-server", "remove", "Ann B")
    enter(other, "1122")
    says(other, "This try no longer counts", "#trouble")


def test_the_wall_shows_no_code_and_turns_over_by_itself_and_so_does_a_phone(phone, connect, server, home):
    wall = phone("?daily=lunch&screen", 1280, 720)
    assert scan(wall).endswith("/?daily=lunch")
    for number in range(30):
        player = connect(server.url).send("attempt", daily=True, room="lunch", name=f"Alexandria {number}")
        player.send("resign", game=player.until("state")["game"]).until("over")
    ann = try_as(phone("?daily=Lunch"), "Ann")
    says(ann, "Your guess 1")
    says(wall, "31 players, 1 still guessing", ".footer")
    check(wall, ".week")
    assert wall.evaluate(
        "(floor => floor.scrollHeight <= floor.clientHeight)(document.querySelector('.floor'))"
    )
    expect(wall.locator(".peg, #leaders button")).to_have_count(0)
    # To the server, a day whose code is stored under another date looks just as it does after midnight.
    change_store(home, "UPDATE challenges SET date = date(date, '-1 day')")
    says(wall, "Be the first", ".floor")
    says(give_up(ann), "Ann did not break it", "#why")
    press(ann, "Leave")
    says(ann, "Lunch", "#daily")


def test_a_shared_phone_asks_who_is_playing_and_a_settled_code_says_so(phone, home):
    shared = give_up(try_as(phone("?daily=lunch"), "Ann"))
    press(shared, "Give someone else a turn")
    says(try_as(add_person(shared, "Bob"), "Bob"), "Your guess 1")
    press(shared, "Leave")
    says(shared, "room lunch", "#daily")
    shared.evaluate("""() => {
        const key = Object.keys(localStorage).find(key => key.startsWith("@") && key.includes("/seat:"));
        localStorage[key] = JSON.stringify({...JSON.parse(localStorage[key]), date: "2020-01-01"});
    }""")
    shared.reload()
    says(shared, "Finish within", "#seats")
    settle(home)
    shared.reload()
    says(shared, "It has closed", "#closed")
    expect(shared.locator("#seats")).to_have_count(0)
    press(shared, "Resume")
    says(shared, "it earns no points", "#note")
    press(shared, "Leave")
    shared.locator("#rules").press("Enter")
    shared.get_by_label("Private room").fill("another")
    press(shared, "Done")
    shared.locator("#daily").press("Enter")
    says(shared, "Try it as Bob", "#join")


def test_after_a_game_a_friend_is_challenged_to_a_drawn_code(phone):
    page = phone()
    press(page, "Play the computer", "Resign")
    confirm(page)
    press(page, "Challenge a friend")
    page.get_by_label("Your name").fill("Ann")
    page.locator("#draw").press("Enter")
    expect(page.locator(".qr")).to_be_visible()
    expect(page.locator("#reveal")).to_have_count(0)
    press(page, "Try it as Ann")
    give_up(page)
    press(page, "Leave")
    page.locator("#daily").press("Enter")
    press(page, "Try it as Ann")
    says(page, "Your guess 1")


def test_a_try_at_yesterdays_code_is_no_try_at_todays(visit):
    page = give_up(try_as(visit("?daily"), "Ann"))
    press(page, "Leave")
    says(page, "Ann has played", "#daily")
    page.evaluate(
        """() => Object.keys(localStorage).filter(key => key.startsWith("seat:")).forEach(key => {
            localStorage[key] = JSON.stringify({...JSON.parse(localStorage[key]), date: "2001-02-03"});
        })"""
    )
    page.reload()
    says(page, "1 so far, not you", "#daily")


def test_a_refusal_that_will_last_is_shown_and_not_sent_again(visit):
    requests = []

    def refuse(socket):
        upstream = socket.connect_to_server()

        def on_message(text):
            request = json.loads(text)
            if request["type"] not in ("attempt", "challenge"):
                upstream.send(text)
                return
            requests.append(request["type"])
            refusal = {"code": "too_fast", "message": "too many; try again in an hour", "retry_after": 3600}
            socket.send(json.dumps({"type": "error", "id": request["id"], **refusal}))

        socket.on_message(on_message)

    visit.device.clock.install()
    visit.device.route_web_socket("**/ws", refuse)
    page = try_as(visit("?daily"), "Ann")
    says(page, "Too many; try again in an hour.", "#trouble")
    expect(button(page, "Try it as Ann")).to_be_visible()
    page.clock.run_for(1500)
    press(page, "Leave")
    expect(page.locator("#seats")).to_have_count(0)
    page.locator("#challenge").press("Enter")
    page.locator("#draw").press("Enter")
    says(page, "Too many; try again in an hour.", "#trouble")
    says(page, "Set a challenge")
    page.clock.run_for(1500)
    press(page, "Leave")
    assert requests == ["attempt", "challenge"]
