import json
from hashlib import sha256

import pytest


def scores(state):
    return {player["name"]: player["score"] for player in state["players"].values()}


def break_it(breaker, *codes):
    for turn, code in enumerate(codes, 1):
        breaker.move("guess", turn=turn, code=code)


def test_a_guess_is_marked_for_everyone_in_canonical_form(world):
    setter, breaker = world.pair("1121")
    watcher = world.client()
    watcher.ask("watch", game=setter.state["game"])
    marked = breaker.move("guess", turn=1, code="1, 2, 4, 1")
    assert (marked["code"], marked["exact"], marked["misplaced"]) == ("1241", 2, 1)
    assert setter.inbox[-1] == watcher.inbox[-1] == marked


@pytest.mark.parametrize(
    ("last", "outcome", "winner", "points"),
    [("1234", "broken", "breaker", 2), ("1235", "unbroken", "setter", 3)],
)
def test_the_last_turn_counts_on_the_wire_in_the_store_and_on_the_feed(last, outcome, winner, points, world):
    world.feed = True
    world.restart()
    _, breaker = world.pair(rules={"turns": 2})
    break_it(breaker, "1111", last)
    over = breaker.inbox[-1]
    assert (over["type"], over["outcome"], over["match"]["winner"]) == ("over", outcome, winner)
    assert scores(over) == {"Ann": points, "Bob": 0}
    assert (
        over["commitment"] == sha256(f"{over['salt']}:1234".encode()).hexdigest() and len(over["salt"]) >= 32
    )
    assert world.outbox()[-1]["outcome"] == world.store.load(1).game.outcome == outcome


def test_only_the_setter_sees_a_live_secret(world):
    setter, breaker = world.pair("yyyy", rules={"preset": "kata"})
    again, watcher = world.resume(breaker), world.client()
    again.ask("list")
    watcher.ask("watch", game=setter.state["game"])
    salt = world.store.load(1).salt
    seen = json.dumps(breaker.inbox + again.inbox + watcher.inbox)
    assert '"yyyy"' not in seen and salt not in seen + json.dumps(setter.inbox)
    assert setter.state["secret"] == "yyyy"


def test_wrong_moves_are_refused_and_cost_nothing(world):
    setter, breaker = world.pair(secret=None)
    assert breaker.move("guess", turn=1, code="1111")["code"] == "not_allowed"
    assert breaker.move("secret", code="1111")["code"] == "not_allowed"
    assert setter.move("secret", code="11")["code"] == "bad_code"
    setter.move("secret", code="1234")
    assert setter.move("secret", code="4321")["code"] == "not_allowed"
    assert setter.move("guess", turn=1, code="1111")["code"] == "not_allowed"
    assert setter.move("ready")["code"] == "not_allowed"
    assert breaker.move("guess", turn=1, code="9999")["code"] == "bad_code"
    assert {breaker.move("guess", turn=turn, code="1111")["code"] for turn in (0, -1, 2)} == {"wrong_turn"}
    assert breaker.ask("guess", game="other", turn=1, code="1111")["code"] == "unknown_game"
    assert breaker.ask("dance")["code"] == "bad_message"
    assert breaker.move("guess", turn=1, code="1111")["turn"] == 1


def test_every_request_is_safe_to_repeat(world):
    setter, breaker = world.pair(games=2)
    game = breaker.state["game"]
    assert setter.move("secret", code="1 2 3 4")["phase"] == "guessing"
    break_it(breaker, "1111", "1234")
    marked, heard = breaker.last("marked"), len(setter.inbox)
    assert breaker.move("guess", turn=2, code="1234") == marked
    assert breaker.move("guess", turn=1, code="2222")["code"] == "wrong_turn"
    assert len(setter.inbox) == heard
    assert setter.move("ready") == setter.move("ready")
    second = breaker.move("ready")
    assert breaker.ask("ready", game=game) == second
    assert breaker.ask("guess", game=game, turn=2, code="1234") == marked
    assert breaker.move("resign")["type"] == "over"
    assert breaker.move("resign")["type"] == "state"


def test_a_match_swaps_roles_is_won_on_points_and_can_be_played_again(world):
    ann, bob = world.pair(games=2)
    watcher = world.client()
    watcher.ask("watch", game=ann.state["game"])
    break_it(bob, "1111", "2222", "1234")
    assert bob.state["match"] == {"number": 1, "games": 2, "over": False, "by_points": True}
    bob.move("ready")
    assert ann.state["players"]["breaker"]["ready"]
    assert ann.move("ready")["role"] == "breaker"
    bob.move("secret", code="6666")
    break_it(ann, "6666")
    assert scores(ann.state) == {"Ann": 3, "Bob": 1}
    assert watcher.state["match"] == {
        "number": 2,
        "games": 2,
        "over": True,
        "winner": "breaker",
        "by_points": True,
    }
    ann.move("ready")
    rematch = bob.move("ready")
    assert (rematch["role"], rematch["match"]["number"], scores(rematch)) == (
        "breaker",
        1,
        {"Ann": 0, "Bob": 0},
    )
    assert world.resume(ann).state["game"] == rematch["game"]


def test_equal_points_are_a_draw(world):
    ann, bob = world.pair(games=2)
    break_it(bob, "1234")
    ann.move("ready"), bob.move("ready"), bob.move("secret", code="1234")
    break_it(ann, "1234")
    assert ann.state["match"] == {"number": 2, "games": 2, "over": True, "by_points": True}


def test_the_computer_keeps_setting_and_can_be_beaten(world):
    player = world.join("breaker", opponent="computer", games=2)
    for _ in range(2):
        assert (player.state["role"], player.state["phase"]) == ("breaker", "guessing")
        break_it(player, world.store.load(1).game.secret)
        end = player.state
        player.move("ready")
    assert end["match"]["winner"] == "breaker"


@pytest.mark.parametrize("secret", [None, "1234"])
@pytest.mark.parametrize(("who", "points", "winner"), [(0, 0, "breaker"), (1, 13, "setter")])
def test_resigning(world, secret, who, points, winner):
    over = world.pair(secret)[who].move("resign")
    assert (over["outcome"], scores(over)["Ann"], over["match"]["winner"]) == ("resigned", points, winner)


def test_resigning_gives_up_a_game_and_leaving_the_match(world):
    ann, bob = world.pair(games=4)
    assert not bob.move("resign")["match"]["over"]
    ann.ask("leave")
    assert bob.state["match"] == {
        "number": 1,
        "games": 4,
        "by_points": True,
        "over": True,
        "winner": "breaker",
        "forfeited_by": "setter",
    }


def test_leaving_withdraws_a_rematch_offer(world):
    ann, bob = world.pair()
    bob.move("resign"), ann.move("ready"), ann.ask("leave")
    assert bob.move("ready")["phase"] == "over"


def test_the_state_says_who_is_the_computer_and_what_the_rules_and_par_are(world):
    player = world.join("breaker", opponent="computer", name="Computer", games=2, rules={"symbols": "654321"})
    setter, breaker = player.state["players"].values()
    assert setter["computer"] and not {"computer", "shown_as"} & breaker.keys() and "shown_as" not in setter
    assert player.state["rules_name"] == "classic" and "by_points" not in player.state["match"]
    assert "par" not in player.state and player.move("resign")["par"] == pytest.approx(4.34, abs=0.01)
    odd = world.join("breaker", opponent="computer", rules={"repeats": False}).move("resign")
    assert not {"rules_name", "par"} & odd.keys() and odd["players"]["breaker"]["anonymous"]


@pytest.mark.parametrize(("first", "second"), [("Ann", "ann"), ("Ann", "Ann\u034f"), ("Ann", "\u0410nn")])
def test_names_that_look_the_same_are_told_apart(world, first, second):
    setter, breaker = world.join("setter", name=first), world.join("breaker", name=second)
    watcher = world.client().ask("watch", game=setter.state["game"])

    def numbered(state):
        return [role for role, player in state["players"].items() if "shown_as" in player]

    assert [numbered(each) for each in (setter.state, breaker.state, watcher)] == [
        *(["breaker"], ["setter"], ["breaker"])
    ]
    assert breaker.state["players"]["setter"]["shown_as"] == "Ann (2)"


def test_an_opponent_called_you_is_numbered(world):
    world.join("setter", name="You")
    assert world.join("breaker").state["players"]["setter"]["shown_as"] == "You (2)"


def test_leaving_after_a_match_is_not_being_away(world):
    setter, breaker = world.pair()
    breaker.move("resign"), breaker.drop()
    assert "left" not in setter.state["players"]["breaker"]
    world.resume(breaker).ask("leave")
    assert setter.state["players"]["breaker"]["left"]
    world.restart()
    assert world.resume(setter).state["players"]["breaker"]["left"]
