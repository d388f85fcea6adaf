"""What the terminal asks the solver."""

from mastermind_client import coach
from tests.client.states import state


def test_a_game_that_was_cut_short_is_not_compared():
    broken = state("1111", "2222", "3632", role="setter")
    assert coach.compared([state("1123", "3632"), broken]).startswith("You chose better")
    resigned = state("1123", phase="over", outcome="resigned", forfeited_by="breaker")
    assert coach.compared([resigned, broken]) == ""
