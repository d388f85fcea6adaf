"""A match with another person: waiting, accepting, rematches and leaving."""

import asyncio

import pytest

from mastermind_client.plan import Plan
from mastermind_client.session.commands import is_open
from mastermind_client.storage.seats import waiting_tokens
from mastermind_client.text import invitations, words
from mastermind_client.tui.start import menu
from mastermind_shared.rules import RuleChoices
from tests.client.flows import (
    match,
    running,
    win,
)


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
        await bob.reach(lambda: bob.seat.need == "secret")
        bob.play("1234")
        await win(ann, bob)
        assert bob.tally() == f"Matches so far: {tally}"


async def test_the_start_screens_terms_are_those_played_unless_others_are_accepted(url):
    launches = {
        entry.key: entry.does for entry in menu.entries(Plan("duel", "breaker", url), [], {}, "", False)
    }
    async with running(launches["find"].plan) as bob:
        await bob.reach(lambda: bob.game.waiting)
        assert len(waiting_tokens()) == 1
        async with running(Plan("duel", "setter", url, rules=RuleChoices(pegs=8), games=20, clock=10)):
            await bob.reach(lambda: is_open(bob, "accept"))
            assert "20 games; a 10-second clock" in invitations.also_waiting(
                bob.game.waiting.others[0], bob.plan
            )
            bob.accept()
            await bob.reach(lambda: bob.game.state)
            assert (bob.game.state.rules.pegs, bob.game.state.match.games) == (8, 20)


async def test_an_invitation_to_a_game_that_is_under_way_says_so(url):
    plan = Plan("duel", server=url, room="den")
    async with running(plan) as one, running(plan):
        await one.reach(lambda: one.game.state)
        async with running(plan) as late:
            await late.reach(lambda: "under way" in late.ui.notes)
            assert "--watch --room=den" in late.ui.notes


@pytest.mark.parametrize("leaves", [True, False])
async def test_an_opponent_who_leaves_is_told_from_one_who_is_cut_off(url, connect, leaves):
    async with running(Plan("duel", "breaker", url)) as bob:
        ann = await asyncio.to_thread(lambda: connect(url).send("play", role="setter", name="Ann"))
        await bob.reach(lambda: bob.game.state)
        bob.resign()
        await bob.reach(lambda: bob.game.state.match.over)
        await asyncio.to_thread(ann.send, "leave" if leaves else "list")
        await asyncio.to_thread(ann.close)
        await bob.reach(lambda: not bob.can_rematch)
        assert words.absence(bob.game, "setter") == ("Ann has left." if leaves else "Ann is disconnected.")
