"""A large race starts and ends its rounds a few members at a time."""

import pytest

from mastermind_server.core.contests.races import announcer, rounds
from tests.support.racing import HUGE, WRONG, secret, types


@pytest.fixture
def racers(world, monkeypatch):
    for module in announcer, rounds:
        monkeypatch.setattr(module, "AT_ONCE", 2)
    return [world.enter(f"P{number}", rules=HUGE, clock=0) for number in range(7)]


def one_tick(world):
    world.clock.soon.pop(0)()


def begin_to_stop(racers):
    """Runs only the tick in which the host's order comes."""
    host = racers[0]
    host.order("start")
    host.post("stop", race=host.race["race"], round=1)
    one_tick(host.world)
    assert [racer.state["type"] for racer in racers] == ["over"] * 2 + ["state"] * 5


def test_everyone_hears_the_same_in_the_same_order_over_several_commits(world, racers):
    commits = world.disk.commits
    racers[0].order("start")
    assert world.disk.commits == commits + 4
    assert all(types(racer, 2) == ["race", "state"] and racer.race["phase"] == "racing" for racer in racers)
    racers[0].order("stop")
    for racer in racers:
        assert types(racer, 3) == ["state", "over", "race"] and racer.state["secret"] == secret(world)
        assert {line["status"] for line in racer.race["standings"]} == {"out"}


def test_the_secret_that_the_first_have_seen_earns_the_last_nothing(world, racers):
    begin_to_stop(racers)
    last = racers[-1]
    last.move("guess", turn=1, code=racers[0].state["secret"])
    assert last.last("error")["code"] == "too_fast" and last.state["outcome"] == "timeout"
    assert last.move("guess", turn=1, code=secret(world))["code"] == "not_allowed"


def test_the_next_round_waits_until_the_last_has_ended_for_everyone(racers):
    begin_to_stop(racers)
    racers[0].order("start", round=2)
    assert racers[0].last("error")["code"] == "too_fast"
    racers[0].order("start")
    assert {racer.state["match"]["number"] for racer in racers} == {2}


def test_a_round_that_is_stopped_while_it_is_dealt_gives_everyone_a_finished_game(world, racers):
    host = racers[0]
    host.post("start", race=host.race["race"], round=1)
    host.order("stop", round=1)
    assert all(racer.state["outcome"] == "timeout" and racer.race["phase"] == "between" for racer in racers)


@pytest.mark.parametrize("trouble", ["a kill", "a full disk"])
def test_an_ending_that_is_interrupted_is_finished(world, racers, trouble):
    begin_to_stop(racers)
    if trouble == "a kill":
        world.restart()
    else:
        world.disk.full = True
        world.clock.advance(3)
        world.disk.full = False
    world.clock.advance(10)
    assert world.disk.execute("SELECT count(*) FROM results").fetchone() == (7,)
    back = world.resume(racers[-1])
    assert back.state["secret"] and back.move("guess", turn=1, code=WRONG)["code"] == "not_allowed"
