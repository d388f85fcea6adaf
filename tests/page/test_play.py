"""Whole games. These are the page's quick tests; the other files here that use a browser are slow."""

import pytest
from playwright.sync_api import expect

from tests.page.steps import add_person
from tests.support.browser import button, confirm, enter, press, says

NAME = "<img src=x onerror=alert(1)>"


@pytest.mark.slow
def test_a_phone_plays_the_terminal_through_a_reload_a_closed_tab_and_a_restart(visit, server, spawn):
    flags = "--role", "setter", "--server", server.url, "--name", NAME, "--room", "den", "--turns", "9"
    terminal = spawn("mastermind-client", *flags).type("1234")
    page = visit("?room=den&role=breaker")
    says(page, "A mark’s place means nothing", ".lesson")
    says(page, f"{NAME} invites you to room den", "#invitation")
    says(page, "4 pegs, 6 colours, 9 guesses", "#invitation")
    page.click("#join")
    says(page, "guess 1 of 9")
    says(page, NAME, "#players")
    assert page.locator("img").count() == 1
    for name in *"115", "Delete", *"22", "Guess":
        button(page, name).click()
    says(page, "Guess 1: 1 1 2 2. 1 in the right place, 1 in a wrong place.", "#announce")
    page.reload()
    says(page, "guess 2 of 9")
    page.close()
    page = visit()
    press(page, "Resume")
    says(page, "guess 2 of 9")
    assert [page.locator(f"#rows .{kind}").count() for kind in ("exact", "misplaced")] == [1, 1]
    visit.outage = True
    server.close()
    says(page, "Reconnecting", "#offline")
    enter(page, "1234")
    server.start()
    says(page, "You needed 2 guesses.")
    says(page, "needs 1 guess to win, or 2 to draw.", "#why")
    assert terminal.finish() == 0 and " 2. 1234" in terminal.output


@pytest.mark.slow
def test_two_tabs_play_a_match_by_keyboard_and_a_projector_follows(visit):
    ann = visit()
    ann.get_by_label("Your name").fill("Ann")
    ann.locator("#rules").press("Enter")
    press(ann, "Games: more", *["Move clock: more"] * 11, "Done")
    ann.locator("[value=setter]").press("Enter")
    says(ann, "?role=breaker", "#link")
    bob = visit("?role=breaker", 1280, 720)
    says(bob, "2 games · 10 min a move", "#invitation")
    press(bob, "Not you?")
    press(add_person(bob, "Bob"), "Join")
    projector = visit("?watch", 1280, 720)
    projector.get_by_role("button", name="Bob").click()
    for setter, breaker, guesses in (ann, bob, ["1111", "6655"]), (bob, ann, ["6655"]):
        says(setter, "Choose your secret")
        says(setter, ":", ".clock")
        enter(setter, "6655")
        for turn, guess in enumerate(guesses, 1):
            says(breaker, f"Your guess {turn}")
            assert "6" not in setter.text_content("#secret") + projector.text_content("#secret")
            enter(breaker, guess)
        says(breaker, "You needed", "#result")
        if setter is ann:
            press(ann, "Swap sides")
            press(bob, "Swap sides")
    says(ann, "You win, 1 guess to 2!")
    says(bob, "Ann wins, 1 guess to 2.")
    says(projector, "Ann wins, 1 guess to 2.")
    press(ann, "Rematch")
    says(bob, "Ann offers a rematch", "#offer")
    press(bob, "Accept")
    says(projector, "Game 1 of 2", "h1")


@pytest.mark.slow
def test_solo_under_chosen_rules_is_recorded(visit):
    page = visit()
    page.click("#rules")
    press(page, "Bulls and Cows", "Pegs: more")
    expect(page.get_by_role("switch")).not_to_be_checked()
    press(page, "Done", "Play the computer")
    says(page, "guess 1 of 10")
    enter(page, "11234")
    says(page, "1 is repeated", "#trouble")
    press(page, "Resign")
    confirm(page)
    says(page, "Computer wins.")
    says(page, "The secret was", "#announce")
    press(page, "Play again")
    says(page, "guess 1 of 10")
    enter(page, "01234")
    press(page, "Leave", "Give up", "Your games")
    expect(page.locator("#past summary")).to_have_count(2)
    says(page, "5 pegs, 10 colours, 10 guesses, no repeats", "#sheet")
    expect(page.locator("#seats")).to_have_count(0)
