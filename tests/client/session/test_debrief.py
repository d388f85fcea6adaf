"""What a race's host asks the server's coach after a round, and whom the answer honours."""

from msgspec.structs import replace

from mastermind_client.plan import Plan
from mastermind_client.session import debrief
from mastermind_client.session.commands import is_open
from tests.client.flows import running
from tests.client.states import race

CARELESS = "1122", "1111", "3632"
CAREFUL = "1122", "1344", "3526", "1462", "3632"


def round_of(*games, **more):
    """The round has ended, and the standings are in this order. An empty game is a latecomer's."""
    ended = race("between", len(games), **more)
    lines = [
        replace(line, codes=game, status="broken" if game else "waiting")
        for line, game in zip(ended.standings, games, strict=True)
    ]
    return replace(ended, standings=tuple(lines))


async def test_the_best_reasoning_is_not_the_leaders_and_a_latecomer_is_not_counted(server, script):
    ended = round_of(CARELESS, (), CAREFUL)
    script(ended)
    async with running(Plan("screen", server=server.url)) as screen:
        await screen.reach(lambda: screen.debrief)
        assert screen.debrief.best == [ended.standings[2].entrant]
        assert screen.debrief.honour(ended) == "Best reasoning: Zoë"
        assert (sum(screen.debrief.debrief.counts), screen.debrief.debrief.unbroken) == (2, 0)
        screen.seat._link.hear(replace(ended, round=3, standings=()))
        assert not screen.debrief and not is_open(screen, "debrief")


async def test_someone_who_is_removed_after_the_round_is_no_longer_counted(server, script):
    ended = round_of(CARELESS, CAREFUL)
    script(ended)
    async with running(Plan("screen", server=server.url)) as screen:
        await screen.reach(lambda: screen.debrief)
        screen.seat._link.hear(replace(ended, standings=ended.standings[1:]))
        await screen.reach(lambda: screen.debrief and screen.debrief.debrief.average == len(CAREFUL))


def test_a_round_too_long_for_one_question_is_cut_to_its_leaders(server, monkeypatch):
    monkeypatch.setattr(debrief, "LONGEST_QUERY", 2 * len("&game=" + ".".join(CAREFUL)))
    answer = debrief._fetch(server.url, round_of(CAREFUL, CAREFUL, CAREFUL))
    assert sum(answer.debrief.counts) == 2


def test_a_server_with_no_coach_has_nothing_to_say(start_server):
    assert debrief._fetch(start_server("--no-coach").url, round_of(CAREFUL)) is None
