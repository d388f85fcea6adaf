"""What is said of a race's places, and of its rounds in the history."""

import pytest
from msgspec import convert
from msgspec.structs import replace

from mastermind_client import events
from mastermind_client.line.commentator import commentary
from mastermind_client.storage import history
from mastermind_client.storage.meetings import Meeting
from mastermind_client.text import past, races
from mastermind_client.tui.race import standings
from mastermind_shared.protocol import MatchStatus, RaceState
from tests.cases import each_case
from tests.client.flows import (
    hearing,
)
from tests.client.states import GUESSES, race, state


@pytest.mark.parametrize(
    ("players", "you", "ending"),
    [
        (10, 3, "10th  Gus: 15 points, 73.3 s"),
        (60, 22, "23rd  Zoë 3 (you): 12 points, 121.4 s\n        and 49 more"),
        (60, None, "60th  Gus 6: 3 points, 258.3 s"),
        (120, None, "and 20 more"),
    ],
)
def test_the_standings_say_what_they_leave_out(players, you, ending):
    assert "\n".join(races.standings(race("between", players, you), most=None)).endswith(ending)


def test_a_round_ends_with_five_places_and_the_listeners_own():
    message = race("between", 60, you=22)
    said = list(commentary(events.RoundEnded(), hearing(message), message))
    assert [line.split()[0] for line in said[2:9]] == ["1st", "2nd", "3rd", "4th", "5th", "23rd", "and"]


def test_nobody_has_a_place_until_somebody_scores():
    message = race("gathering", 2, you=1)
    assert list(races.standings(message, 5)) == ["     -  Bob: 0 points", "     -  Ann (you): 0 points"]
    assert races.own_place(message) == ""


def test_someone_who_enters_after_the_last_round_has_no_place():
    final = race("over", 2)
    late = replace(race("gathering", 3).standings[2], place=3)
    final = replace(final, standings=(*final.standings, late), players=3, ranked=2, hosting=False, you=late)
    assert list(races.standings(final, 5))[2:] == ["     -  Zoë (you): waiting for the next race"]
    assert races.own_place(final) == "You are in the next race."
    assert standings.table(final.standings, final, 38)[-1].plain.split() == ["·", "▶", "Zoë", "waits"]


@each_case("standings")
def test_what_is_said_of_the_standings(case):
    message = convert(case["race"], RaceState)
    said = races.own_place(message), races.left_out(message, races.shown(message)), races.waiting(message)
    assert said == (case["place"], case["more"], case["waiting"] + "...")


def test_only_a_lone_player_on_anothers_server_is_told_to_check_the_word():
    alone, opened = race("gathering", 1, you=0), "You have opened a new race, lunch."
    assert races.welcome(alone, opened=True, serving=False).endswith("check its word.")
    assert races.welcome(alone, opened=True, serving=True) == opened
    assert races.welcome(race("gathering", 0), opened=True, serving=False) == opened
    assert races.welcome(race("gathering", 1), opened=True, serving=False) == "This is race lunch."


@pytest.mark.parametrize(
    ("guesses", "ending", "result"),
    [
        (GUESSES, {}, "+8    broken in 5 "),
        (GUESSES[:2], {"phase": "over", "outcome": "timeout"}, "+0    unfinished  "),
    ],
)
def test_the_history_gives_a_rounds_points_race_and_place(guesses, ending, result):
    game = state(*guesses, race="r1", match=MatchStatus(2, 3, False), **ending)
    standing = races.standing(game, race("between", 60, you=51))
    record = replace(history.record_of(game, 0, hinted=False), standing=standing)
    assert past.line(Meeting([record])).endswith(
        f"  {result}  round 2 of 3 in race lunch, 52nd of 60 (classic)"
    )
