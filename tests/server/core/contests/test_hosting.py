"""The host's controls, and what one client can make a race cost."""

import pytest

from mastermind_server.core.contests.races import races, roster
from mastermind_server.storage.export import finished_games
from tests.support.racing import HUGE, WRONG, break_it, lines, types
from tests.support.world import World


def rows_in(world, table):
    return world.disk.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


@pytest.mark.parametrize("running", [True, False])
def test_finishing_now_gives_a_podium_and_the_next_race_its_planned_rounds(world, trio, running):
    ann, bob, cy = trio
    break_it(bob), cy.drop()
    if not running:
        ann.order("stop")
    assert (
        bob.order("stop", last=True)["code"] == ann.order("stop", round=2, last=True)["code"] == "not_allowed"
    )
    race = ann.order("stop", last=True)
    assert (race["phase"], race["rounds"], race["planned_rounds"], race["ranked"]) == ("over", 1, 2, 3)
    assert types(bob, 2) == ["over", "race"] and bob.order("stop", last=True)["phase"] == "over"
    world.restart()
    for player in bob, world.resume(cy):
        assert player.state["match"] == {"number": 1, "games": 1, "over": True} and player.state["secret"]
    ann = world.resume(ann)
    assert ann.order("start")["match"]["games"] == 2 and "planned_rounds" not in ann.race


def test_a_lock_keeps_out_only_newcomers_and_ends_with_its_race(world, trio):
    ann, bob, cy = trio
    assert bob.order("lock", locked=True)["code"] == "not_allowed"
    assert ann.order("lock", locked=True)["locked"] and bob.order("lock", locked=True)["locked"]
    cy.ask("leave")
    world.restart()
    assert (
        world.enter("Di").inbox[-1]["code"] == world.enter(playing=False).inbox[-1]["code"] == "race_locked"
    )
    assert world.client().ask("list")["race"]["locked"] and world.enter(token=cy.token).race["locked"]
    ann = world.resume(ann)
    assert "locked" not in ann.order("lock", locked=False) and world.enter("Di").state
    ann.order("lock", locked=True)
    assert "locked" not in ann.order("stop", last=True) and world.enter("Ed").race


def test_someone_removed_sits_out_that_round_under_a_new_name(world, trio):
    ann, bob, cy = trio
    break_it(bob)
    ann.order("remove", entrant=bob.race["you"]["entrant"])
    again = world.enter("Rob", replaces=bob.token)
    assert (again.state, again.race["you"]["status"]) == (None, "waiting")
    ann.move("resign"), cy.move("resign")
    assert ann.race["phase"] == "between" and ann.order("start") and again.state["match"]["number"] == 2


@pytest.mark.parametrize("when", ["racing", "over"])
def test_the_exports_points_add_up_to_the_podium(tmp_path, when):
    world = World(path=tmp_path / "store")
    ann, rude = world.enter("Ann", rules=HUGE, rounds=2), world.enter("Rude")
    ann.order("start"), break_it(rude), break_it(ann, misses=3), ann.order("start"), break_it(rude)
    if when == "over":
        ann.order("stop")
    ann.order("remove", entrant=rude.race["you"]["entrant"]), ann.order("stop")
    with finished_games(world.path, pytest.fail) as games:
        points = sorted((game["breaker"], game["race_points"]) for game in games)
    assert points == [("Ann", 0), ("Ann", 9), ("Rude", 0), ("Rude", 0)]


def test_a_following_race_needs_someone_who_is_there(world):
    screen, player = world.enter(playing=False, rounds=1), world.enter()
    screen.order("start"), screen.order("stop"), player.drop()
    assert screen.order("start")["code"] == "not_allowed"


def test_the_server_names_the_rounds_winner_and_counts_who_has_a_place(world):
    players = [world.enter(f"P{number}", rules=HUGE) for number in range(12)]
    host, *_, last = players
    host.order("start")
    assert all(line["unplaced"] for line in host.race["standings"])
    for player in players[:11]:
        break_it(player)
    host.order("stop"), host.order("start")
    break_it(players[1], misses=5), break_it(last, misses=1), break_it(players[2], misses=1)
    players[3].ask("leave"), host.order("stop")
    race = players[1].race
    assert (race["round_winner"]["name"], race["round_winner"]["round_points"]) == ("P11", 11)
    assert "P11" not in [line["name"] for line in race["standings"]] and last.state["points"] == 11
    assert (race["ranked"], race["players"], race["you"]["round_points"]) == (12, 11, 7)


def test_absent_entrants_cost_no_games(world):
    host = world.enter(playing=False, rounds=20)
    absent = [world.enter() for _ in range(30)]
    for player in absent:
        player.drop()
    for _ in range(20):
        host.order("start"), host.order("stop")
    assert rows_in(world, "games") == 0 and host.race["finished"] == host.race["ranked"] == 30
    state = world.resume(absent[0]).state
    assert (state["outcome"], state["match"]["over"], state["secret"]) == (
        "timeout",
        True,
        host.race["secret"],
    )


def test_rounds_are_dealt_at_a_pace_that_no_class_reaches(world):
    host, *_ = [world.enter(rounds=20) for _ in range(200)]
    for _ in range(8):
        assert host.order("start")["type"] == "state"
        host.order("stop")
    assert host.order("start")["code"] == "too_fast"
    world.clock.advance(1)
    assert host.order("start")["type"] == "state"


def test_coming_and_going_takes_no_place_and_leaves_a_bounded_trace(world, trio, monkeypatch):
    monkeypatch.setattr(races, "MAX_ENTRANTS", 4)
    monkeypatch.setattr(roster, "MAX_OUTSIDERS", 5)
    ann, bob, _ = trio
    break_it(bob), bob.ask("leave")
    for _ in range(10):
        world.enter().ask("leave")
        ann.order("remove", entrant=world.enter().race["you"]["entrant"])
    assert lines(ann, "name") == [("Bob",), ("Ann",), ("Cy",)] and rows_in(world, "entrants") == 7
    assert world.enter().move("guess", turn=1, code=WRONG)["type"] == "marked"


def test_a_race_that_everyone_has_left_closes_and_a_deserted_one_makes_way(world, monkeypatch):
    monkeypatch.setattr(races, "MAX_RACES", 1)
    left = world.enter(room="a")
    left.order("start"), left.ask("leave")
    dropped = world.enter(room="b")
    dropped.order("start"), dropped.drop()
    assert world.enter(room="c").inbox[-1]["code"] == "race_full"
    world.clock.advance(300)
    assert world.enter(room="c").race and list(world.engine.races.by_room) == ["c"]
