"""What one connection, and one address, can do with challenges. Each limit is tried at its edge."""

from itertools import count

import pytest

from mastermind_server.core.contests.challenges import quotas
from tests.support.challenges import DAY, HOUR, attempt, finish, open_one, results
from tests.support.world import World

serial = count()


@pytest.fixture
def world():
    return World(now=1.8e9)


def set_one(client, **terms):
    return client.ask("challenge", **{"token": f"{next(serial):032x}", "name": f"P{next(serial)}"} | terms)


def begin(client, **target):
    reply = client.ask("attempt", name=f"P{next(serial)}", **(target or {"daily": True}))
    client.ask("leave")
    return reply


def allowed(action, times):
    """Does it that many times, and returns the refusal of the next."""
    for _ in range(times):
        assert action()["type"] != "error"
    refusal = action()
    assert refusal["code"] == "too_fast"
    return refusal


def test_one_connection_sets_twenty_challenges_an_hour(world):
    client = world.client()
    first = set_one(client, token="a" * 32)
    world.clock.advance(600)
    refusal = allowed(lambda: set_one(client), 19)
    assert refusal["retry_after"] == 3000 and refusal["message"].endswith("try again in 50 minutes")
    assert set_one(client, token="a" * 32)["challenge"] == first["challenge"]
    world.clock.advance(3000)
    assert set_one(client)["type"] == "standings"


def test_one_address_sets_two_thousand(world):
    allowed(lambda: set_one(world.client()), 2000)
    assert set_one(world.client("elsewhere"))["type"] == "standings"


def test_one_connection_begins_sixty_attempts_an_hour(world):
    client = world.client()
    kept = attempt(world, "Bob")
    assert allowed(lambda: begin(client), 60)["retry_after"] == HOUR
    assert begin(client, daily=True, token=kept.token)["type"] == "state"


@pytest.mark.slow
def test_one_address_begins_two_thousand_at_a_code_in_a_day_and_ten_thousand_in_an_hour(world):
    ids = [set_one(world.client())["challenge"] for _ in range(5)]
    assert "24 hours" in allowed(lambda: begin(world.client()), 2000)["message"]
    assert begin(world.client("elsewhere"))["type"] == "state"
    turns = count()
    assert allowed(lambda: begin(world.client(), challenge=ids[next(turns) % 5]), 8000)["retry_after"] == HOUR


def test_a_request_that_comes_to_nothing_uses_nothing_up(world):
    client = world.client()
    world.disk.full = True
    assert {set_one(client)["code"] for _ in range(30)} == {"storage"}
    world.disk.full = False
    assert {set_one(client, code="x")["code"] for _ in range(30)} == {"bad_code"}
    allowed(lambda: set_one(client), 20)


def test_no_rate_limit_lifts_them(world):
    world.quotas = False
    world.restart()
    client = world.client()
    assert {set_one(client)["type"] for _ in range(21)} == {"standings"}
    assert {begin(client)["type"] for _ in range(61)} == {"state"}


def test_one_name_has_three_places_on_the_start_screen(world):
    bobs = open_one(world, name="Bob")["challenge"]
    anns = [set_one(world.client(), name=name)["challenge"] for name in ["Ann", "ANN"] * 6]
    listed = [each["challenge"] for each in world.client().ask("list")["challenges"]]
    assert listed == [anns[-1], anns[-2], anns[-3], bobs]
    assert attempt(world, "Cy", anns[0]).state["phase"] == "guessing"


def test_listing_passes_no_closed_challenges(world):
    def work_of_a_list():
        instructions = count()
        world.disk.set_progress_handler(lambda: next(instructions) < 0, 1)
        assert len(world.client().ask("list")["challenges"]) == 1
        world.disk.set_progress_handler(None, 1)
        return next(instructions)

    open_one(world, days=30)
    alone = work_of_a_list()
    for _ in range(200):
        set_one(world.client(), days=1)
    world.clock.advance(DAY)
    assert work_of_a_list() < 1.2 * alone


@pytest.mark.parametrize(("connections", "readable"), [("one", 4), ("many", 6)])
def test_reading_many_standings_is_paced(world, monkeypatch, connections, readable):
    monkeypatch.setattr(quotas, "LINES_READ", (8, 12))
    world.restart()
    ids = [set_one(world.client())["challenge"] for _ in range(8)]
    for id in ids:
        finish(attempt(world, "Bob", id), 1), finish(attempt(world, "Cy", id), 2)
    world.clock.advance(quotas.READING_PERIOD)
    reader, unread = world.client(), iter(ids)

    def read(id):
        return (reader if connections == "one" else world.client()).ask("results", challenge=id)

    assert "retry_after" not in allowed(lambda: read(next(unread)), readable)
    assert read(ids[0])["players"] == 2
    assert world.client("elsewhere").ask("results", challenge=ids[-1])["players"] == 2
    world.clock.advance(quotas.READING_PERIOD)
    assert read(ids[readable])["players"] == 2


@pytest.mark.slow
def test_a_school_of_600_behind_one_address_meets_no_limit(world):
    pupils = [world.client() for _ in range(600)]
    ids = [set_one(pupil, room=f"class {n // 30}")["challenge"] for n, pupil in enumerate(pupils)]
    for n, pupil in enumerate(pupils):
        assert begin(pupil)["type"] == "state" and results(world)["players"] == n + 1
        for friend in range(1, 11):
            assert begin(pupil, challenge=ids[n - friend])["type"] == "state"
    for pupil, id in zip(pupils, ids, strict=True):
        assert pupil.ask("results", challenge=id)["players"] == 10
