from msgspec.structs import replace

from mastermind_client import events as e
from mastermind_client.game_state import GameState
from mastermind_client.net.link import Dropped
from mastermind_shared.protocol import Marked, OpenSeat, Waiting
from tests.client.states import ANN, state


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
