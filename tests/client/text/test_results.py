from msgspec import convert

from mastermind_client.text import results
from mastermind_shared.protocol import MatchStatus, State
from tests.cases import each_case
from tests.client.states import state


@each_case("results")
def test_the_sentences_of_a_result(case):
    said = results.result(convert(case["state"], State))._asdict()
    assert said == {key: case[key] for key in said}


def test_a_line_congratulates_only_who_has_won_both_the_game_and_any_match():
    def line(role, winner):
        return results.in_full(state("3632", role=role, match=MatchStatus(2, 2, True, winner)))

    assert line("breaker", "breaker").startswith("Congratulations! You broke the code in 1 guess.")
    assert "Congratulations" not in line("breaker", "setter") + line("setter", "setter")


def test_the_tally_and_par():
    assert results.tally(state(), 1, 0, 0) == ""
    assert results.tally(state(), 2, 1, 1) == "Matches so far: you 2, Ann 1, 1 drawn."
    assert [results.against_par(guesses, 5625 / 1296, True) for guesses in (4, 6, None)] == [
        "Par is 4.34: 0.34 under.",
        "Par is 4.34: 1.66 over.",
        "Par is 4.34 guesses.",
    ]


def test_a_saved_game_is_given_up_only_if_it_had_not_ended():
    left = state("1122", phase="over", outcome="abandoned", forfeited_by="breaker")
    assert results.of_a_saved_game(left, True).startswith(
        "Your saved game is given up. You abandoned the game."
    )
    assert results.of_a_saved_game(state("3632"), True).startswith("Your last match has ended.")
