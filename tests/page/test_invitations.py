"""Two people find each other: links, QR codes and those who are waiting."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import HOST, enter, press, says, scan
from tests.support.processes import free_port

pytestmark = pytest.mark.slow


def test_a_host_on_localhost_hands_out_a_code_that_another_device_can_use(
    visit, start_server, browser, tmp_path
):
    port = free_port()
    start_server("--no-coach", "--public-url", f"ws://{HOST}:{port}/ws", "--data", tmp_path / "2", port=port)
    host = visit(origin=f"http://127.0.0.1:{port}")
    host.emulate_media(color_scheme="dark")
    host.get_by_label("Your name").fill("Ann")
    host.click("#rules")
    host.get_by_label("Private room").fill("café & co")
    press(host, "Super", "Done")
    host.locator("[value=breaker]").press("Enter")
    origin, query = scan(host).rsplit("/", 1)
    assert origin == f"http://{HOST}:{port}"
    guest = visit(query, origin=origin, device=browser.new_context())
    says(guest, "Ann invites you to room café & coYou set the code.5 pegs, 8 colours", "#invitation")
    press(guest, "Join")
    says(guest, "Choose your secret")


def test_copy_works_on_plain_http(visit):
    page = visit()
    page.click("[value=setter]")
    press(page, "Copy link")
    says(page, "Copied", "#copy")
    other = visit()
    other.get_by_label("Your name").evaluate("field => field.removeAttribute('maxlength')")
    other.get_by_label("Your name").press("Control+v")
    expect(other.get_by_label("Your name")).to_have_value(f"{visit.origin}/?role=breaker")


def test_a_server_that_only_this_machine_can_reach_says_so(visit, start_server, tmp_path):
    page = visit(origin=f"http://127.0.0.1:{start_server('--data', tmp_path / 'local').port}")
    page.click("[value=setter]")
    says(page, "Only this computer", ".share")


def test_a_private_invitation_leads_past_a_stranger_who_has_waited_longer(visit, server, connect):
    connect(server.url).send("play", role="setter", name="Stranger").until("waiting")
    host = visit()
    host.get_by_label("Your name").fill("Ann")
    host.click("[value=setter]")
    says(host, "may lead to Stranger", "#private")
    host.locator("#private").press("Enter")
    says(host, "&room=", "#link")
    says(visit(host.text_content("#link").rsplit("/", 1)[1]), "This is your own invitation", "#invitation")


def test_of_two_who_chose_the_same_side_one_can_swap(visit, server, connect):
    connect(server.url).send("play", role="setter", name="Ann", rules={"turns": 7}).until("waiting")
    page = visit()
    page.click("[value=setter]")
    page.get_by_role("button", name="Break Ann’s code").press("Enter")
    says(page, "Ann is choosing")


def test_an_invitations_room_is_left_behind_with_it(visit, server, connect):
    page = visit("?role=breaker&room=den")
    says(page, "Nobody is waiting yet", "#invitation")
    press(page, "Join")
    says(page, "room den", "#terms")
    press(page, "Leave")
    page.reload()
    page.click("[value=setter]")
    connect(server.url).send("play", role="breaker")
    says(page, "Choose your secret")


def test_the_start_screen_shows_who_is_waiting_and_joins_on_their_terms(visit, server, connect):
    page = visit()
    page.get_by_label("Your name").press_sequentially("B")
    connect(server.url).send("play", role="setter", name="Ann", rules={"turns": 7}, clock=90).until("waiting")
    says(page, "Ann is waiting for someone to break the code", "#waiters")
    says(page, "7 guesses · 90 s a move", "#waiters")
    page.keyboard.type("ob")
    expect(page.get_by_label("Your name")).to_have_value("Bob")
    press(page, "Join")
    says(page, "Ann is choosing")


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


def test_a_private_invitation_to_a_game_under_way_offers_to_watch(visit, against, browser):
    against(visit(), room="den")
    late = visit("?role=breaker&room=den", device=browser.new_context())
    press(late, "Watch it")
    says(late, "Bob: guess 1")


def test_two_who_accept_each_others_rules_at_once_get_a_game(phone):
    ann, bob = phone(), phone()
    for page, presses in (ann, 5), (bob, 3):
        page.click("#rules")
        press(page, *["Guesses: less"] * presses, "Done")
        page.locator("[value=both]").press("Enter")
    accepts = [page.locator("#others button") for page in (ann, bob)]
    for accept in accepts:
        expect(accept).to_contain_text("Accept")
    # Bob's button is pressed after Ann's has paired them, as when both presses are on their way together.
    bob.evaluate("() => { window.accept = document.querySelector('#others button').onclick }")
    accepts[0].press("Enter")
    says(ann, "Choose your secret")
    bob.evaluate("accept()")
    for page in ann, bob:
        says(page, "Choose your secret")
        enter(page, "1234")
    for page in ann, bob:
        says(page, "Your guess 1 of 9")


def test_someone_waiting_to_take_turns_can_join_a_head_to_head(visit, server, connect):
    connect(server.url).send("play", role="both", name="Ann").until("waiting")
    (page := visit()).click("[value=setter]")
    page.get_by_role("button", name="Play Ann head to head").press("Enter")
    says(page, "Head to head", "h1")


def test_a_rooms_link_with_no_role_leads_to_a_head_to_head_there(visit, server, connect):
    connect(server.url).send("play", role="both", name="Ann", room="den", games=4).until("waiting")
    says(page := visit("?room=den"), "2 rounds", "#invitation")
    press(page, "Join")
    says(page, "Round 1 of 2", "h1")
