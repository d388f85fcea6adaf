"""What is left from earlier must help, and never get in the way."""

import asyncio

import pytest
from msgspec.structs import replace

from mastermind_client.plan import Plan
from mastermind_client.session.actions import Stage
from mastermind_client.storage.seats import SeatFile, free_seats, waiting_tokens
from mastermind_client.text import words
from mastermind_client.tui.start import menu
from mastermind_shared import MastermindError
from mastermind_shared.rules import RuleChoices
from tests.client.session.test_session import HUGE, running, url  # noqa: F401 - a fixture


@pytest.fixture
async def host(url):  # noqa: F811
    async with running(Plan("screen", server=url, rules=HUGE)) as screen:
        await screen.reach(lambda: screen.game.race)
        screen.racer = Plan("racer", server=url, name="Bob")
        yield screen


async def in_play(host, racer):
    await host.reach(lambda: host.can("start"))
    host.start_round()
    await racer.reach(lambda: racer.need)


async def test_a_racer_who_leaves_comes_back_to_the_same_place_unless_they_are_someone_new(host):
    async with running(host.racer) as bob:
        await in_play(host, bob)
        bob.play("11223344")
        await bob.reach(lambda: bob.game.state.rows)
        await bob.forfeit()
    await host.reach(lambda: host.game.race.phase == "between")
    assert not any(seat.unfinished for seat in free_seats())
    for if_saved, name in ("give up", "Rob"), ("resume", "Bob"):
        async with running(replace(host.racer, name="Rob"), if_saved) as back:
            await back.reach(lambda: back.game.race)
            assert back.game.race.you.name == name
            await back.forfeit()


async def test_a_racer_who_is_removed_sits_out_that_round(host):
    async with running(host.racer) as bob, running(replace(host.racer, name="Cy")) as cy:
        await host.reach(lambda: host.game.race.players == 2)
        await in_play(host, cy)
        host.remove(next(line for line in host.game.race.standings if line.name == "Bob"))
        with pytest.raises(MastermindError, match="removed"):
            await bob.task
        async with running(replace(host.racer, name="Rob"), "resume") as again:
            await again.reach(lambda: again.game.race)
            assert (again.game.race.you.name, again.game.race.you.status) == ("Rob", "waiting")


async def test_the_host_locks_finishes_and_is_still_the_host_after_stepping_away(url):  # noqa: F811
    plan = Plan("screen", server=url)
    async with running(plan) as screen:
        await screen.reach(lambda: screen.game.race)
        async with running(Plan("racer", server=url)) as bob:
            await in_play(screen, bob)
            screen.lock(True)
            await screen.reach(lambda: screen.game.race.locked)
            async with running(Plan("racer", server=url)) as late:
                with pytest.raises(MastermindError, match="locked"):
                    await late.task
            screen.finish_race()
            await screen.reach(lambda: screen.game.race.phase == "over")
            assert screen.terms.games == 3 and screen.can("forfeit") and not bob.can("forfeit")
            screen.task.cancel()
            await asyncio.wait([screen.task])
            async with running(plan, "resume") as again:
                await again.reach(lambda: again.game.race)
                assert again.game.hosting and again.game.race.phase == "over"


async def test_a_screen_that_finds_a_pupil_hosting_can_open_its_own_race(url):  # noqa: F811
    async with running(Plan("racer", server=url)) as pupil:
        await pupil.reach(lambda: pupil.game.race)
        async with running(Plan("screen", server=url)) as screen:
            await screen.reach(lambda: screen.game.race)
            screen.start_afresh()
            await screen.reach(lambda: screen.game.hosting)
            assert screen.game.race.room == screen.plan.room != ""


async def test_the_start_screens_terms_are_those_played_unless_others_are_accepted(url):  # noqa: F811
    launches = {
        entry.key: entry.does for entry in menu.entries(Plan("duel", "breaker", url), [], {}, "", False)
    }
    async with running(launches["find"].plan) as bob:
        await bob.reach(lambda: bob.stage is Stage.WAITING)
        assert len(waiting_tokens()) == 1
        async with running(Plan("duel", "setter", url, rules=RuleChoices(pegs=8), games=20, clock=10)):
            await bob.reach(lambda: bob.can("accept"))
            assert "20 games; a 10-second clock" in words.also_waiting(bob.game.waiting.others[0], bob.plan)
            bob.accept()
            await bob.reach(lambda: bob.game.state)
            assert (bob.game.state.rules.pegs, bob.game.state.match.games) == (8, 20)


async def test_an_invitation_to_a_game_that_is_under_way_says_so(url):  # noqa: F811
    plan = Plan("duel", server=url, room="den")
    async with running(plan) as one, running(plan):
        await one.reach(lambda: one.game.state)
        async with running(plan) as late:
            await late.reach(lambda: "under way" in late.front.notes)
            assert "--watch --room=den" in late.front.notes


@pytest.mark.parametrize("leaves", [True, False])
async def test_an_opponent_who_leaves_is_told_from_one_who_is_cut_off(url, connect, leaves):  # noqa: F811
    async with running(Plan("duel", "breaker", url)) as bob:
        ann = await asyncio.to_thread(lambda: connect(url).send("play", role="setter", name="Ann"))
        await bob.reach(lambda: bob.game.state)
        bob.resign()
        await bob.reach(lambda: bob.game.state.match.over)
        await asyncio.to_thread(ann.send, "leave" if leaves else "list")
        await asyncio.to_thread(ann.close)
        await bob.reach(lambda: not bob.can_rematch)
        assert words.absence(bob.game, "setter") == ("Ann has left." if leaves else "Ann is disconnected.")


def test_many_saved_games_are_folded_away():
    seats = [SeatFile.new(Plan("solo"), None) for _ in range(5)]
    folded, unfolded = (list(menu.entries(Plan("duel"), seats, {}, "", every)) for every in (False, True))
    assert [entry.label for entry in folded[3:5]] == ["3 more saved games", "Play"] and unfolded[
        6
    ].label == "Play"
