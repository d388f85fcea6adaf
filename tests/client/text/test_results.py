"""What is said of a game's result, and of how two people stand."""

from msgspec import convert
from msgspec.structs import replace

from mastermind_client.game_state import GameState
from mastermind_client.incoming import Twins
from mastermind_client.text import results, tally
from mastermind_shared.protocol import EachRole, State, Tally
from tests.cases import each_case
from tests.client.states import ANN, BOB, state


@each_case("results")
def test_the_sentences_of_a_result(case):
    said = results.result(convert(case["state"], State))._asdict()
    assert said == {key: case[key] for key in said}


def test_a_line_congratulates_only_who_broke_the_code_and_has_not_lost_by_it():
    def line(role, result):
        counted = Tally("g1", 2, 2, EachRole(1, 1), EachRole(0, 0), 0, result=result)
        return results.game_line(state("3632", role=role, tally=counted))

    assert line("breaker", "breaker").startswith("Congratulations! You broke the code in 1 guess.")
    assert "Congratulations" not in line("breaker", "setter") + line("setter", "setter")


@each_case("tallies")
def test_the_sentences_between_two_people(case):
    games = [convert(each, State) for each in case["states"]]
    game = GameState()
    game.apply(Twins(*games) if len(games) == 2 else games[0])
    said = results.result(*game.games)._asdict()
    del said["secret"]
    assert said == {key: case[key] for key in said}


@each_case("needed")
def test_what_a_breaker_needs(case):
    assert tally.needed(convert(case["state"], State)) == case["text"]


@each_case("compared")
def test_who_chose_better_and_who_was_luckier(case):
    judged = [tally.Judged(each["name"], each["lost"], each["luck"]) for each in case["reviews"]]
    assert tally.compared(*judged) == case["text"]


@each_case("par")
def test_the_sentence_on_par(case):
    assert results.against_par(case["guesses"], case["par"], case["proven"]) == case["text"]


def test_a_name_from_right_to_left_keeps_its_number_beside_it():
    counted = Tally("g1", 2, 2, EachRole(4, 5), EachRole(5, 0), 0, result="setter")
    game = state(
        "3632",
        role="spectator",
        setter=replace(ANN, name="علي"),
        breaker=replace(BOB, name="سارة"),
        tally=counted,
    )
    assert tally.record(game) == "So far: \u2068سارة\u2069 0, \u2068علي\u2069 5."


def test_a_saved_game_is_given_up_only_if_it_had_not_ended():
    left = state("1122", phase="over", outcome="abandoned", forfeited_by="breaker")
    assert results.of_a_saved_game([left], giving_up=True).startswith(
        "Your saved game is given up. You abandoned"
    )
    assert results.of_a_saved_game([state("3632")], giving_up=True).startswith("Your last match has ended.")
