from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from mastermind_client import events as e
from mastermind_client.game_state import GameState
from mastermind_client.incoming import Dropped
from mastermind_client.line.prompts import prompt
from mastermind_client.text import words
from mastermind_shared.protocol import Marked, OpenSeat, Waiting
from tests.client.flows import hearing
from tests.client.states import ANN, BOB, race, state, twins


def test_each_change_is_an_event_once():
    game, cy, over = GameState(), OpenSeat("Cy", "breaker"), ("1122", "3632")
    for message, events in [
        (Waiting(()), [e.Queued()]),
        (Waiting((cy,)), [e.OtherQueued(cy)]),
        (Waiting((cy,)), []),
        (state(secret=None), [e.Paired(), e.GameStarted()]),
        (state(), [e.SecretSet(awaited=True)]),
        (Marked("g1", 1, "1122", 1, 0), [e.RowsMarked(0)]),
        (Marked("g1", 1, "1122", 1, 0), []),
        (state("1122", setter=replace(ANN, connected=False)), [e.PlayerAway("setter")]),
        (Dropped(), [e.ConnectionChanged(up=False)]),
        (Dropped(), []),
        (state("1122"), [e.ConnectionChanged(up=True), e.PlayerBack("setter")]),
        (state(*over), [e.RowsMarked(1), e.GameEnded(), e.MatchEnded()]),
        (state(*over, setter=replace(ANN, ready=True)), [e.PlayerReady("setter")]),
        (state(game="g2"), [e.GameStarted(), e.SecretSet(awaited=False)]),
    ]:
        assert game.apply(message) == events


@pytest.fixture
def now(monkeypatch):
    clock = SimpleNamespace(seconds=0, monotonic=lambda: clock.seconds)
    monkeypatch.setattr("mastermind_client.game_state.time", clock)
    return clock


def test_a_racers_prompt_has_the_time_that_is_left_now(now):
    flow = hearing(None)
    flow.game.apply(race("racing", 2, you=0))
    flow.game.apply(state(race="r1"))
    assert prompt(flow, timed=True) == "Your guess (12 turns left, 102 s):"
    now.seconds = 40
    assert prompt(flow, timed=True) == "Your guess (12 turns left, 62 s):"


@pytest.mark.parametrize(("clock", "left"), [(None, 109), (24, 14), (300, 109)])
def test_an_absent_player_has_no_longer_to_return_than_the_clock_allows(now, clock, left):
    game, away = GameState(), replace(BOB, connected=False, grace_left=119)
    game.apply(state(role="setter", breaker=away, clock=clock, seconds_left=clock))
    now.seconds = 10
    assert words.absence(game, "breaker") == f"Bob is disconnected, and has {left} seconds to return."


def test_rows_that_a_server_goes_back_on_are_an_event():
    game = GameState()
    game.apply(state("1111", "2222", "3333"))
    assert game.apply(state("1111", "4444")) == [e.RowsLost(1), e.RowsMarked(1)]
    assert game.apply(state("1111")) == [e.RowsLost(1)]


def test_head_to_head_the_other_games_news_is_told_apart_and_once():
    game = GameState()
    for message, events in [
        (twins([], []), [e.GameStarted(), e.SecretSet(awaited=False)]),
        (Marked("g2", 1, "1256", 4, 0), [e.TwinMarked()]),
        (twins([], ["1256"], to_draw=1), [e.TwinEnded()]),
        (twins([], ["1256"], to_draw=1), []),
        (
            twins(["3632"], ["1256"], result="draw"),
            [e.RowsMarked(0), e.GameEnded(), e.BothEnded(), e.MatchEnded()],
        ),
    ]:
        assert game.apply(message) == events
    assert not game.fraud


def test_head_to_head_the_game_that_the_player_set_is_checked_too():
    game = GameState()
    game.apply(twins([], []))
    game.apply(twins([], ["6666"], secrets=("3632", "6666")))
    assert "commitment" in game.fraud
