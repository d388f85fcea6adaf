import json
from unittest.mock import Mock

import pytest

from mastermind_server.core.lobby.remote_seats import RemoteSeats
from mastermind_server.model.match import Match
from mastermind_server.storage import store
from mastermind_shared.protocol import OpenSeat
from tests.support.world import World


def test_one_tick_is_one_commit(world):
    breakers = [world.pair()[1] for _ in range(5)]
    commits = world.disk.commits
    for breaker in breakers:
        breaker.post("guess", game=breaker.state["game"], turn=1, code="1111")
    world.clock.advance()
    assert world.disk.commits == commits + 1
    assert {breaker.inbox[-1]["type"] for breaker in breakers} == {"marked"}


def test_a_request_sees_what_earlier_ones_in_its_tick_wrote(world):
    first, second, player = world.client(), world.client(), world.join("breaker", opponent="computer")
    game = player.state["game"]
    player.move("guess", turn=1, code="1111")
    commits = world.disk.commits
    for client in first, second:
        client.post("play", role="breaker", opponent="computer", token="a" * 32)
    player.post("resign", game=game)
    player.post("ready", game=game)
    player.post("guess", game=game, turn=1, code="1111")
    world.clock.advance()
    assert world.disk.commits == commits + 1
    assert first.closed and first.state["game"] == second.state["game"]
    assert (player.inbox[-1]["type"], player.inbox[-1]["game"]) == ("marked", game)
    world.restart()
    assert world.join("breaker", opponent="computer").state["rows"] == []
    assert world.resume(player).state == player.state


def test_a_full_disk_refuses_moves_and_nothing_else(world):
    setter, breaker = world.pair()
    waiter, newcomer, browser = world.join("setter"), world.client(), world.client()
    world.disk.full = True
    breaker.post("guess", game=breaker.state["game"], turn=1, code="1111", id=7)
    newcomer.post("play", role="breaker")
    browser.post("list")
    world.clock.advance()
    assert (breaker.inbox[-1]["code"], breaker.inbox[-1]["id"]) == ("storage", 7)
    assert [message.get("code") for message in newcomer.inbox] == ["storage"]
    assert len(browser.inbox[0]["games"]) == len(browser.inbox[0]["seats"]) == 1
    assert setter.last("marked") is None and world.resume(setter).state["rows"] == []
    world.disk.full = False
    assert breaker.move("guess", turn=1, code="2222")["turn"] == 1
    assert newcomer.ask("play", role="breaker")["game"] == waiter.state["game"]


def test_nobody_forfeits_while_the_disk_is_full_or_just_after():
    world = World(feed=True)
    setter, breaker = world.pair(clock=10)
    world.disk.full = True
    setter.drop()
    world.clock.advance(999)
    assert breaker.move("guess", turn=1, code="1111")["code"] == "storage"
    world.disk.full = False
    world.clock.advance(2)
    assert breaker.state["phase"] == "guessing" and not breaker.state["players"]["setter"]["connected"]
    world.clock.advance(10)
    assert breaker.state["outcome"] == "timeout"


def test_a_bug_in_one_request_touches_no_other(world, monkeypatch):
    (_, unlucky), (_, lucky) = world.pair(), world.pair()
    monkeypatch.setattr(Match, "forfeit", lambda *_: 1 / 0)
    unlucky.post("resign", game=unlucky.state["game"])
    lucky.post("guess", game=lucky.state["game"], turn=1, code="1111")
    world.clock.advance()
    assert (unlucky.inbox[-1]["code"], lucky.inbox[-1]["type"]) == ("internal", "marked")


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE matches SET match = '{' WHERE id = 1",
        "UPDATE matches SET match = CAST(x'ff' AS TEXT) WHERE id = 1",
        "UPDATE guesses SET exact = 'many'",
        "DELETE FROM matches WHERE id = 1",
    ],
)
def test_one_damaged_match_stops_no_other_and_suspends_no_clock(world, damage, caplog):
    (_, broken), (whole, _) = world.pair(), world.pair(clock=10)
    broken.move("guess", turn=1, code="1111")
    with world.disk:
        world.disk.execute(damage)
    world.restart()
    whole, waiter = world.resume(whole), world.join("setter")
    for _ in range(10):
        assert "damaged" in waiter.ask("resume", token=broken.token)["message"]
        world.clock.advance(1)
    assert waiter.inbox[-1]["code"] == "internal" and waiter.place and world.engine.health.ok
    assert whole.state["outcome"] == "timeout" and caplog.text.count("cannot be read") == 1


def test_a_store_that_has_gone_is_noticed_and_so_is_its_return(tmp_path, caplog):
    caplog.set_level("INFO")
    world = World(beating=True, path=tmp_path / "store")
    _, breaker = world.pair(clock=10)
    world.path.rename(tmp_path / "elsewhere")
    world.clock.advance(1)
    assert not world.engine.health.ok and "the store failed" in caplog.text
    world.clock.advance(30)
    assert breaker.move("guess", turn=1, code="1111")["code"] == "storage"
    (tmp_path / "elsewhere").rename(world.path)
    world.clock.advance(1)
    assert world.engine.health.ok and "works again" in caplog.text
    assert breaker.move("guess", turn=1, code="1111")["type"] == "marked"


def test_the_feed_has_public_games_only_numbered_across_a_restart():
    world = World(feed=True)
    world.pair(room="private")
    setter, breaker = world.pair()
    breaker.move("guess", turn=1, code="1111")
    world.restart()
    world.resume(breaker).move("guess", turn=2, code="1234")
    events = world.outbox()
    assert [event["type"] for event in events] == ["state", "state", "marked", "state", "marked", "over"]
    assert [event["seq"] for event in events] == [1, 2, 3, 4, 5, 6]
    assert ["secret" in event for event in events] == [False] * 5 + [True]
    assert setter.token not in json.dumps(events)


def test_a_full_outbox_loses_its_oldest(monkeypatch):
    monkeypatch.setattr(store, "OUTBOX_CAP", 3)
    world = World(feed=True)
    _, breaker = world.pair()
    for turn in 1, 2, 3:
        breaker.move("guess", turn=turn, code="1111")
    assert [event["seq"] for event in world.outbox()] == [3, 4, 5]


def announcement(url="ws://other:1/ws", **seat):
    return json.dumps(
        {"online": True, "url": url, "seats": [{"name": "Ann", "role": "setter", **seat}]}
    ).encode()


def test_only_a_public_player_who_asks_is_redirected_and_one_to_a_seat(world):
    world.engine.pairing.remote_seats.hear("other", announcement())
    assert world.join("breaker").inbox[-1]["type"] == "waiting"
    assert world.join("breaker", room="x", redirect=True).inbox[-1]["type"] == "waiting"
    assert world.join("breaker", redirect=True).inbox == [{"type": "redirect", "url": "ws://other:1/ws"}]
    assert world.join("breaker", redirect=True).inbox[-1]["type"] == "waiting"


def test_a_remote_seat_is_not_used_up_by_a_batch_that_fails(world):
    world.engine.pairing.remote_seats.hear("other", announcement())
    traveller, solo = world.client(), world.client()
    world.disk.full = True
    traveller.post("play", role="breaker", redirect=True)
    solo.ask("play", role="breaker", opponent="computer")
    assert [traveller.inbox[-1]["type"], solo.inbox[-1]["code"]] == ["redirect", "storage"]


def test_of_two_who_wait_apart_exactly_one_travels():
    def travels(here, there, they_would):
        remote_seats = RemoteSeats(here, Mock())
        remote_seats.hear(there, announcement(redirect=they_would))
        return remote_seats.claim(OpenSeat("Bob", "breaker"), announced=True) is not None

    assert [travels("b", "a", True), travels("a", "b", True), travels("a", "b", False)] == [True, False, True]


def test_malformed_announcements_are_ignored():
    remote_seats = RemoteSeats("me", Mock())
    for payload in [
        *(b"", b"\xff", b"[]", b"[" * 5000, b'{"online":true,"seats":3}'),
        *(announcement(url) for url in ("", "file:///x", "ws://", "ws://a/\x1b", "host")),
        *(announcement(role="judge"), announcement(rules={"pegs": 99})),
    ]:
        remote_seats.hear("other", payload)
    remote_seats.hear("me", announcement())
    assert remote_seats.claim(OpenSeat("Bob", "any"), announced=False) is None
