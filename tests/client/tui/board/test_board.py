import asyncio
import re
import threading
from contextlib import asynccontextmanager

import pytest
from textual import events

from mastermind_client.events import RowsLost
from mastermind_client.plan import Plan
from mastermind_client.storage import losses, preferences
from mastermind_client.tui.app import BoardApp
from mastermind_shared.rules import RuleChoices
from mastermind_solver.results import HintResult
from tests.support.processes import free_port
from tests.support.sockets import pair

HINT = HintResult("1123", 1296, True, False)
NAME = "[/][@click=app.quit]x[/]"


@pytest.fixture(autouse=True)
def no_server_on_this_machine(monkeypatch):
    monkeypatch.setenv("MASTERMIND_PORT", str(free_port()))


def screen(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


@asynccontextmanager
async def playing(plan, size=(80, 24), start_screen=False):
    app = BoardApp(plan, "resume", start_screen)
    app.bells = 0
    app.bell = lambda: setattr(app, "bells", app.bells + 1)
    async with app.run_test(size=size) as pilot:

        async def see(text):
            for _ in range(1300):
                if text in screen(app):
                    return
                await asyncio.sleep(0.03)
            pytest.fail(f"{text!r} never appeared in\n{screen(app)}")

        async def click(text, line, button=1):
            lines = screen(app).splitlines()
            y = next(y for y, each in enumerate(lines) if line in each)
            await pilot.click(offset=(lines[y].index(text) + 1, y), button=button)

        async def pick(label):
            await see(label)
            menu = app.screen.query_one("OptionList")
            menu.highlighted = next(i for i, option in enumerate(menu.options) if label in option.prompt)
            await pilot.press("enter")

        pilot.see, pilot.click_on, pilot.pick = see, click, pick
        yield pilot
    assert app.failure is None


@pytest.fixture
def opponent(server, connect):
    def sit(role, **wish):
        socket = connect(server.url)
        socket.send("play", role=role, name=NAME, **wish).until("waiting")
        return socket

    return sit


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
        pilot.app.post_message(events.Paste("6, 6, 6, 6"))
        await pilot.see("3▶  6   6   6   6")
        await pilot.click_on(" 6 ", line="3▶")
        for button in " 1 ", " 2 ", " 3 ", " 5 ", " ← ", " 4 ", " OK":
            await pilot.click_on(button, line="OK")
        await pilot.see("You win!")
        await pilot.see("A good game!")
        assert not re.search("point|erified|connected", screen(pilot.app))
        await asyncio.gather(*(worker.wait() for worker in pilot.app.workers if worker.name == "catch_up"))
        assert losses.recall(pilot.app.board.session.game.state.game) > 0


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
        await pilot.app.board.done.wait()
        assert pilot.app.board.session.game.state.outcome == "resigned"


async def test_from_the_start_screen_to_a_hint_a_review_and_another_game():
    async with playing(Plan("duel"), start_screen=True) as pilot:
        await pilot.see("Host a game")
        await pilot.press("right")
        await pilot.see("r   y   g   c   p   o")
        await pilot.press("enter")
        await pilot.see("guess 1 of 15")
        assert all(f"│   {turn:2}" in screen(pilot.app) for turn in range(1, 16)) and "OK" in screen(
            pilot.app
        )
        await pilot.press("?")
        await pilot.see("Try rryg")
        await pilot.press("enter")
        await pilot.see(" 1   r   r   y   g")
        if pilot.app.board.session.need == "guess":  # unless the hint was lucky
            await pilot.press("ctrl+r")
            await pilot.see("Resign this game?")
            await pilot.press("enter")
        await pilot.see("Play again?")
        await pilot.press("r")
        await pilot.see("Figures")
        await pilot.press("escape")
        await pilot.see("Continue")
        await pilot.press("enter")
        await pilot.see("guess 1 of 15")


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
        await pilot.press("down", "enter")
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
        assert len(pilot.app.board.session.game.state.rows) == 1
        await pilot.press("enter")
        await pilot.see("guess 3")
        await pilot.press("?")
        await pilot.see("Hints are only for games against")
        await pilot.press(*"help", "enter")
        await pilot.see("Did you mean /help?")
        await pilot.press(*"234")
        pilot.app.post_message(events.Paste("1237"))
        await pilot.see("7 is not one of")
        await pilot.press("enter")
        await pilot.see("1 peg given")
        await pilot.press("ctrl+r", *"1234", "enter")
        await pilot.see("Resign this game?")
        assert pilot.app.board.session.can("resign")


@pytest.mark.slow
async def test_the_start_screen_joins_who_is_waiting_and_offers_the_game_back(server, opponent):
    setter = opponent("setter", games=2, rules={"preset": "kata"})
    async with playing(Plan("duel", server=server.url, games=4), start_screen=True) as pilot:
        await pilot.pick("Join [/]")
        await pilot.see("kata · game 1 of 2")
        await pilot.press("escape")
        await pilot.pick("Step away")
        await pilot.see("Your seat is held")
        await pilot.see("Watch [/]")
        await pilot.press("enter")
        await pilot.see("Resuming your saved game")
        await pilot.press("escape")
        await pilot.pick("Step away")
        await pilot.see("Give up")
        await pilot.press("delete")
        await pilot.see("counts as lost")
        await pilot.press("enter")
        await pilot.see("Your saved game is given up")
        await pilot.see("Host a game")
        assert setter.until("over")["outcome"] == "abandoned" and "Resume" not in screen(pilot.app)
        await pilot.pick("Past games")
        await pilot.pick("lost  abandoned")
        await pilot.see("nothing to review")
        await pilot.press("escape", "escape")
        await pilot.pick("Stats")
        await pilot.see("kata, as the breaker")


@pytest.mark.slow
async def test_the_form_is_checked_used_and_remembered():
    async with playing(Plan("duel"), start_screen=True) as pilot:
        await pilot.see("no server found")
        await pilot.press("tab", *"Zoë q", "down", "down", "right", "down", "down", *"a b", "enter", "enter")
        await pilot.see("'a b' is not a server address")
        await pilot.press(
            "tab", *["down"] * 4, "backspace", *["down"] * 3, "left", "down", "down", "right", "escape"
        )
        await pilot.see("7,776 possible codes")
        await pilot.press("enter")
        await pilot.see("Zoë q (you)")
        await pilot.see("5 of 1-6")
        await pilot.press("escape")
        await pilot.see("Host a game")
        assert "Resume" not in screen(pilot.app)  # no move was made
    assert preferences.recall() == Plan(
        "duel", name="Zoë q", rules=RuleChoices(pegs=5), games=1, clock=3600, level="fair"
    )


@pytest.mark.parametrize("size", [(80, 24), pytest.param((40, 12), marks=pytest.mark.slow)])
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
        assert "f1 Help  esc Quit" in screen(pilot.app)


async def test_a_question_points_at_its_choice_and_looking_again_says_so():
    async with playing(Plan("duel"), start_screen=True) as pilot:
        await pilot.pick("Open a race")
        await pilot.see("▶ Look again")
        assert "--serve" not in screen(pilot.app) and "Lookin" not in screen(pilot.app)
        await pilot.press("enter")
        await pilot.see("Looked again")
        await pilot.press("down")
        await pilot.see("▶ Host the race")
        await pilot.press("1", "enter")
        await pilot.see("Choose with")
        assert "▶" not in screen(pilot.app)
        await pilot.press("escape")
        await pilot.see("Your game")
        assert "No server found" in screen(pilot.app) and "--serve" not in screen(pilot.app)


async def test_a_bad_field_of_the_form_does_not_cost_the_others_their_changes():
    async with playing(Plan("duel", name="Ann"), start_screen=True) as pilot:
        await pilot.see("esc Quit")
        pilot.app.screen.query_one("#name").value = "x" * 33
        assert "Computer " not in screen(pilot.app)
        pilot.app.screen.query_one("#more").focus()
        await pilot.press("right")
        await pilot.see("fair breaker")
        pilot.app.screen.query_one("#level").focus()
        await pilot.press("right")
        await pilot.see("perfect")
        await pilot.pause()
        assert "Quit" not in screen(pilot.app)
    assert (preferences.recall().name, preferences.recall().level) == ("Ann", "perfect")


async def test_a_note_to_the_setter_ends_with_its_game(server, opponent):
    breaker = opponent("breaker")
    async with playing(Plan("duel", "setter", server.url)) as pilot:
        await pilot.see("Choose your secret")
        await pilot.press(*"3632", "enter")
        game = breaker.until("state", phase="guessing")["game"]
        await pilot.see("guess 1 of 12")
        pilot.app.board.changed([RowsLost(0)])
        await pilot.see("gone back")
        breaker.send("resign", game=game)
        await pilot.see("You win!")
        assert "gone back" not in screen(pilot.app)


async def test_a_hint_that_comes_late_leaves_the_row_alone(monkeypatch):
    thinking = threading.Event()
    monkeypatch.setattr(
        "mastermind_client.session.session._think", lambda state: thinking.wait() and (HINT, "Try 1123.")
    )
    async with playing(Plan("solo", "breaker")) as pilot:
        await pilot.see("Your move")
        await pilot.press("?", "6", "5")
        thinking.set()
        await pilot.app.workers.wait_for_complete(
            [each for each in pilot.app.workers if each.name == "finish"]
        )
        assert "".join(pilot.app.board._controls.draft.layout.slots) == "65  "
        await pilot.see("Ask again")
        await pilot.press("?")
        await pilot.see("1   1   2   3")


@pytest.mark.slow
async def test_giving_up_on_the_way_out_shows_the_result_and_the_secret(server, opponent):
    ann = opponent("setter")
    async with playing(Plan("duel", server=server.url), start_screen=True) as pilot:
        await pilot.pick("Find an opponent")
        await pilot.see("is choosing")
        ann.send("secret", game=ann.until("state")["game"], code="1234")
        await pilot.see("Your move")
        await pilot.press("escape")
        await pilot.pick("Resign")
        await pilot.see("You resigned. The secret was 1234.")
