"""What is said of a race's places, and of its rounds in the history."""

import pytest
from msgspec import convert
from msgspec.structs import replace
from textual.geometry import Size

from mastermind_client import cli, events, planning
from mastermind_client.line import race_commands
from mastermind_client.line.commentator import commentary
from mastermind_client.plan import Plan
from mastermind_client.session.computer import greeting
from mastermind_client.session.session import Session
from mastermind_client.storage import history
from mastermind_client.storage.seats import SeatFile
from mastermind_client.text import past, races
from mastermind_client.tui.race import projector, standings
from mastermind_shared.protocol import MatchStatus, RaceState
from tests.cases import each_case
from tests.client.states import GUESSES, race, state


def hearing(message):
    session = Session(Plan("racer"), "ignore", None)
    session.game.race = message
    return session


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
    assert race_commands.obey(hearing(race("between", players, you)), "/standings", "").endswith(ending)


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


def test_what_an_older_server_does_not_say_is_left_out():
    older = replace(race("between", 3, you=1), ranked=None, round_winner=None)
    assert races.own_place(older) == "You are 2nd, with 17 points."
    assert races.own_game(state(*GUESSES, race="r1", points=None)) == "You broke the code in 5 guesses."
    assert "too old" in hearing(replace(older, hosting=True)).why_not("finish")


def test_the_rounds_winner_is_the_one_that_the_server_names():
    message = race("between", 60, you=22)
    message = replace(message, round_winner=replace(message.round_winner, name="Twelfth"))
    assert "Twelfth won the round" in projector.draw(hearing(message), message, [], Size(140, 38)).plain


def test_times_have_the_digits_that_broke_a_tie():
    final = race("over", 2)
    final = replace(final, standings=(final.standings[0], replace(final.standings[1], seconds=40.004)))
    for drawn in standings.table(final.standings, final, 38), standings.podium(final, 56):
        text = "\n".join(line.plain for line in drawn)
        assert "40.000" in text and "40.004" in text


@pytest.mark.parametrize(
    ("name", "short"),
    [("Annabella Smith 2", "Annabel… 2"), ("Annabella Smith", "Annabella…"), ("Ann 12", "Ann 12")],
)
def test_a_shortened_name_keeps_its_number(name, short):
    message = race("racing", 1)
    assert standings.name(replace(message.standings[0], name=name), message, 10).plain == short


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
    assert past.line(record).endswith(f"  {result}  round 2 of 3 in race lunch, 52nd of 60 (classic)")


def test_a_screen_does_not_take_the_users_name():
    plan = planning.game_plan(cli._parser().parse_args(["--race", "--screen"]), "root")
    assert greeting(SeatFile.new(plan, None).saved, plan.name, None).name is None
