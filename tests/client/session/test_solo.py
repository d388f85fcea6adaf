"""Games against the computer, and their own stores."""

import errno
import shutil
from pathlib import Path

import pytest

from mastermind_client.plan import Plan
from mastermind_client.storage.seats import free_seats
from tests.client.flows import (
    SOLO,
    open_to,
    running,
)
from tests.support.processes import ROOT


async def test_a_solo_seat_is_resumed_and_then_given_up():
    async with running(SOLO) as first:
        await first.reach(lambda: first.seat.need)
        assert open_to(first) == {"hint", "resign"}
        first.play("11111111")
        await first.reach(lambda: first.game.state.rows)
    async with running(SOLO, "resume") as second:
        await second.reach(lambda: second.game.state)
        assert second.game.state.rows == first.game.state.rows and "Resuming" in second.ui.notes
    async with running(SOLO, "give up") as third:
        await third.reach(lambda: third.game.state)
        assert not third.game.state.rows and "given up" in third.ui.notes


@pytest.mark.parametrize("if_saved", ["resume", "give up"])
async def test_a_damaged_solo_store_is_set_aside(home, if_saved):
    shutil.copytree(ROOT / "tests/fixtures/format-1", home)
    (store,) = home.glob("solo/*")
    store.write_text("shopping list" * 100)
    async with running(Plan("solo", "breaker"), if_saved) as solo:
        await solo.reach(lambda: solo.seat.need)
        assert "set aside" in solo.ui.notes and not solo.game.state.rows
    assert next(home.glob(f"damaged/*/{store.name}")).read_text() == "shopping list" * 100


async def test_a_saved_solo_game_goes_on_in_a_home_that_has_filled_up(home, monkeypatch):
    def full(path):
        raise OSError(errno.ENOSPC, "No space left on device")

    async with running(SOLO) as first:
        await first.reach(lambda: first.seat.need)
        first.play("11111111")
        await first.reach(lambda: first.game.state.rows)
    monkeypatch.setattr("mastermind_client.storage.files.make_folder", full)
    async with running(SOLO, "resume") as second:
        await second.reach(lambda: second.seat.need)
        assert second.game.state.rows == first.game.state.rows and "No space left" in second.ui.notes
    assert len(free_seats()) == 1


@pytest.mark.parametrize("damage", [Path.unlink, lambda store: store.write_text("shopping list" * 1000)])
async def test_a_solo_stores_log_is_set_aside_with_it(home, spawn, damage):
    killed = spawn("mastermind-client", "--solo", "--pegs", 8, "--symbols", "1234567890").type("11111111")
    killed.expect(" 1. 11111111")
    killed.close()
    (log,) = home.glob("solo/*-wal")
    moves = log.read_bytes()
    damage(next(home.glob("solo/*.sqlite3")))
    async with running(SOLO, "resume") as solo:
        await solo.reach(lambda: solo.can_play)
        is_rescued = bool(solo.game.state.rows)  # SQLite can do that, where the log holds every page.
    assert is_rescued or next(home.glob(f"damaged/*/{log.name}")).read_bytes() == moves
