"""A seat that is held can always be reached, and one that is given up is really given up."""

import pytest
from playwright.sync_api import expect

from tests.page.steps import choose_a_million_codes, go_on
from tests.support.browser import button, confirm, draft, enter, press, says
from tests.support.processes import eventually

pytestmark = pytest.mark.slow


def test_a_restarted_browser_offers_each_unfinished_game_with_its_pencil(visit, against, browser):
    page = choose_a_million_codes(visit())
    press(page, "Play the computer")
    says(page, "guess 1")
    enter(page, "112233")
    press(page, "Leave", "Keep for later")
    against(page)
    page.keyboard.type("1122\n3*")
    says(page, "guess 2")
    restarted = browser.new_context(storage_state=visit.device.storage_state())
    visit.device.close()
    page = visit(device=restarted)
    expect(page.locator("#seats b")).to_have_text(["Against Ann", "Against Computer"])
    button(page, "Resume").first.click()
    says(page, "guess 2")
    assert draft(page) == "3___"


@pytest.mark.parametrize("link", ["?role=breaker&room=Den", "?room=den"])
def test_an_invitation_to_a_game_that_this_browser_is_in_goes_back_to_it(visit, against, link):
    first = visit()
    against(first, room="den")
    enter(first, "1122")
    says(first, "guess 2")
    says(go_on(visit(link)), "guess 2")
    says(first, "another tab", "#trouble")
    expect(button(first, "Resume")).to_be_visible()


@pytest.mark.parametrize(("room", "seen"), [("other", True), ("den", True), ("den", False)])
def test_a_finished_game_does_not_hide_a_new_invitation(visit, against, room, seen):
    page = visit()
    setter = against(page, room="den")
    if not seen:
        page.goto("about:blank")
    setter.send("resign", game=setter.game).until("over")
    if seen:
        says(page, "Ann resigned")
    page.goto(f"{visit.origin}/?role=breaker&room={room}")
    says(page, f"to room {room}", "#invitation")
    press(page, "Your games")
    says(page, "against Ann: Ann gave up", "#past")


def test_a_seat_outlasts_a_server_that_is_started_once_with_the_wrong_data(
    visit, against, server, start_server, tmp_path
):
    page = visit()
    against(page)
    visit.outage = True
    server.close()
    wrong = start_server("--data", tmp_path / "wrong", port=server.port)
    says(page, "does not have that game", "#trouble")
    expect(button(page, "Forget")).to_be_visible()
    wrong.close()
    server.start()
    press(page, "Resume")
    says(page, "guess 1")


def test_a_guess_and_a_resignation_made_offline_both_arrive(visit, against, server):
    page = visit()
    against(page)
    visit.outage = True
    server.close()
    says(page, "Reconnecting", "#offline")
    enter(page, "1122")
    press(page, "Resign")
    confirm(page)
    server.start()
    says(page, "You resigned, which counts as 13.")
    expect(page.locator(".marked")).to_have_count(1)


def test_a_guess_made_offline_outlasts_its_tab(visit, against, server):
    page = visit()
    against(page)
    visit.outage = True
    server.close()
    says(page, "Reconnecting", "#offline")
    enter(page, "1122")
    expect(page.locator(".sent")).to_have_count(1)
    page.close()
    server.start()
    press(page := visit(), "Resume")
    says(page, "Guess 1: 1 1 2 2.", "#announce")


def test_back_closes_a_sheet_or_asks_before_leaving(visit, against):
    page = visit()
    against(page)
    press(page, "How to play")
    page.evaluate("history.back()")
    expect(page.locator("#sheet")).to_be_hidden()
    page.evaluate("history.back()")
    says(page, "Leave this match?", "#sheet")
    press(page, "Not now")
    says(page, "guess 1")


@pytest.mark.parametrize("tab_closed", [False, True])
def test_leaving_while_offline_arrives(visit, against, server, connect, tab_closed):
    page = visit()
    token = against(page).token
    visit.outage = True
    server.close()
    says(page, "Reconnecting", "#offline")
    press(page, "Leave")
    confirm(page)
    expect(page.locator("#solo")).to_be_visible()
    expect(page.locator("#seats")).to_have_count(0)
    if tab_closed:
        page.close()
    server.start()
    page = visit() if tab_closed else page
    expect(button(page, "Your games")).to_be_visible()
    assert connect(server.url).send("resume", token=token).until("state")["outcome"] == "abandoned"


def test_a_waiting_tab_whose_timers_run_once_a_minute_keeps_its_socket(visit):
    visit.device.clock.install(time=0)
    page = visit()
    expect(page.locator("#solo")).to_be_visible()
    page.clock.pause_at(3600)
    page.evaluate(
        """() => {
            window.seen = {sockets: 0, messages: 0};
            window.WebSocket = class extends WebSocket {
                constructor(...given) {
                    super(...given);
                    seen.sockets++;
                    this.addEventListener("message", () => seen.messages++);
                }
            };
        }"""
    )
    page.locator("[value=setter]").press("Enter")
    for minute in range(1, 5):
        eventually(lambda minute=minute: page.evaluate("seen.messages") >= minute)
        page.clock.fast_forward(60_000)
    assert page.evaluate("seen.sockets") == 1


@pytest.mark.parametrize("nudge", ["guess", "wake"])
def test_a_socket_that_only_looks_open_is_replaced_within_seconds(visit, against, nudge):
    visit.device.clock.install(time=0)
    page = visit()
    against(page)
    page.clock.pause_at(3600)
    page.reload()
    says(page, "guess 1")
    page.evaluate("() => { window.send = WebSocket.prototype.send; WebSocket.prototype.send = () => {} }")
    if nudge == "guess":
        enter(page, "1122")
        expect(page.locator(".sent")).to_have_count(1)
    else:
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.clock.run_for(3000)
    says(page, "Reconnecting", "#offline")
    page.evaluate("() => { WebSocket.prototype.send = send }")
    page.clock.resume()
    expect(page.locator("#offline")).to_be_empty()
    says(page, "guess 2" if nudge == "guess" else "guess 1")


def test_games_kept_for_later_are_dated_and_folded_and_one_with_no_guess_is_dropped(visit):
    page = choose_a_million_codes(visit())
    for number in range(5):
        press(page, "Play the computer")
        says(page, "guess 1")
        if number:
            enter(page, "112233")
            says(page, "guess 2")
        press(page, "Leave", *["Keep for later"] * bool(number))
    says(page, "More saved games (3)", "#seats")
    says(page, "1 guess so far · just now", "#seats")
    expect(button(page, "Play the computer")).to_be_in_viewport(ratio=1)
    expect(page.locator("#stats")).to_have_count(0)


def test_half_a_row_outlasts_a_reload_and_giving_up_shows_the_secret(visit, against):
    against(page := visit())
    page.keyboard.type("56")
    page.reload()
    says(page, "guess 1")
    assert draft(page) == "56__"
    press(page, "Leave")
    confirm(page)
    says(page, "Ann wins: you left. The secret was 1 2 3 4.", "#trouble")
