"""Races on the board, against a real server."""

import asyncio

import pytest

from mastermind_client.plan import Plan
from mastermind_client.storage import history
from tests.client.boards import NAME, playing, screen
from tests.client.flows import HUGE


@pytest.fixture(autouse=True)
def no_pause_after_a_result(monkeypatch):
    for name in "STRAY_ENTER", "REPEAT":
        monkeypatch.setattr(f"mastermind_client.tui.board.controls.{name}", 0)


@pytest.mark.slow
async def test_a_host_chooses_the_terms_plays_stops_the_round_and_removes_someone(server, connect):
    async with playing(Plan("racer", server=server.url, room="lunch", rules=HUGE)) as pilot:
        await pilot.see("You have opened a new race, lunch")
        rival = connect(server.url).send("enter", room="lunch", name=NAME)
        await pilot.see("2 players")
        await pilot.press(*"/terms", "enter")
        await pilot.see("The race's terms")
        await pilot.press("left", "down", "right", "enter")
        await pilot.see("of 5:00")
        await pilot.press("enter")
        await pilot.see("Your move")
        game = rival.until("state")
        assert (game["match"]["games"], game["rules"]["pegs"]) == (2, 8)
        rival.send("resign", game=game["game"])
        await pilot.see("0 ✕")
        await pilot.press("?")
        await pilot.see("no hints")
        await pilot.press(*"11223344", "enter")
        await pilot.see("guess 2")
        await pilot.press("ctrl+o")
        await pilot.pick("End this round")
        await pilot.pick("End it")
        await pilot.see("The secret was")
        await pilot.press(*"5566", "enter")  # meant for the round that has ended
        await pilot.see("It is not your turn")
        await pilot.press("tab", *"/remove", "enter")
        await pilot.pick(NAME)
        await pilot.pick("Remove them")
        assert rival.until("error")["code"] == "removed"
        assert pilot.app.shown.flow.game.race.phase == "between"
    ((record,), _) = history.records()
    assert record.race and record.secret and len(record.rows) == 1


@pytest.mark.slow
async def test_the_start_screen_shows_a_race_and_offers_it_back(server, connect):
    host = connect(server.url).send("enter", name="Ann", rules={"pegs": 8}, rounds=1)
    race_id = host.until("race")["race"]
    async with playing(Plan("duel", server=server.url, games=4, clock=10), start_screen=True) as pilot:
        await pilot.see("1 player, gathering")
        await pilot.pick("Join the race")
        await pilot.see("Waiting for Ann to start round 1")
        host.send("start", race=race_id, round=1)
        await pilot.see("Your move")
        for way_back in "Your place in the open race", "Join the race":
            await pilot.press("escape")
            await pilot.pick("Step away")
            await pilot.pick(way_back)
            await pilot.see("You are back in")
        await pilot.press("ctrl+r")
        await pilot.pick("Resign")
        await pilot.see("Waiting for the")
        await pilot.press("r")
        await pilot.see("must wait")
        assert not history.records()[0]
        await pilot.press("escape")
        await pilot.pick("Leave the race")
        await pilot.see("1 player, racing now")
        assert "Resume" not in screen(pilot.app) and "held" not in screen(pilot.app)


@pytest.mark.slow
async def test_the_start_screen_takes_back_cannot_reach_once_that_server_answers(server):
    server.close()
    async with playing(Plan("duel", server=server.url), start_screen=True) as pilot:
        await pilot.pick("Open a race")
        await pilot.see("Cannot reach a server")
        await asyncio.to_thread(server.start)
        await pilot.see("nobody is playing")
        assert "Cannot reach" not in screen(pilot.app)


@pytest.mark.slow
async def test_a_clicker_starts_a_round_and_no_single_key_wipes_the_podium_or_gives_it_away(server, connect):
    async with playing(Plan("screen", server=server.url)) as pilot:
        await pilot.see("You have opened a new race")
        connect(server.url).send("enter", name="Bob")
        await pilot.see("Press Enter to start")
        await pilot.press("pagedown")
        await pilot.see("Round 1 of 3")
        await pilot.press("ctrl+o")
        await pilot.pick("Finish the race now")
        await pilot.pick("Finish it")
        await pilot.see("nobody wins")
        for key, question in (
            ("space", "Start a new race?"),
            ("right", "Start a new race?"),
            ("escape", "for good"),
        ):
            await pilot.press(key)
            await pilot.see(question)
            await pilot.press("escape" if key == "escape" else "enter")
            await pilot.see("f1 Help")
        race = pilot.app.shown.flow.game.race
        assert (race.phase, race.hosting) == ("over", True)
