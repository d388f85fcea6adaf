"""Coming back to a saved seat, and giving one up."""

import pytest

from mastermind_client.net.embedded import host_solo
from mastermind_client.plan import Plan
from mastermind_client.storage import history
from mastermind_client.storage.seats import SeatFile, free_seats
from mastermind_server.app import run_server
from mastermind_server.settings import Settings
from mastermind_shared import MastermindError
from tests.client.flows import (
    match,
    running,
    win,
)
from tests.support.processes import free_port


async def test_a_seat_outlives_a_server_with_the_wrong_store(tmp_path):
    def server(name):
        return run_server(Settings(tmp_path / name / "store.sqlite3", port=port))

    port = free_port()
    url = f"ws://127.0.0.1:{port}/ws"
    plan = Plan("duel", "breaker", url, name="Bob", name_given=True)
    first = server("right")
    await first.__aenter__()
    async with match(url) as (_, bob):
        await first.__aexit__(None, None, None)
        async with server("wrong"):
            with pytest.raises(MastermindError, match="The seat is kept"):
                await bob.task
            assert bob.parting_words == ""
            async with running(plan, "resume") as meanwhile:
                await meanwhile.reach(lambda: meanwhile.game.waiting)
    async with server("right"), running(plan, "resume") as again:
        await again.reach(lambda: again.seat.need == "guess")


async def test_the_game_in_play_comes_before_a_later_wait(url):
    async with match(url) as (_, bob):
        pass
    (waited := SeatFile.new(bob.plan, url)).save()
    waited.release()
    async with running(bob.plan, "resume") as again:
        await again.reach(lambda: again.seat.need == "guess")


async def test_a_server_that_is_gone_comes_with_a_way_out(tmp_path):
    async with host_solo(tmp_path / "gone/store.sqlite3") as server, match(server.local_url) as (_, bob):
        pass
    async with running(bob.plan, "resume") as again:
        await again.reach(lambda: "--new" in again.ui.notes)
    assert [seat.saved.lost is not None for seat in free_seats() if seat.saved.plan == bob.plan] == [True]


async def test_an_abandoned_game_counts_where_it_was_played(url):
    async with match(url) as (_, bob):
        pass
    async with match(url) as (setter, breaker):
        await win(breaker, setter)
    async with running(bob.plan, "give up") as again:
        await again.reach(lambda: again.game.waiting)
    assert [game.outcome for game in history.records()[0] if game.role == "breaker"] == [
        "abandoned",
        "broken",
    ]
