"""What is written down about a seat and its games."""

import pytest
from msgspec.structs import replace

from mastermind_client.plan import Plan
from mastermind_client.session.commands import is_open
from mastermind_client.storage import history
from mastermind_client.storage.seats import free_seats
from mastermind_client.text import saved_games
from mastermind_shared import protocol as p
from tests.client.flows import (
    BREAKER,
    RACER,
    SOLO,
    match,
    running,
    win,
)
from tests.client.states import race, state


async def test_a_home_that_cannot_be_written_stops_no_game(url, home, monkeypatch):
    home.write_text("a file is in the way, even for root")
    async with match(url) as (ann, bob):
        assert "cannot be saved" in bob.ui.notes and "cannot be resumed" in bob.parting_words
        await win(bob, ann)
        assert "could not be added to your history" in bob.ui.notes and not bob.seat.keeper.finished
    monkeypatch.setenv("MASTERMIND_PORT", "0")
    for plan in SOLO, Plan("duel", serve=True):
        async with running(plan, "resume") as player:
            await player.reach(lambda player=player: player.seat.placed)
            assert "Games cannot be saved" in player.ui.notes


@pytest.mark.parametrize(("secret", "cheated"), [("3632", False), ("3633", True)])
async def test_a_races_game_is_checked_and_recorded_only_when_its_secret_is_shown(script, secret, cheated):
    won = state("1122", "3632", race="r1", match=p.MatchStatus(2, 3, False))
    script(race("racing", 2, 0), replace(won, secret=None, salt=None))
    async with running(RACER) as flow:
        await flow.reach(lambda: flow.game.state)
        assert not flow.cheated and not history.records()[0] and not is_open(flow, "review")
        flow.seat._link.hear(replace(won, secret=secret))
        assert flow.cheated == cheated and len(history.records()[0]) == 1 and is_open(flow, "review")


@pytest.mark.parametrize("standings_first", [True, False])
async def test_a_rounds_record_gets_its_place_in_either_order(script, standings_first):
    ending = [race("between", 60, 51), state("3632", race="r1", match=p.MatchStatus(2, 3, False))]
    script(race("racing", 60, 40), *(ending if standings_first else ending[::-1]))
    async with running(RACER) as flow:
        await flow.reach(lambda: flow.game.state and flow.game.race.phase == "between")
    assert [game.standing for game in history.records()[0]] == [history.Standing("lunch", 2, 3, 52, 60)]


GAME_2 = {"game": "g2", "match": p.MatchStatus(2, 2, False)}
RESIGNED = {"phase": "over", "outcome": "resigned", "match": p.MatchStatus(1, 2, False)}


@pytest.mark.parametrize(
    ("before", "after", "told"),
    [
        ([state("1111"), p.Marked("g1", 2, "2222", 1, 0)], state("1111"), "gone back to guess 2"),
        ([state("1111"), state(**GAME_2)], state("1111"), "gone back to an earlier game"),
        ([state("1111"), state("1111", **RESIGNED)], state("1111"), "gone back to guess 2"),
        ([state("1111")], state("1111"), None),
        ([state("1111")], state("1111", "2222"), None),
        ([state("1111")], state(**GAME_2), None),
    ],
)
async def test_a_returning_player_is_told_if_the_server_has_gone_back(script, before, after, told):
    script(*before)
    script(after)
    for if_saved in "ignore", "resume":
        async with running(BREAKER, if_saved) as flow:
            await flow.reach(lambda: flow.game.state)
    assert told in flow.ui.notes if told else "gone back" not in flow.ui.notes


@pytest.mark.parametrize(
    ("messages", "detail"),
    [
        ([state()], "classic; breaking, no guess yet"),
        ([state(), p.Marked("g1", 1, "1122", 1, 0)], "classic; breaking, guess 1 was 1122"),
        ([state("1122", "3344", role="setter")], "classic; setting, guess 2 was 3344"),
    ],
)
async def test_a_saved_game_shows_its_side_and_last_guess(script, messages, detail):
    script(*messages)
    async with running(BREAKER) as flow:
        await flow.reach(lambda: flow.game.state)
    assert [saved_games.detail(seat.saved) for seat in free_seats()] == [detail]
