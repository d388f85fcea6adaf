"""A game on the board, against a real server."""

import asyncio
import re
import threading

import pytest
from textual.events import Paste

from mastermind_client import events
from mastermind_client.plan import Plan
from mastermind_client.session.commands import is_open
from mastermind_client.storage import losses
from mastermind_shared.rules import RuleChoices
from mastermind_solver.results import HintResult
from tests.client.boards import NAME, playing, screen
from tests.client.flows import (
    BREAKER,
)
from tests.client.states import state
from tests.support.processes import free_port
from tests.support.sockets import pair

HINT = HintResult("1123", 1296, True, False)


async def test_keys_paste_and_the_mouse_all_build_a_guess(server, opponent):
    setter = opponent("setter")
    async with playing(Plan("duel", "breaker", server.url)) as pilot:
        await pilot.see(f"▶ {NAME}")
        setter.send("secret", game=setter.until("state")["game"], code="1234")
        await pilot.see("Your move: guess 1")
        assert pilot.app.bells == 1 and "Hint" not in screen(pilot.app)
        await pilot.press("9")
        await pilot.see("9 is not one of 1-6")
        await pilot.press("backspace", *"115", "enter")
        await pilot.see("3 pegs given, 4 needed")
        await pilot.press("backspace", *"22", "enter")
        await pilot.see("1   1   1   2   2   ● ○ · ·")
        await pilot.press("up", "left", "left", "3", "enter")
        await pilot.see("2   1   1   3   2   ● ● ○ ·")
        pilot.app.post_message(Paste("6, 6, 6, 6"))
        await pilot.see("3▶  6   6   6   6")
        await pilot.click_on(" 6 ", line="3▶")
        for button in " 1 ", " 2 ", " 3 ", " 5 ", " ← ", " 4 ", " OK":
            await pilot.click_on(button, line="OK")
        await pilot.see("You needed 3 guesses.")
        await pilot.see("A good game!")
        assert not re.search("point|erified|connected", screen(pilot.app))
        await asyncio.gather(*(worker.wait() for worker in pilot.app.workers if worker.name == "catch_up"))
        assert losses.recall(pilot.app.shown.flow.game.state.game) > 0


@pytest.mark.slow
async def test_the_setter_sees_a_hidden_secret_each_guess_and_the_codes_left(server, opponent):
    breaker = opponent("breaker", clock=600)
    async with playing(Plan("duel", "setter", server.url)) as pilot:
        await pilot.see("Choose your secret")
        await pilot.see("Clock ")
        await pilot.press(*"3632")
        await pilot.see("◆   ◆   ◆   ◆")
        await pilot.press("enter")
        await pilot.see("?   ?   ?   ?")
        await pilot.press("tab")
        await pilot.see("3   6   3   2   secret")
        breaker.send("guess", game=breaker.until("state", phase="guessing")["game"], turn=1, code="1122")
        await pilot.see("● · · ·   256 ▬")
        breaker.close()
        await pilot.see("away")
        await pilot.press("escape")
        await pilot.see("Step away")
        await pilot.press("down", "enter")
        await pilot.app.shown.flow.until(lambda: pilot.app.shown.flow.left)
        assert pilot.app.shown.flow.game.state.outcome == "resigned"


@pytest.mark.slow
async def test_a_long_game_scrolls_and_survives_resizing(server, connect):
    _, breaker, game = pair(
        connect, server.url, "12345678", rules={"pegs": 8, "symbols": "1234567890", "turns": 50}
    )
    for turn in range(1, 41):
        breaker.send("guess", game=game, turn=turn, code="11111111").until("marked")
    async with playing(Plan("watch", server=server.url)) as pilot:
        await pilot.see("41▶")
        for size in (10, 4), (200, 70), (60, 30):
            await pilot.resize_terminal(*size)
        await pilot.see("41▶")
        await pilot.see("Bob's move")


async def test_the_game_to_watch_is_chosen_from_a_list(server, connect, opponent):
    setter = opponent("setter")
    connect(server.url).send("play", role="breaker").until("state")
    pair(connect, server.url)
    async with playing(Plan("watch", server=server.url)) as pilot:
        await pilot.see(f"{NAME} sets")
        await pilot.press("down", "enter")
        await pilot.see(f"▶ {NAME}")
        setter.send("resign", game=setter.until("state")["game"])
        await pilot.see("resigned")


async def test_with_no_server_solo_is_offered():
    async with playing(Plan("duel", "breaker", rules=RuleChoices(turns=7))) as pilot:
        await pilot.see("No server found")
        await pilot.see("Host the game on this machine")
        await pilot.press("down", "down", "enter")
        await pilot.see("guess 1 of 7")


async def test_hosting_shows_an_invitation_and_warns_before_quitting(monkeypatch, connect):
    port = free_port()
    monkeypatch.setenv("MASTERMIND_PORT", str(port))
    async with playing(Plan("duel", "setter", serve=True, room="x")) as pilot:
        await pilot.see(f"http://127.0.0.1:{port}/?role=breaker")
        assert "█▀▀▀▀▀█" in screen(pilot.app)
        guest = await asyncio.to_thread(connect, f"ws://127.0.0.1:{port}/ws")
        guest.send("play", role="breaker", room="x")
        await pilot.see("Choose your secret")
        assert pilot.app.bells == 1
        await pilot.press("ctrl+c")
        await pilot.see("quitting ends 1 other connection")


@pytest.mark.slow
async def test_the_pencil_and_a_repeated_guess(server, opponent):
    setter = opponent("setter")
    async with playing(Plan("duel", "breaker", server.url)) as pilot:
        await pilot.see("is choosing")
        setter.send("secret", game=setter.until("state")["game"], code="1234")
        await pilot.see("Your move")
        await pilot.press(*"1*56", "!", "6", "5", "enter")
        await pilot.see("2▶  1* [_]")
        await pilot.see("✕6")
        await pilot.click_on(" 4 ", line="OK", button=3)
        await pilot.see("✕4")
        await pilot.press(*"565", "enter")
        await pilot.see("That is row 1 again")
        assert len(pilot.app.shown.flow.game.state.rows) == 1
        await pilot.press("enter")
        await pilot.see("guess 3")
        await pilot.press("?")
        await pilot.see("Hints are only for games against")
        await pilot.press(*"help", "enter")
        await pilot.see("Did you mean /help?")
        await pilot.press(*"234")
        pilot.app.post_message(Paste("1237"))
        await pilot.see("7 is not one of")
        await pilot.press("enter")
        await pilot.see("1 peg given")
        await pilot.press("ctrl+r", *"1234", "enter")
        await pilot.see("Resign this game?")
        assert is_open(pilot.app.shown.flow, "resign")


@pytest.mark.parametrize("size", [(80, 24), pytest.param((40, 12), marks=pytest.mark.slow)])
@pytest.mark.slow
async def test_a_board_that_scrolls_shows_every_mark_and_the_row_being_typed(server, opponent, size):
    setter = opponent("setter", rules={"symbols": "1234", "repeats": False, "turns": 20})
    async with playing(Plan("duel", "breaker", server.url), size) as pilot:
        await pilot.see("is choosing")
        setter.send("secret", game=setter.until("state")["game"], code="1234")
        await pilot.see("Your move")
        await pilot.press(*"2143", "enter")
        await pilot.see("○ ○ ○ ○")
        await pilot.press(*"3412", "enter", *"4321", "enter", *"2341", "enter", *"12")
        await pilot.see("5▶  1   2  [_]")
        assert all(key in screen(pilot.app) for key in ("f1 Help", "esc Quit"))


async def test_a_note_to_the_setter_ends_with_its_game(server, opponent):
    breaker = opponent("breaker")
    async with playing(Plan("duel", "setter", server.url)) as pilot:
        await pilot.see("Choose your secret")
        await pilot.press(*"3632", "enter")
        game = breaker.until("state", phase="guessing")["game"]
        await pilot.see("guess 1 of 12")
        pilot.app.shown.changed([events.RowsLost(0)])
        await pilot.see("gone back")
        breaker.send("resign", game=game)
        await pilot.see("Swap sides")
        assert "gone back" not in screen(pilot.app)


async def test_a_hint_that_comes_late_leaves_the_row_alone(monkeypatch):
    thinking = threading.Event()
    monkeypatch.setattr(
        "mastermind_client.coach.advice_in_stages",
        lambda rules, rows: thinking.wait() and (HINT, "Try 1123."),
    )
    async with playing(Plan("solo", "breaker")) as pilot:
        await pilot.see("Your move")
        await pilot.press("?", "6", "5")
        thinking.set()
        await pilot.app.workers.wait_for_complete(
            [each for each in pilot.app.workers if each.name == "finish"]
        )
        assert "".join(pilot.app.shown._controls.draft.layout.slots) == "65  "
        await pilot.see("Ask again")
        await pilot.press("?")
        await pilot.see("1   1   2   3")


@pytest.mark.slow
async def test_every_command_that_only_shows_is_shown_after_a_game(script):
    script(state("1122", "1344", "1344", "3632"))
    async with playing(BREAKER) as pilot:
        for typed, shows in (
            ("/figures", "Luck:"),
            ("/again", "What else could guess 3 be?"),
            ("/help", "/resign"),
        ):
            await pilot.see("Continue")
            await pilot.press(*typed, "enter")
            await pilot.see(shows)
            while pilot.app.screen is not pilot.app.shown:
                await pilot.app.screen.dismiss()
