"""How stored games are listed, and what they add up to."""

from msgspec import convert
from msgspec.structs import replace

from mastermind_client.storage.history import Record
from mastermind_client.storage.meetings import is_between_people, meetings_in
from mastermind_client.text import past, stats
from mastermind_shared import Row, Rules
from mastermind_shared.protocol import Tally
from tests.cases import each_case


def record(number, game):
    return Record(
        version=1,
        game=f"g{number}",
        ended=game.get("minute", number) * 60,
        role=game.get("role", "breaker"),
        opponent=game.get("opponent", "Ann"),
        rules=Rules.of(**game.get("rules", {})),
        rows=(Row("1111", 0, 0),) * game["guesses"],
        secret=None,
        outcome=game.get("outcome", "broken" if game["won"] else "unbroken"),
        won=game["won"],
        hinted=game.get("hinted", False),
        name="Bob",
        match=game.get("match"),
        race=game.get("race"),
        tally=convert(game.get("tally"), Tally | None),
        forfeited=game.get("forfeited", False),
    )


def records(case):
    return [record(number, game) for number, game in enumerate(case["games"])]


@each_case("past")
def test_how_stored_games_are_grouped(case):
    meetings = meetings_in(records(case))
    assert all(is_between_people(meeting.games[0]) for meeting in meetings)
    entries = [f"{meeting.result or ''} {past.between_people(meeting)}".strip() for meeting in meetings]
    assert entries[::-1] == case["entries"]
    assert [list(each) for each in stats.rivalries(meetings)] == case["records"]


@each_case("stats")
def test_what_games_add_up_to(case):
    totals = []
    for games in stats.by_kind(records(case)):
        guesses = stats.guesses_to_break(games)
        totals.append({"games": len(games), "average": sum(guesses) / len(guesses) if guesses else None})
    assert totals == case["kinds"]


def test_both_sides_of_one_game_under_one_name_are_no_pair():
    breaker = record(0, {"guesses": 4, "won": True, "match": "won", "opponent": "Bob"})
    setter = replace(breaker, role="setter", won=False, match="lost")
    assert [meeting.result for meeting in meetings_in([breaker, setter])] == [None, None]
