"""What follows a finished race: the same people again, or the next class."""

import pytest

from mastermind_server.storage.export import finished_games
from tests.support.racing import HUGE, break_it, lines
from tests.support.world import World


@pytest.fixture
def world(tmp_path):
    world = World(path=tmp_path / "store")
    yield world
    world.disk.close()


@pytest.fixture
def podium(world):
    """A screen hosts. Ann has won a race of two rounds, cut short, in which Dan made no guess."""
    screen = world.enter(playing=False, rules=HUGE, rounds=2)
    ann, dan = world.enter("Ann"), world.enter("Dan")
    screen.order("start"), break_it(ann), screen.order("stop", last=True)
    return screen, ann, dan


def placed(screen):
    screen.world.clock.advance(0.6)
    standings = screen.race["standings"]
    return [(line["place"], line["name"], line["points"]) for line in standings if "unplaced" not in line]


def exported(world):
    with finished_games(world.path, pytest.fail) as games:
        return [(game["breaker"], game["race_points"]) for game in games]


def test_dismissing_leaves_the_host_and_the_screens_in_a_new_race(world, podium):
    screen, ann, dan = podium
    second_screen, finished = world.enter(playing=False), screen.race["race"]
    dan.drop(), screen.order("lock", locked=True)
    race = screen.order("dismiss")
    assert (race["phase"], race["rounds"], race["standings"], race["opener"]) == ("gathering", 2, [], True)
    assert second_screen.race["race"] == race["race"] != finished and not {"locked", "secret"} & race.keys()
    assert ann.inbox[-1]["code"] == "dismissed" and not ann.entry
    assert screen.order("dismiss", race=finished)["race"] == race["race"]
    world.restart()
    for old in world.resume(dan), world.enter("Ann", token=ann.token):
        assert [message["code"] for message in old.inbox] == ["dismissed"]
    screen, new_dan = world.resume(screen), world.enter("Dan")
    screen.order("start"), break_it(new_dan)
    assert screen.race["phase"] == "between" and placed(screen) == [(1, "Dan", 12)]
    assert exported(world) == [("Ann", 12), ("Dan", 0), ("Dan", 12)]
    assert world.resume(dan).inbox[-1]["code"] == "dismissed"


def test_a_host_who_plays_stays_with_a_clean_slate(world):
    ann, _ = world.enter("Ann", rules=HUGE, rounds=1), world.enter("Bob")
    ann.order("start"), break_it(ann), ann.order("stop")
    assert [(line["name"], line["points"]) for line in ann.order("dismiss")["standings"]] == [("Ann", 0)]
    assert ann.order("start")["rows"] == []


def test_only_the_opener_of_a_finished_race_dismisses(world, podium):
    screen, ann, _ = podium
    assert ann.order("dismiss")["code"] == "not_allowed"
    screen.drop()
    world.clock.advance(world.GRACE + 1)
    assert ann.race["hosting"] and "opener" not in ann.race and ann.order("dismiss")["code"] == "not_allowed"
    screen = world.resume(screen)
    screen.order("start")
    assert "finish this race" in screen.order("dismiss")["message"]


def test_the_podium_stays_whoever_comes_and_goes(world, podium):
    screen, ann, dan = podium
    before = placed(screen)
    ann.drop(), dan.ask("leave")
    new_ann = world.enter("Ann")
    assert (new_ann.race["you"]["name"], new_ann.race["you"]["status"]) == ("Ann", "waiting")
    assert world.resume(ann).race["you"]["name"] == "Ann"
    assert placed(screen) == before == [(1, "Ann", 12), (2, "Dan", 0)] and screen.race["ranked"] == 2
    assert new_ann.race["you"]["name"] == "Ann 2"


def test_someone_who_gave_up_earlier_does_not_join_the_podium(world):
    ann, bob = world.enter("Ann", rules=HUGE, rounds=1), world.enter("Bob")
    ann.order("start"), bob.ask("leave"), break_it(ann)
    assert world.resume(bob).race["you"]["unplaced"] and placed(ann) == [(1, "Ann", 12)]


def test_the_same_people_again_are_those_who_are_there(world, podium):
    screen, ann, _ = podium
    ann.drop()
    assert [world.enter(name).race["you"]["name"] for name in ("Ann", "Dan")] == ["Ann", "Dan 2"]
    screen.order("start")
    assert lines(screen, "name") == [("Dan",), ("Ann",), ("Dan 2",)]
    world.restart()
    back = world.resume(ann)
    assert (back.race["you"]["name"], back.race["players"], back.state["phase"]) == ("Ann 2", 4, "guessing")


@pytest.mark.parametrize("locked", ["on the podium", "after the start"])
@pytest.mark.parametrize("gone", ["dropped", "left"])
def test_a_lock_refuses_whoever_was_away_when_the_race_started(world, podium, locked, gone):
    screen, ann, dan = podium
    ann.drop() if gone == "dropped" else ann.ask("leave")
    if locked == "on the podium":
        screen.order("lock", locked=True)
    screen.order("start")
    if locked == "after the start":
        screen.order("lock", locked=True)
    for old in world.resume(ann), world.enter("Ann", token=ann.token):
        assert [message["code"] for message in old.inbox] == ["race_locked"]
    dan.drop()
    assert world.resume(dan).state["phase"] == "guessing"


def test_a_lock_ends_when_nobody_has_been_connected_for_the_grace_period(world):
    ann = world.enter("Ann")
    ann.order("start"), ann.order("lock", locked=True)
    world.clock.advance(100)
    ann.drop()
    world.clock.advance(world.GRACE - 1)
    assert world.enter(playing=False).inbox[-1]["code"] == "race_locked"
    world.clock.advance(2)
    assert world.enter(playing=False).race["hosting"]
