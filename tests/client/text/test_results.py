from msgspec import convert

from mastermind_client.storage.history import Record
from mastermind_client.text import results, stats
from mastermind_shared import Row, Rules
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


def test_the_tally():
    assert results.tally(state(), 1, 0, 0) == ""
    assert results.tally(state(), 2, 1, 1) == "Matches so far: you 2, Ann 1, 1 drawn."


@each_case("par")
def test_the_sentence_on_par(case):
    assert results.against_par(case["guesses"], case["par"], case["proven"]) == case["text"]


@each_case("stats")
def test_what_games_add_up_to(case):
    def record(ended, game):
        rules, rows = Rules.of(**game.get("rules", {})), (Row("1111", 0, 0),) * game["guesses"]
        facts = (
            rules,
            rows,
            None,
            "broken" if game["won"] else "unbroken",
            game["won"],
            game.get("hinted", False),
        )
        return Record(1, "g", ended, "breaker", "Ann", *facts, race=game.get("race"))

    kinds = stats.by_kind(record(*each) for each in enumerate(case["games"]))
    totals = [stats.totals(games)._asdict() | {"games": len(games)} for games in kinds]
    assert [{key: each[key] for key in case["kinds"][0]} for each in totals] == case["kinds"]


def test_a_saved_game_is_given_up_only_if_it_had_not_ended():
    left = state("1122", phase="over", outcome="abandoned", forfeited_by="breaker")
    assert results.of_a_saved_game(left, True).startswith(
        "Your saved game is given up. You abandoned the game."
    )
    assert results.of_a_saved_game(state("3632"), True).startswith("Your last match has ended.")
