"""A match whose games are played two at a time."""

import json

import pytest

from mastermind_server.storage.export import finished_games
from tests.support.rivals import CODES, MISS, break_in, game_of, hide_codes, move, rivals
from tests.support.world import World

ROLES = "setter", "breaker"


def heard(player, count, *keys):
    return [tuple(message.get(key) for key in keys) for message in player.inbox[-count:]]


def phases(player):
    return [game_of(player, role)["phase"] for role in ROLES]


def test_each_is_seated_once_and_has_a_game_in_each_role(world):
    ann, bob = rivals(world, hide=False)
    assert heard(bob, 9, "type", "role") == [("seated", None), ("state", "breaker"), ("state", "setter")]
    hers, his = game_of(ann, "setter"), game_of(bob, "setter")
    assert (hers["twin"], his["twin"]) == (his["game"], hers["game"]) and his["game"] != hers["game"]
    assert [(each["match"]["number"], each["match"]["games"]) for each in (hers, his)] == [(1, 2), (2, 2)]


def test_both_pairs_only_with_both(world):
    waiting = [world.join("both"), world.join("any", games=2)]
    assert [player.inbox[-1]["type"] for player in waiting] == ["waiting"] * 2
    assert world.join("both", games=2).state["twin"] and "twin" not in world.join("setter").state


@pytest.mark.parametrize(
    ("wish", "code", "says"),
    [
        ({"games": 1}, "bad_rules", "pairs"),
        ({"games": 3}, "bad_rules", "pairs"),
        ({"games": 0}, "bad_rules", "pairs"),
        ({"games": 22}, "bad_rules", "up to 20"),
        ({"clock": 1}, "bad_rules", "clock"),
        ({"opponent": "computer"}, "not_allowed", "only sets"),
    ],
)
def test_bad_terms_get_a_clear_error(world, wish, code, says):
    (error,) = world.join("both", **wish).inbox
    assert error["code"] == code and says in error["message"]


def test_guessing_starts_when_both_codes_are_set(world):
    ann, bob = rivals(world, hide=False)
    move(ann, "setter", "secret", code="1234")
    assert phases(ann) == phases(bob) == ["setting"] * 2 and "commitment" in game_of(bob, "breaker")
    assert "both codes" in move(bob, "breaker", "guess", turn=1, code=MISS)["message"]
    assert move(ann, "setter", "secret", code="4321")["code"] == "not_allowed"
    assert move(ann, "breaker", "secret", code="4321")["code"] == "not_allowed"
    move(bob, "setter", "secret", code="5566")
    assert phases(ann) == phases(bob) == ["guessing"] * 2


def test_nobody_waits_and_the_fewer_guesses_win(world):
    ann, bob = rivals(world)
    break_in(ann, 3)
    assert heard(bob, 3, "type", "role") == [("marked", None), ("over", "setter"), ("state", "breaker")]
    assert game_of(ann, "breaker")["secret"] == "5566" and not game_of(ann, "breaker")["match"]["over"]
    assert game_of(bob, "breaker")["tally"]["to_draw"] == 3
    assert move(ann, "breaker", "ready")["code"] == "not_allowed"
    break_in(bob, 4)
    for role in ROLES:
        assert game_of(ann, role)["match"]["over"] and game_of(ann, role)["match"]["winner"] == role
    assert [player["score"] for player in game_of(ann, "setter")["players"].values()] == [4, 3]


def test_equal_guesses_are_a_draw_whoever_was_quicker(world):
    ann, bob = rivals(world)
    break_in(ann, 2)
    world.clock.advance(100)
    break_in(bob, 2)
    assert "winner" not in ann.state["match"] and ann.state["tally"]["result"] == "draw"


def test_a_secret_goes_only_to_its_setter_until_its_game_is_over():
    world = World(feed=True)
    ann, bob = rivals(world)
    watcher = world.client()
    watcher.ask("list"), watcher.ask("watch", game=ann.state["game"], twin=True)
    break_in(ann, 2)
    again = world.resume(bob)
    assert '"1234"' not in json.dumps(bob.inbox + again.inbox + watcher.inbox + world.outbox())
    assert "salt" not in game_of(ann, "setter") and game_of(ann, "setter")["secret"] == "1234"


def test_a_player_resigns_only_the_game_that_they_break(world):
    ann, bob = rivals(world)
    assert "only the game that you break" in move(ann, "setter", "resign")["message"]
    move(ann, "breaker", "resign")
    assert phases(bob) == ["over", "guessing"] and game_of(bob, "breaker")["tally"]["to_draw"] == 13


def test_resigning_before_the_codes_are_set_holds_up_nobody(world):
    ann, bob = rivals(world, hide=False)
    move(ann, "breaker", "resign")
    move(ann, "setter", "secret", code="1234")
    break_in(bob, 1)
    assert game_of(bob, "breaker")["match"]["winner"] == "breaker"


def test_longer_matches_and_rematches_come_in_pairs_and_ready_names_either_game(world):
    ann, bob = rivals(world, games=4)
    numbers = []
    for first, last in (ann, bob), (bob, ann), (ann, bob):
        break_in(first, 2), break_in(last, 3)
        numbers.append(
            [(game_of(ann, role)["match"]["number"], ann.state["match"]["over"]) for role in ROLES]
        )
        move(ann, "setter", "ready"), move(bob, "setter", "ready")
        hide_codes(ann, bob)
    assert numbers == [[(1, False), (2, False)], [(3, True), (4, True)], [(1, False), (2, False)]]
    assert ann.state["tally"]["drawn"] == 1


def test_a_repeated_request_changes_nothing(world):
    ann, bob = rivals(world, games=4)
    first = {role: game_of(ann, role)["game"] for role in ROLES}
    break_in(ann, 1)
    marked = ann.last("marked")
    move(bob, "breaker", "resign")
    move(ann, "breaker", "ready"), move(bob, "breaker", "ready")
    before, commits, told = world.store.load(1), world.disk.commits, len(bob.inbox)
    assert ann.ask("guess", game=first["breaker"], turn=1, code="5566") == marked
    for kind, role in ("ready", "setter"), ("ready", "breaker"), ("secret", "setter"):
        ann.ask(kind, game=first[role], code="1234")
        assert heard(ann, 2, "type", "phase") == [("state", "setting")] * 2
    assert (world.store.load(1), world.disk.commits, len(bob.inbox)) == (before, commits, told)


def test_both_games_go_on_after_a_kill_even_if_one_ended_in_the_tick_of_the_others_guess(world):
    ann, bob = rivals(world)
    move(bob, "breaker", "guess", turn=1, code=MISS)
    ann.post("guess", game=game_of(ann, "breaker")["game"], turn=1, code="5566")
    move(bob, "breaker", "guess", turn=2, code="2222")
    world.restart()
    bob = world.resume(bob)
    assert [row["code"] for row in game_of(bob, "breaker")["rows"]] == [MISS, "2222"]
    assert (game_of(bob, "setter")["outcome"], len(game_of(bob, "setter")["rows"])) == ("broken", 1)
    move(bob, "breaker", "guess", turn=3, code="1234")
    assert game_of(bob, "breaker")["match"]["winner"] == "setter"


def test_each_game_has_its_own_clock(world):
    ann, bob = rivals(world, hide=False, clock=10)
    world.clock.advance(2)
    move(ann, "setter", "secret", code="1234")
    assert [game_of(ann, role).get("seconds_left") for role in ROLES] == [None, 8]
    world.clock.advance(7)
    move(bob, "setter", "secret", code="5566")
    world.clock.advance(9)
    move(ann, "breaker", "guess", turn=1, code=MISS)
    world.clock.advance(1)
    assert (game_of(bob, "breaker")["outcome"], game_of(ann, "breaker")["seconds_left"]) == ("timeout", 9)


@pytest.mark.parametrize("hide", [False, True])
def test_two_clocks_that_run_out_together_end_both_games(world, hide):
    ann, _ = rivals(world, hide=hide, clock=10, games=4)
    world.clock.advance(10)
    assert [game_of(ann, role)["outcome"] for role in ROLES] == ["timeout"] * 2
    move(ann, "setter", "ready")
    world.clock.advance(30)
    assert [game_of(ann, role)["match"]["number"] for role in ROLES] == [3, 4]


def test_whoever_has_finished_may_drop_and_whoever_is_needed_has_the_grace_period(world):
    ann, bob = rivals(world)
    break_in(ann, 5)
    ann.drop()
    world.clock.advance(10 * world.GRACE)
    bob.drop()
    ann = world.resume(ann)
    assert game_of(ann, "setter")["players"]["breaker"]["grace_left"] == world.GRACE
    world.clock.advance(world.GRACE)
    assert [game_of(ann, role)["outcome"] for role in ROLES] == ["abandoned", "broken"]
    assert [game_of(ann, role)["match"]["winner"] for role in ROLES] == list(ROLES)


def test_leaving_ends_both_games_and_the_export_has_each(tmp_path):
    world = World(path=tmp_path / "store")
    ann, bob = rivals(world)
    move(ann, "breaker", "guess", turn=1, code=MISS)
    world.join("breaker", opponent="computer").move("resign")
    bob.ask("leave")
    assert [each["outcome"] for each in ann.inbox if each["type"] == "over"] == ["abandoned"] * 2
    with finished_games(world.path, pytest.fail) as games:
        solo, hers, his = games
    world.disk.close()
    assert (solo["twin"], hers["twin"], his["twin"]) == (None, his["game"], hers["game"])
    assert [(game["number"], game["setter"], game["secret"], game["guesses"]) for game in (hers, his)] == [
        (1, "Ann", CODES["Ann"], 0),
        (2, "Bob", CODES["Bob"], 1),
    ]


def test_a_spectator_follows_one_setters_games_unless_they_ask_for_both(world):
    ann, bob = rivals(world)
    listed = world.client().ask("list")["games"]
    assert [(each["game"], each["twin"]) for each in listed] == [
        (game_of(player, "setter")["game"], game_of(player, "breaker")["game"]) for player in (ann, bob)
    ]
    one, both, late = world.client(), world.client(), world.client()
    one.ask("watch", game=listed[1]["game"]), both.ask("watch", game=listed[1]["game"], twin=True)
    break_in(ann, 2), break_in(bob, 3)
    move(ann, "setter", "ready"), move(bob, "setter", "ready")
    late.ask("watch", game=listed[1]["game"])

    def setters(watcher):
        return {each["players"]["setter"]["name"] for each in watcher.inbox if "players" in each}

    assert (setters(one), setters(late), setters(both)) == ({"Bob"}, {"Bob"}, {"Ann", "Bob"})
    assert [sum(each["type"] == "marked" for each in watcher.inbox) for watcher in (one, both)] == [2, 5]
    assert one.state["game"] == late.state["game"] == game_of(bob, "setter")["game"]


def test_the_feed_numbers_each_game_by_itself():
    world = World(feed=True)
    ann, bob = rivals(world)
    break_in(ann, 1), break_in(bob, 2)
    for role in ROLES:
        events = [event for event in world.outbox() if event["game"] == game_of(ann, role)["game"]]
        assert [event["seq"] for event in events] == list(range(1, len(events) + 1))
        assert [event["type"] for event in events].count("over") == 1 and events[-1]["match"]["over"]


def test_a_player_travels_to_someone_who_waits_for_both_on_another_server(world):
    news = {"online": True, "url": "ws://other:1/ws", "seats": [{"name": "Ann", "role": "both"}]}
    world.engine.pairing.remote_seats.hear("other", json.dumps(news).encode())
    assert world.join("any", redirect=True).inbox[-1]["type"] == "waiting"
    assert world.join("both", redirect=True).inbox[-1]["type"] == "redirect"


def test_two_who_accept_each_others_rules_at_once_get_a_game(world):
    ann = world.join("both", rules={"pegs": 3}, token="a" * 32)
    bob = world.join("both", rules={"pegs": 5}, token="b" * 32)
    ann.post("play", role="both", rules={"pegs": 5}, token="a" * 32)
    bob.ask("play", role="both", rules={"pegs": 3}, token="b" * 32)
    assert ann.state["rules"] == bob.state["rules"] and not bob.last("error")
