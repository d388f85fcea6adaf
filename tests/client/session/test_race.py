"""A place in a race, and the host's part."""

import asyncio

import pytest
from msgspec.structs import replace

from mastermind_client import cli, planning
from mastermind_client.plan import Plan
from mastermind_client.session import orders
from mastermind_client.session.commands import is_open
from mastermind_client.session.flow import Launch
from mastermind_client.session.race import Race
from mastermind_client.storage.seats import SeatFile, free_seats
from mastermind_shared import MastermindError
from mastermind_shared import protocol as p
from tests.client.flows import (
    HUGE,
    RACER,
    leave_for_good,
    running,
    type_in,
)
from tests.client.states import race, state


@pytest.fixture
async def host(url):
    async with running(Plan("screen", server=url, rules=HUGE)) as screen:
        await screen.reach(lambda: screen.game.race)
        screen.racer = Plan("racer", server=url, name="Bob")
        yield screen


async def in_play(host, racer):
    await host.reach(lambda: is_open(host, "start"))
    orders.start(host)
    await racer.reach(lambda: racer.seat.need)


async def test_a_racer_who_leaves_comes_back_to_the_same_place_unless_they_are_someone_new(host):
    async with running(host.racer) as bob:
        await in_play(host, bob)
        bob.play("11223344")
        await bob.reach(lambda: bob.game.state.rows)
        await leave_for_good(bob)
    await host.reach(lambda: host.game.race.phase == "between")
    assert not any(seat.unfinished for seat in free_seats())
    for if_saved, name in ("give up", "Rob"), ("resume", "Bob"):
        async with running(replace(host.racer, name=name, name_given=True), if_saved) as back:
            await back.reach(lambda: back.game.race)
            assert back.game.race.you.name == name
            await leave_for_good(back)


async def test_a_racer_who_is_removed_sits_out_that_round(host):
    async with running(host.racer) as bob, running(replace(host.racer, name="Cy")) as cy:
        await host.reach(lambda: host.game.race.players == 2)
        await in_play(host, cy)
        await type_in(host, "/remove bob", "y")
        with pytest.raises(MastermindError, match="removed"):
            await bob.task
        async with running(replace(host.racer, name="Rob"), "resume") as again:
            await again.reach(lambda: again.game.race)
            assert (again.game.race.you.name, again.game.race.you.status) == ("Rob", "waiting")


async def test_the_host_locks_finishes_and_is_still_the_host_after_stepping_away(url):
    plan = Plan("screen", server=url)
    async with running(plan) as screen:
        await screen.reach(lambda: screen.game.race)
        async with running(Plan("racer", server=url)) as bob:
            await in_play(screen, bob)
            orders.lock(screen)
            await screen.reach(lambda: screen.game.race.locked)
            async with running(Plan("racer", server=url)) as late:
                with pytest.raises(MastermindError, match="locked"):
                    await late.task
            orders.finish(screen)
            await screen.reach(lambda: screen.game.race.phase == "over")
            assert screen.terms.games == 3 and screen.way_to_forfeit and not bob.way_to_forfeit
            screen.task.cancel()
            await asyncio.wait([screen.task])
            async with running(plan, "resume") as again:
                await again.reach(lambda: again.game.race)
                assert again.game.hosting and again.game.race.phase == "over"


async def test_a_screen_that_finds_a_pupil_hosting_can_open_its_own_race(url):
    async with running(Plan("racer", server=url)) as pupil:
        await pupil.reach(lambda: pupil.game.race)
        async with running(Plan("screen", server=url)) as screen:
            await screen.reach(lambda: screen.game.race)
            screen.start_afresh()
            await screen.reach(lambda: screen.game.hosting)
            assert screen.game.race.room == screen.plan.room != ""


@pytest.mark.parametrize(
    ("messages", "told"),
    [
        ([p.Error("race_full", "this race is full", 0)], "this race is full"),
        ([race("between", 2, 0), p.Error("removed", "the host has removed you")], "has removed you"),
        ([race("between", 2, 0), p.Error("unknown_token", "")], "this race has closed"),
    ],
)
async def test_a_race_that_ends_for_this_entrant_says_why_and_keeps_no_seat(script, messages, told):
    script(*messages)
    async with running(RACER) as flow:
        with pytest.raises(MastermindError, match=told):
            await flow.task
    assert not any(seat.unfinished for seat in free_seats()) and not flow.parting_words


async def test_a_guess_that_arrives_after_the_round_has_ended_is_accounted_for(script):
    script(race("racing", 2, 0), state(race="r1"))
    async with running(RACER) as flow:
        await flow.reach(lambda: flow.seat.need)
        flow.play("3632")
        flow.seat._link.hear(state(race="r1", phase="over", outcome="timeout"))
    assert "3632 did not count: time was up" in flow.ui.notes


def test_a_screen_does_not_take_the_users_name():
    plan = planning.game_plan(cli._parser().parse_args(["--race", "--screen"]), "root")
    assert Race(Launch(plan)).greeting(SeatFile.new(plan, None).saved).name is None
