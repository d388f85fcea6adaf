"""A match with another person: waiting, accepting, rematches and leaving."""

import asyncio

import pytest

from mastermind_client.plan import Plan
from mastermind_client.session.commands import is_open
from mastermind_client.storage import history
from mastermind_client.storage.meetings import meetings_in
from mastermind_client.storage.seats import waiting_tokens
from mastermind_client.text import invitations, results, words
from mastermind_client.tui.start import menu
from mastermind_shared.rules import RuleChoices
from tests.client.flows import (
    match,
    running,
    type_in,
    win,
)


async def test_a_single_game_and_its_rematch_are_decided_by_guesses(url):
    async with match(url) as (ann, bob):
        await win(bob, ann)
        assert results.match_line(ann.game.state) == "Swap sides: you need 1 guess to draw."
        ann.go_on(), bob.go_on()
        await bob.reach(lambda: bob.can_play)
        bob.play("1234")
        await ann.reach(lambda: ann.can_play)
        ann.play("1111")
        await win(ann, bob)
        assert results.match_line(bob.game.state) == "You win, 1 guess to 2!"
    meetings = meetings_in(history.records()[0])
    assert {(each.result, each.guesses) for each in meetings} == {("won", (1, 2)), ("lost", (2, 1))}


async def test_a_setter_is_told_what_resigning_costs(url):
    async with match(url) as (ann, bob):
        await type_in(ann, "/resign", "n")
        await type_in(bob, "/resign", "n")
        assert (
            "as if Bob had needed no guesses" in ann.ui.questions[0] and "counts as 13" in bob.ui.questions[0]
        )


async def test_two_who_accept_each_others_rules_at_once_get_a_game(url):
    async with (
        running(Plan("duel", "both", url, rules=RuleChoices(pegs=5))) as ann,
        running(Plan("duel", "setter", url, rules=RuleChoices(pegs=3))) as bob,
    ):
        await ann.reach(lambda: is_open(ann, "accept") and is_open(bob, "accept"))
        ann.accept(), bob.accept()
        await ann.reach(lambda: ann.game.state and bob.game.state)
        assert ann.game.state.tally.match == bob.game.state.tally.match


async def test_the_start_screens_terms_are_those_played_unless_others_are_accepted(url):
    launches = {
        entry.key: entry.does for entry in menu.entries(Plan("duel", "breaker", url), [], {}, "", False)
    }
    async with running(launches["more"].launches["Take turns with a friend, on either side"].plan) as bob:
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
