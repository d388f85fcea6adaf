"""A session against a real server, with no terminal."""

import asyncio
import errno
import os
import shutil
import time
from contextlib import asynccontextmanager
from typing import get_args

import pytest

from mastermind_client.net.discovery import url_for_others
from mastermind_client.net.embedded import host_solo
from mastermind_client.plan import Plan
from mastermind_client.session.actions import Action, Stage
from mastermind_client.session.session import Session
from mastermind_client.storage import history
from mastermind_client.storage.seats import KEEP_LOST, SeatFile, free_seats
from mastermind_server.app import run_server
from mastermind_server.settings import Settings
from mastermind_shared import MastermindError
from mastermind_shared.rules import RuleChoices
from tests.support.processes import ROOT, free_port
from tests.support.sockets import pair

HUGE = RuleChoices(pegs=8, symbols="1234567890")  # so that no guess wins by luck
SOLO = Plan("solo", "breaker", rules=HUGE)


class Front:
    interactive = True

    def __init__(self):
        self.notes = ""

    def changed(self, events):
        pass

    def note(self, text):
        self.notes += text + "\n"

    progress = remark = note


@asynccontextmanager
async def running(plan, if_saved="ignore", **more):
    session = Session(plan, if_saved, front := Front(), **more)
    task = asyncio.create_task(session.run())

    async def reach(condition):
        async with asyncio.timeout(40):
            while not condition():
                assert not task.done(), task.result()
                await asyncio.sleep(0.005)

    session.front, session.reach, session.task = front, reach, task
    try:
        yield session
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)


@pytest.fixture
async def url(tmp_path):
    async with host_solo(tmp_path / "server/store.sqlite3") as server:
        yield server.local_url


def open_to(session):
    return {action for action in get_args(Action) if session.can(action)}


async def test_the_stages_and_open_actions_of_a_match(url):
    async with running(Plan("duel", "setter", url, games=2)) as ann:
        assert ann.stage is Stage.IDLE
        await ann.reach(lambda: ann.stage is Stage.WAITING)
        assert open_to(ann) == set()
        async with running(Plan("duel", "breaker", url)) as bob, running(Plan("watch", server=url)) as cy:
            await ann.reach(lambda: ann.stage is bob.stage is Stage.SEATED)
            assert (open_to(ann), open_to(bob)) == ({"play", "resign", "forfeit"}, {"resign", "forfeit"})
            ann.play("1234")
            assert not ann.can("play")
            await bob.reach(lambda: bob.need and ann.can("show_secret") and cy.game.state)
            assert open_to(bob) == {"play", "resign", "forfeit"}
            assert (cy.stage, open_to(cy)) == (Stage.WATCHING, set())
            with pytest.raises(MastermindError, match="only for games against the computer"):
                await bob.hint()
            bob.play("1234")
            await bob.reach(lambda: bob.can("review") and cy.can("review"))
            assert open_to(bob) == {"go_on", "show_secret", "review", "forfeit"}
            assert open_to(cy) == {"show_secret", "review"}
            await bob.forfeit()
            await ann.reach(lambda: ann.need == "rematch" and not ann.can_rematch)
            ann.go_on()
            await ann.reach(lambda: ann.stage is Stage.WAITING)


async def test_a_solo_seat_is_resumed_and_then_given_up():
    async with running(SOLO) as first:
        await first.reach(lambda: first.need)
        assert open_to(first) == {"play", "hint", "resign"}
        first.play("11111111")
        await first.reach(lambda: first.game.state.rows)
    async with running(SOLO, "resume") as second:
        await second.reach(lambda: second.stage is Stage.SEATED)
        assert second.game.state.rows == first.game.state.rows and "Resuming" in second.front.notes
    async with running(SOLO, "give up") as third:
        await third.reach(lambda: third.stage is Stage.SEATED)
        assert not third.game.state.rows and "given up" in third.front.notes


@asynccontextmanager
async def match(url, names=("Ann", "Bob"), **terms):
    """The secret is 1234."""
    async with (
        running(Plan("duel", "setter", url, name=names[0], **terms)) as setter,
        running(Plan("duel", "breaker", url, name=names[1])) as breaker,
    ):
        await setter.reach(lambda: setter.need)
        setter.play("1234")
        await breaker.reach(lambda: breaker.need)
        yield setter, breaker


async def win(breaker, setter):
    await breaker.reach(lambda: breaker.can("play"))
    breaker.play("1234")
    await breaker.reach(lambda: breaker.need == setter.need == "rematch")


async def test_a_seat_outlives_a_server_with_the_wrong_store(tmp_path):
    def server(name):
        return run_server(Settings(tmp_path / name / "store.sqlite3", port=port))

    port = free_port()
    url = f"ws://127.0.0.1:{port}/ws"
    plan = Plan("duel", "breaker", url)
    first = server("right")
    await first.__aenter__()
    async with match(url) as (_, bob):
        await first.__aexit__(None, None, None)
        async with server("wrong"):
            with pytest.raises(MastermindError, match="The seat is kept"):
                await bob.task
            assert bob.parting_words == ""
            async with running(plan, "resume") as meanwhile:
                await meanwhile.reach(lambda: meanwhile.stage is Stage.WAITING)
    async with server("right"), running(plan, "resume") as again:
        await again.reach(lambda: again.need == "guess")


async def test_the_game_in_play_comes_before_a_later_wait(url):
    async with match(url) as (_, bob):
        pass
    (waited := SeatFile.new(bob.plan, url)).save()
    waited.release()
    async with running(bob.plan, "resume") as again:
        await again.reach(lambda: again.need == "guess")


async def test_a_server_that_is_gone_comes_with_a_way_out(tmp_path):
    async with host_solo(tmp_path / "gone/store.sqlite3") as server, match(server.local_url) as (_, bob):
        pass
    async with running(bob.plan, "resume") as again:
        await again.reach(lambda: "--new" in again.front.notes)
    assert [seat.saved.lost is not None for seat in free_seats() if seat.saved.plan == bob.plan] == [True]


@pytest.mark.parametrize("if_saved", ["resume", "give up"])
async def test_a_damaged_solo_store_is_set_aside(home, if_saved):
    shutil.copytree(ROOT / "tests/fixtures/format-1", home)
    (store,) = home.glob("solo/*")
    store.write_text("shopping list" * 100)
    async with running(Plan("solo", "breaker"), if_saved) as solo:
        await solo.reach(lambda: solo.need)
        assert "set aside" in solo.front.notes and not solo.game.state.rows
    assert (home / "damaged" / store.name).read_text() == "shopping list" * 100


def test_only_what_can_never_be_resumed_is_pruned(home):
    shutil.copytree(ROOT / "tests/fixtures/format-1", home)
    long_ago, lan = time.time() - KEEP_LOST - 60, Plan("duel", "breaker")

    def seat(plan, **facts):
        made = SeatFile.new(plan, None)
        for field, value in ({"terms": plan.terms} | facts).items():
            setattr(made.saved, field, value)
        made.save()
        made.release()
        return made.path.name

    kept = {
        "33898fe16c14afb6.json",
        seat(lan, played=long_ago),
        seat(lan, lost=time.time()),
        seat(lan, terms=None),
    }
    seat(SOLO), seat(lan, lost=long_ago), seat(lan, terms=None, played=long_ago)
    (home / "seats/later.json").write_text('{"version": 99}')
    for name in "seats/damaged.json", "seats/orphan.lock", "solo/orphan.sqlite3", "solo/orphan.sqlite3-wal":
        (home / name).write_text("{")
    for path in home.glob("*/*"):
        os.utime(path, (long_ago, long_ago))
    assert {seat.path.name for seat in free_seats()} == kept
    assert {path.name for path in home.glob("seats/*.json")} == kept | {"later.json"}
    assert [path.name for path in home.glob("solo/*")] == ["33898fe16c14afb6.sqlite3"]
    assert not (home / "seats/orphan.lock").exists()


async def test_an_abandoned_game_counts_where_it_was_played(url):
    async with match(url) as (_, bob):
        pass
    async with match(url) as (setter, breaker):
        await win(breaker, setter)
    async with running(bob.plan, "give up") as again:
        await again.reach(lambda: again.stage is Stage.WAITING)
    assert [game.outcome for game in history.records()[0] if game.role == "breaker"] == [
        "abandoned",
        "broken",
    ]


@pytest.mark.parametrize(
    ("names", "tally"), [(("Ann", "Bob"), "you 2, Ann 1."), (("Pat", "pat"), "you 1, Pat (2) 1.")]
)
async def test_the_tally_runs_through_rematches_and_across_runs_where_names_differ(url, names, tally):
    async with match(url, names) as (setter, breaker):
        await win(breaker, setter)
        assert breaker.tally() == ""
    async with match(url, names) as (ann, bob):
        await win(bob, ann)
        ann.go_on(), bob.go_on()
        await bob.reach(lambda: bob.need == "secret")
        bob.play("1234")
        await win(ann, bob)
        assert bob.tally() == f"Matches so far: {tally}"


async def test_a_home_that_cannot_be_written_stops_no_game(url, home, monkeypatch):
    home.write_text("a file is in the way, even for root")
    async with match(url) as (ann, bob):
        assert "cannot be saved" in bob.front.notes and "cannot be resumed" in bob.parting_words
        await win(bob, ann)
        assert "could not be added to your history" in bob.front.notes and not bob.recorded
    monkeypatch.setenv("MASTERMIND_PORT", "0")
    for plan in SOLO, Plan("duel", serve=True):
        async with running(plan, "resume") as player:
            await player.reach(lambda player=player: player.stage in (Stage.SEATED, Stage.WAITING))
            assert "Games cannot be saved" in player.front.notes


async def test_a_spectator_moves_on_once_the_players_have_left(url, monkeypatch):
    monkeypatch.setattr("mastermind_client.session.seating.LINGER", 0)
    async with running(Plan("watch", server=url)) as watcher:
        for names in ("Ann", "Bob"), ("Cy", "Di"):
            async with match(url, names):
                await watcher.reach(
                    lambda names=names: (
                        watcher.game.state and watcher.game.state.players.setter.name == names[0]
                    )
                )


async def test_a_saved_solo_game_goes_on_in_a_home_that_has_filled_up(home, monkeypatch):
    def full(path):
        raise OSError(errno.ENOSPC, "No space left on device")

    async with running(SOLO) as first:
        await first.reach(lambda: first.need)
        first.play("11111111")
        await first.reach(lambda: first.game.state.rows)
    monkeypatch.setattr("mastermind_client.storage.files.make", full)
    async with running(SOLO, "resume") as second:
        await second.reach(lambda: second.need)
        assert second.game.state.rows == first.game.state.rows and "No space left" in second.front.notes
    assert len(free_seats()) == 1


async def test_a_server_on_this_machine_is_passed_on_by_its_address_on_the_lan(tmp_path, monkeypatch):
    """Here the LAN is another loopback address, and nothing is advertised or browsed."""
    monkeypatch.delenv("MASTERMIND_DISCOVERY")
    monkeypatch.setattr("mastermind_client.net.embedded.reachable_at", lambda bound: ["127.0.0.2"])
    port = free_port()
    local = f"ws://127.0.0.1:{port}/ws"
    assert await url_for_others(local) == local
    async with run_server(Settings(tmp_path / "lan/store.sqlite3", "127.0.0.2", port)):
        assert await url_for_others(local) == f"ws://127.0.0.2:{port}/ws"


@pytest.mark.slow
async def test_a_spectator_who_waits_for_a_game_outlasts_a_restart(server, connect, monkeypatch):
    monkeypatch.setattr("mastermind_client.session.pickers.RETRY_AFTER", 0.05)
    async with running(Plan("watch", server=server.url)) as cy:
        await cy.reach(lambda: "Waiting for one" in cy.front.notes)
        await asyncio.to_thread(server.close)
        await cy.reach(lambda: "Reconnecting" in cy.front.notes)
        await asyncio.to_thread(server.start)
        _, _, game = pair(connect, server.url, "1234")
        await cy.reach(lambda: cy.game.state)
        assert cy.game.state.game == game and cy.front.notes.count("Reconnecting") == 1
