"""A seat with two games at once, against a real server."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from mastermind_client.plan import Plan
from mastermind_client.session import computer
from mastermind_client.storage import history
from mastermind_client.storage.meetings import meetings_in
from mastermind_client.storage.seats import SeatFile, free_seats
from mastermind_client.text import results, tally
from mastermind_solver import LEVELS
from tests.client.flows import HUGE, leave_for_good, open_to, running
from tests.client.states import twins


async def play(flow, *codes):
    for code in codes:
        await flow.reach(lambda: flow.can_play)
        flow.play(code)
    await flow.reach(lambda: not flow.seat.sending)


@asynccontextmanager
async def rivals(url, **terms):
    """Ann's code is 1111, and Bob's is 2222."""
    async with (
        running(Plan("duel", "both", url, name="Ann", **terms)) as ann,
        running(Plan("duel", "both", url, name="Bob")) as bob,
    ):
        await play(ann, "1111")
        assert ann.seat.need is None
        await play(bob, "2222")
        yield ann, bob


def results_of(name):
    games = [game for game in history.records()[0] if game.name == name]
    return [(each.result, each.guesses, len(each.games)) for each in meetings_in(games)]


async def test_nobody_waits_and_whoever_is_left_reads_what_is_needed(url):
    async with rivals(url) as (ann, bob):
        await play(ann, "3333", "4444", "2222")
        await bob.reach(lambda: bob.game.twin.phase == "over")
        assert not ann.can_go_on and ann.game.state.secret == "2222" and bob.game.state.secret is None
        assert open_to(ann) == {"secret", "review", "again", "figures", "elsewhere"}
        await play(bob, "3333")
        assert tally.needed(bob.game.state) == "Break it with this guess to win, or the next to draw."
        await play(bob, "1111")
        await ann.reach(lambda: ann.can_go_on and bob.can_go_on)
        assert results.result(*ann.game.games).headline == "Bob wins, 2 guesses to 3."
    assert (results_of("Ann"), results_of("Bob")) == ([("lost", (3, 2), 2)], [("won", (2, 3), 2)])
    assert not free_seats()


async def test_rounds_add_up_and_a_rematch_starts_a_new_count(url):
    async with rivals(url, games=4) as (ann, bob):
        for number in range(4):
            if number:
                ann.go_on(), bob.go_on()
                await asyncio.gather(play(ann, "1111"), play(bob, "2222"))
            await asyncio.gather(play(ann, "2222"), play(bob, "3333", "1111"))
            await ann.reach(lambda: ann.can_go_on and bob.can_go_on)
        assert results.match_line(ann.game.state) == "You win, 2 guesses to 4! So far: you 2, Bob 0."
    assert results_of("Ann") == [("won", (2, 4), 4)] * 2


async def test_leaving_forfeits_even_with_ones_own_code_broken_and_is_asked_first(url):
    async with rivals(url) as (ann, bob):
        await play(ann, "2222")
        await ann.reach(lambda: ann.game.state.phase == "over")
        await leave_for_good(ann)
        await bob.reach(lambda: bob.game.match_is_over)
        assert ann.ui.questions and results.result(*bob.game.games).headline == "You win: Ann left."
    assert results_of("Bob") == [("won", None, 2)]


async def test_someone_who_resigns_before_setting_a_code_must_still_set_it(url):
    async with running(Plan("duel", "both", url)) as ann, running(Plan("duel", "both", url)) as bob:
        await play(bob, "2222")
        ann.resign()
        await ann.reach(lambda: ann.game.state.phase == "over")
        await play(ann, "1111")
        await play(bob, "1111")
        await ann.reach(lambda: ann.game.match_is_over)
        assert not ann.cheated and bob.game.state.tally.guesses.setter == 13


async def test_a_spectator_is_offered_one_table_and_sees_both_games_and_no_secret(url):
    async with rivals(url) as (ann, bob), running(Plan("watch", server=url)) as cy:
        await cy.reach(lambda: cy.game.twin)
        await asyncio.gather(play(ann, "3333"), play(bob, "4444"))
        await cy.reach(lambda: all(game.rows for game in cy.game.games))
        assert not cy.ui.questions and [game.secret for game in cy.game.games] == [None, None]


@pytest.mark.parametrize("level", LEVELS)
async def test_the_computer_keeps_pace_at_each_level_and_takes_a_rematch(level, monkeypatch):
    monkeypatch.setattr(computer, "PAUSE", 0)
    async with running(Plan("solo", "both", rules=HUGE, level=level)) as solo:
        await play(solo, "12345678")
        await solo.reach(lambda: solo.game.twin.rows)
        for guesses in 1, 2:
            assert len(solo.game.twin.rows) == guesses and "hint" in open_to(solo)
            await play(solo, "11111111")
            await solo.reach(lambda guesses=guesses: len(solo.game.twin.rows) > guesses)
        solo.resign()
        await solo.reach(lambda: solo.can_go_on)
        solo.go_on()
        await solo.reach(lambda: solo.seat.need == "secret")
        assert tally.record(solo.game.state, least=1).startswith(f"So far: you 0, Computer ({level})")


async def test_the_computer_does_not_lose_on_time_by_waiting_for_the_player():
    seat = computer.ComputerSeat(
        SeatFile.new(Plan("solo", "both"), None).saved, "ws://unused", for_a_person=True
    )
    seat.game.apply(twins(["1122"], [], clock=0.02))
    await asyncio.wait_for(seat._before_guessing(), 30)
    assert not seat._player_has_caught_up()
