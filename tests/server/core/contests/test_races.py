import json
from hashlib import sha256

import pytest

from mastermind_server.core.contests.races import races
from tests.support.racing import HOUR, HUGE, WRONG, break_it, lines, secret, types
from tests.support.sockets import validator
from tests.support.world import World


def test_the_first_to_enter_chooses_the_terms_and_hosts(world):
    ann = world.enter("Ann", room="Dojo", rules={"preset": "kata"}, rounds=5, clock=0)
    bob = world.enter("ann", room="dojo", rules={"preset": "super"}, rounds=1)
    assert types(bob, 9) == ["seated", "race"]
    race = bob.race
    assert (race["rules"]["preset"], race["rounds"], race["clock"], race["room"]) == ("kata", 5, 0, "dojo")
    assert (race["phase"], race["round"], race["players"], race["host"]) == ("gathering", 0, 2, "Ann")
    assert (ann.race["hosting"], race["hosting"], race["you"]["name"]) == (True, False, "ann 2")
    open_race = world.enter().race
    assert (open_race["rounds"], open_race["clock"], open_race["you"]["name"]) == (3, 180, "Player")
    assert world.client().ask("list", room="dojo")["race"] == {"phase": "gathering", "players": 2}
    assert "race" not in world.client().ask("list", room="other")


def test_equal_names_are_told_apart_within_the_limit(world):
    players = [world.enter("x" * 32) for _ in range(12)]
    players.pop(3).ask("leave")
    players += [world.enter("x" * 32), world.enter("x" * 32)]
    names = {player.race["you"]["name"] for player in players}
    assert len(names) == 13 and max(map(len, names)) == 32 and "x" * 30 + " 2" in names


def test_a_round_from_its_start_to_its_standings(world, trio):
    ann, bob, cy = trio
    state = bob.state
    assert (state["race"], state["seconds_left"], state["role"]) == (bob.race["race"], 180, "breaker")
    assert state["match"] == {"number": 1, "games": 2, "over": False} and "clock" not in state
    world.clock.advance(10)
    break_it(bob, misses=2)
    assert types(bob, 2) == ["marked", "over"] and bob.state["seconds_left"] == 170
    cy.move("resign")
    assert lines(ann, "name", "place", "points", "seconds", "status") == [
        ("Bob", 1, 10, 10, "broken"),
        ("Ann", 2, 0, 0, "guessing"),
        ("Cy", 2, 0, 0, "out"),
    ]
    assert (ann.race["finished"], ann.race["standings"][0]["marks"][-1]) == (2, [8, 0])
    assert all(key not in json.dumps(ann.inbox + cy.inbox) for key in (secret(world), WRONG, "salt"))
    break_it(ann, misses=2)
    for player in trio:
        over, race = player.inbox[-2:]
        assert sha256(f"{over['salt']}:{over['secret']}".encode()).hexdigest() == state["commitment"]
        assert (race["phase"], race["secret"], race["salt"]) == ("between", over["secret"], over["salt"])
        assert {each["score"] for each in over["players"].values()} == {0} and "winner" not in over["match"]
        assert race["standings"][0]["codes"] == [WRONG, WRONG, over["secret"]]
        for message in player.inbox:
            validator("ServerMessage").validate(message)
    assert lines(cy, "name", "place") == [("Bob", 1), ("Ann", 2), ("Cy", 3)]


def test_the_clock_ends_a_round_and_a_new_race_follows_the_last(world, trio):
    ann, bob, cy = trio
    first = ann.race["race"]
    break_it(bob)
    world.clock.advance(179.9)
    assert ann.race["phase"] == "racing"
    world.clock.advance(0.2)
    assert (ann.state["outcome"], bob.state["outcome"]) == ("timeout", "broken")
    ann.order("start", rounds=9)
    assert "secret" not in bob.race and bob.race["rounds"] == 2
    cy.ask("leave")
    ann.order("stop")
    late = world.enter("Di")
    assert (bob.race["phase"], bob.state["match"]["over"], late.state) == ("over", True, None)
    ann.order("start", rounds=1, clock=0, rules={"preset": "kata"})
    assert lines(bob, "name", "points") == [("Ann", 0), ("Bob", 0), ("Di", 0)]
    assert (late.state["rules"]["preset"], late.race["round"], late.race["rounds"]) == ("kata", 1, 1)
    assert world.resume(bob).race["race"] == late.state["race"] != first
    assert ann.ask("start", race=first, round=3)["round"] == 1


def test_a_latecomer_plays_in_the_time_that_is_left(world, trio):
    world.clock.advance(100)
    late = world.enter("Di")
    assert types(late, 9) == ["seated", "race", "state"] and late.state["seconds_left"] == 80


def test_orders_are_safe_to_repeat_and_only_the_hosts(world, trio):
    ann, bob, cy = trio
    race, game, outsider = ann.race["race"], ann.state["game"], world.client()
    for anyone in ann, bob, outsider:
        assert anyone.ask("start", race=race, round=1)["round"] == 1
        assert anyone.ask("stop", race="other", round=1)["code"] == "unknown_game"
    refused = [bob.order("stop"), ann.order("start"), ann.order("stop", round=2), ann.order("start", round=0)]
    refused += [ann.move("ready"), ann.move("secret", code=WRONG), outsider.ask("stop", race=race, round=1)]
    assert {error["code"] for error in refused} == {"not_allowed"}
    marked = ann.move("guess", turn=1, code=WRONG)
    ann.order("stop")
    assert bob.order("stop")["phase"] == "between" and ann.order("start", round=3)["code"] == "not_allowed"
    ann.order("start")
    assert ann.ask("guess", game=game, turn=1, code=WRONG) == marked
    assert ann.ask("guess", game=game, turn=2, code=WRONG)["code"] == "not_allowed"
    assert cy.ask("guess", game=game, turn=1, code=WRONG)["code"] == "unknown_game"
    assert cy.ask("resign", game=ann.state["game"])["code"] == "unknown_game"


def test_a_race_and_a_match_keep_apart():
    world = World(feed=True)
    racer = world.enter()
    racer.order("start")
    assert world.outbox() == [] and world.client().ask("list")["games"] == []
    solo = world.join("breaker", opponent="computer")
    assert world.client().ask("watch", game=racer.state["game"])["code"] == "unknown_game"
    refused = [
        world.client().ask("play", role="any", token=racer.token),
        world.client().ask("enter", token=solo.token),
        solo.ask("enter"),
        *(racer.ask("enter"), racer.ask("play", role="any"), racer.ask("resume", token=solo.token)),
    ]
    assert {error["code"] for error in refused} == {"not_allowed"}
    waiter = world.join("setter", token="A" * 32)
    assert world.enter(token="a" * 32).state and waiter.closed == 4001


@pytest.mark.parametrize("terms", [{"rounds": 0}, {"rounds": 21}, {"clock": 1}, {"rules": {"pegs": 9}}])
def test_impossible_terms_change_nothing(world, terms):
    assert world.enter(**terms).inbox[-1]["code"] == "bad_rules" and not world.engine.races.by_room
    host = world.enter()
    assert host.order("start", **terms)["code"] == "bad_rules" and host.order("start")["type"] == "state"


def test_a_screen_hosts_sees_more_lines_and_needs_a_player(world):
    screen = world.enter(playing=False)
    assert screen.order("start")["code"] == "not_allowed"
    players = [world.enter(f"P{number}") for number in range(120)]
    screen.order("start")
    assert (len(screen.race["standings"]), len(players[-1].race["standings"])) == (100, 10)
    assert screen.state is None and "you" not in screen.race and players[-1].race["you"]["name"] == "P119"
    players[0].move("resign")
    world.clock.advance(0.6)
    assert {player.race["finished"] for player in players} == {1}


def test_changes_are_told_within_a_second_and_at_most_twice_in_one(world, trio):
    ann, bob, _ = trio
    world.clock.advance(5)
    heard = len(ann.inbox)
    for turn in range(1, 11):
        bob.move("guess", turn=turn, code=WRONG)
        world.clock.advance(0.2)
    world.clock.advance(0.8)
    assert len(ann.race["standings"][1]["marks"]) == 10 and len(ann.inbox) - heard <= 4
    heard = len(ann.inbox)
    world.clock.advance(60)
    assert len(ann.inbox) == heard


def test_who_hosts_as_the_opener_comes_and_goes(world):
    bot = world.enter("Bot", can_host=False)
    assert "host" not in bot.race
    ann, bob, cy = (world.enter(name) for name in ("Ann", "Bob", "Cy"))
    ann.drop()
    world.clock.advance(119)
    assert bot.race["host"] == "Ann" and bob.order("start")["code"] == "not_allowed"
    world.clock.advance(1)
    assert (
        bob.race["hosting"]
        and bob.order("remove", entrant=cy.race["you"]["entrant"])["code"] == "not_allowed"
    )
    world.restart()
    cy = world.resume(cy)
    assert cy.race["hosting"]
    bob = world.resume(bob)
    assert cy.race["host"] == "Bob"
    ann = world.resume(ann)
    assert cy.race["host"] == "Ann" and not ann.ask("leave")["hosting"]
    world.restart()
    assert world.enter("Ann", token=ann.token).race["host"] == "Bob"


def test_removing(world, trio):
    ann, bob, cy = trio
    target = bob.race["you"]["entrant"]
    break_it(bob)
    for entrant in ann.race["you"]["entrant"], "nobody":
        assert ann.order("remove", entrant=entrant)["code"] == "not_allowed"
    assert [line["name"] for line in ann.order("remove", entrant=target)["standings"]] == ["Ann", "Cy"]
    assert bob.inbox[-1]["code"] == "removed" and cy.order("remove", entrant=target)["players"] == 2
    world.restart()
    assert world.resume(bob).inbox[-1]["code"] == world.enter(token=bob.token).inbox[-1]["code"] == "removed"


def test_leaving_keeps_points_and_gives_no_second_game(world, trio):
    ann, bob, cy = trio
    break_it(bob)
    assert bob.ask("leave")["you"]["points"] == 12
    cy.ask("leave")
    assert types(cy, 2) == ["over", "race"] and "secret" not in cy.state
    assert lines(ann, "name", "points")[0] == ("Bob", 12) and ann.race["players"] == 1
    back = world.enter(token=cy.token)
    assert (back.state["game"], back.state["outcome"]) == (cy.state["game"], "abandoned")
    ann.ask("leave")
    assert back.race["phase"] == "between" and back.race["hosting"]


def test_absence_ends_a_round_but_costs_no_seat(world):
    ann, bob = world.enter("Ann", rules=HUGE, clock=0), world.enter("Bob")
    bob.drop()
    world.clock.advance(500)
    ann.order("start")
    break_it(ann)
    world.clock.advance(29)
    assert ann.race["phase"] == "racing"
    world.clock.advance(1)
    bob = world.resume(bob)
    assert (bob.race["phase"], bob.state["outcome"]) == ("between", "timeout")
    ann.order("start")
    break_it(ann), bob.drop()
    world.clock.advance(119)
    assert ann.race["phase"] == "racing"
    world.clock.advance(1)
    assert ann.race["phase"] == "between"


def test_a_restart_keeps_points_and_order_and_gives_the_clock_in_full(world, trio):
    ann, bob, _ = trio
    world.clock.advance(50)
    break_it(bob)
    ann.move("guess", turn=1, code=WRONG)
    world.restart(after=-40)  # the wall clock can even go back
    ann, cy = world.resume(ann), world.resume(trio[2])
    assert (ann.state["seconds_left"], len(ann.state["rows"])) == (180, 1)
    break_it(cy)
    assert lines(ann, "name", "seconds")[:2] == [("Bob", 50), ("Cy", 50.001)]


def test_a_round_does_not_end_while_guesses_cannot_be_stored(world, trio):
    ann, bob, _ = trio
    world.clock.advance(178)
    world.disk.full = True
    assert ann.move("guess", turn=1, code=WRONG)["code"] == ann.order("stop")["code"] == "storage"
    bob.drop()
    world.clock.advance(400)
    assert ann.race["phase"] == "racing" and not ann.race["standings"][1]["connected"]
    world.disk.full = False
    assert ann.move("guess", turn=1, code=WRONG)["type"] == "marked"
    world.clock.advance(180)
    assert ann.race["phase"] == "between"


def test_a_race_closes_after_an_idle_hour_but_not_while_its_clock_runs(world):
    ann = world.enter(clock=0, rules=HUGE)
    bob = world.enter(room="timed", clock=HOUR)
    world.clock.advance(1), ann.order("start"), bob.order("start")
    world.clock.advance(HOUR - 1)
    ann.move("guess", turn=1, code=WRONG)
    assert bob.race["phase"] == "racing"
    world.clock.advance(HOUR - 1)
    assert ann.race["phase"] == "racing"
    world.clock.advance(1)
    assert ann.state["outcome"] == "timeout" and ann.inbox[-1]["code"] == "unknown_token"
    assert world.resume(ann).inbox[-1]["code"] == "unknown_token" and not world.engine.races.by_room
    assert world.disk.execute("SELECT count(*) FROM results").fetchone() == (2,)


def test_a_deserted_race_closes_unless_it_is_under_way(world, trio):
    timers = len(world.clock.timers)
    for player in *trio, world.enter(room="typo"):
        player.drop()
    world.clock.advance(600)
    assert list(world.engine.races.by_room) == [""] and len(world.clock.timers) == timers
    world.restart(after=24 * HOUR)
    world.clock.advance(119)
    assert world.resume(trio[0]).race["phase"] == "between"
    world.clock.advance(1)
    assert not world.engine.races.by_room


def test_limits(world, monkeypatch):
    monkeypatch.setattr(races, "MAX_ENTRANTS", 2)
    monkeypatch.setattr(races, "MAX_RACES", 1)
    screen, player = world.enter(playing=False), world.enter()
    assert world.enter().inbox[-1]["code"] == world.enter(room="x").inbox[-1]["code"] == "race_full"
    assert world.resume(player).race and screen.ask("leave") and world.enter().race


@pytest.mark.parametrize("table", ["matches SET match", "entrants SET entrant"])
def test_one_damaged_row_costs_only_its_entrant(world, trio, table):
    with world.disk:
        world.disk.execute(f"UPDATE {table} = '{{' WHERE id = 2")
    world.restart()
    ann = world.resume(trio[0])
    assert world.resume(trio[1]).state is None and ann.order("stop")["phase"] == "between"
