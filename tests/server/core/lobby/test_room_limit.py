"""The limit on empty rooms, which slows the guessing of a room's word."""

import pytest

WAYS = {
    "list": ("list", {}),
    "play": ("play", {"role": "any"}),
    "solo": ("play", {"role": "breaker", "opponent": "computer"}),
    "watch": ("watch", {"game": "none"}),
    "race": ("enter", {}),
    "challenge": ("challenge", {"name": "Ann"}),
    "daily": ("results", {"daily": True}),
    "attempt": ("attempt", {"daily": True, "name": "Ann"}),
}


def try_room(client, way, room):
    kind, fields = WAYS[way]
    reply = client.ask(kind, room=room, token=client.world.random.randbytes(16).hex(), **fields)
    client.ask("leave")
    return "empty rooms" not in reply.get("message", "")


@pytest.mark.parametrize("way", WAYS)
def test_every_request_that_names_an_empty_room_counts(world, way):
    guesser = world.client()
    assert [try_room(guesser, way, f"a{number}") for number in range(21)] == [True] * 20 + [False]
    assert not try_room(guesser, "list", "another")
    world.clock.advance(60)
    assert try_room(guesser, way, "b")


def test_connecting_again_only_goes_as_far_as_the_limit_of_an_address(world):
    assert [try_room(world.client(), "list", f"a{number}") for number in range(601)] == [True] * 600 + [False]
    assert try_room(world.client("elsewhere"), "list", "b")


def test_a_school_behind_one_address_is_never_locked_out(world):
    setter, _ = world.pair(room="lunch")
    for number in range(299):
        assert world.pair(room=f"pair {number}")[1].state
    for number in range(300):
        assert world.client().ask("list", room="lunch")["games"]
        assert try_room(world.client(), "list", f"typo {number}")
    assert world.client().ask("watch", game=setter.state["game"], room="lunch")["type"] == "state"
    assert world.resume(setter).state


def test_past_the_limit_a_right_room_waits_like_a_wrong_one(world):
    world.client("elsewhere").ask("play", role="setter", room="lunch")
    guesser = world.client()
    for number in range(20):
        try_room(guesser, "list", f"a{number}")
    assert guesser.ask("list", room="lunch")["code"] == "too_fast"
    world.clock.advance(3)
    assert guesser.ask("list", room="lunch")["seats"]
