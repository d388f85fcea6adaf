"""A wall clock that is set wrongly, and a zone that changes."""

import pytest

from tests.support.challenges import (
    DAY,
    HOUR,
    LOS_ANGELES,
    TOKYO,
    attempt,
    finish,
    open_one,
    refusal,
    results,
    wait_until,
)
from tests.support.racing import HUGE, break_it, lines


@pytest.fixture
def world(dated_world):
    return dated_world


def test_after_a_move_west_the_next_code_opens_early(world, set_zone):
    set_zone("UTC0")
    first = finish(attempt(world, "Bob"), 1).state["challenge"]
    wait_until(world, "2026-12-29 01:30")
    set_zone(LOS_ANGELES)  # where it is 17:30 on the 28th
    world.restart()
    today = results(world)
    assert (today["date"], today["open"], today["seconds_left"]) == ("2026-12-29", True, 30.5 * HOUR)
    assert world.client().ask("list")["daily"] == {"date": "2026-12-29", "players": 0}
    second = finish(attempt(world, "Bob"), 1).state
    assert second["challenge"] != first and second["points"] == 12
    assert results(world, date="2026-12-28")["secret"] and "secret" not in results(world, date="2026-12-29")
    wait_until(world, "2026-12-29 12:00")
    assert results(world)["challenge"] == second["challenge"]


def test_after_a_move_east_a_game_under_way_keeps_its_time(world, set_zone):
    wait_until(world, "2026-12-28 20:00")
    bob = attempt(world, "Bob")
    set_zone(TOKYO)  # where it is 04:00 on the 29th
    world.restart()
    assert (results(world)["date"], results(world)["open"]) == ("2026-12-29", True)
    assert "secret" not in results(world, date="2026-12-28")
    assert finish(world.resume(bob), 1).state["points"] == 12


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("shown_by", ["results", "resume"])
def test_a_code_whose_secret_was_shown_never_opens_again(world, shown_by, restart):
    failed, unfinished = finish(attempt(world, "Bob"), 0), attempt(world, "Cy")
    id = failed.state["challenge"]
    world.clock.advance(DAY)
    assert (results(world, id) if shown_by == "results" else world.resume(failed).state)["secret"]
    world.clock_error = -DAY
    if restart:
        world.restart()
    assert refusal(attempt(world, "Dan", id)) == "closed" and not results(world, id)["open"]
    assert finish(world.resume(unfinished), 1).state["points"] == 0
    assert attempt(world, "Dan").state["date"] == "2026-12-29"


def test_a_settled_challenge_stays_off_the_start_screen(world):
    id = open_one(world, days=1)["challenge"]
    world.clock.advance(2 * DAY)
    results(world, id)
    world.clock_error = -2 * DAY
    assert world.client().ask("list")["challenges"] == []


def test_no_secret_is_shown_until_its_settling_is_stored(world):
    id = open_one(world, days=1)["challenge"]
    world.clock.advance(2 * DAY)
    world.disk.full = True
    assert results(world, id)["code"] == "storage"


@pytest.mark.parametrize("when", ["at the start", "while it runs"])
def test_a_clock_that_is_briefly_months_ahead_ends_nothing_and_shows_nothing(world, when):
    id = open_one(world)["challenge"]
    solo, daily = world.join("breaker", opponent="computer"), attempt(world, "Bob")
    host = world.enter("Ann", rules=HUGE, clock=0)
    host.order("start")
    world.clock.advance(600)
    world.clock_error = 90 * DAY
    if when == "at the start":
        world.restart()
    host = world.resume(host)
    assert "secret" not in results(world, id) | results(world, daily.state["challenge"])
    assert results(world)["open"]
    world.clock.advance(2)
    world.clock_error = 0
    world.clock.advance(2 * world.GRACE)
    assert world.resume(solo).state["phase"] == "guessing"
    assert finish(world.resume(daily), 1).state["points"] == 12
    assert finish(attempt(world, "Cy", id), 1).state["points"] == 12
    assert world.client().ask("list")["challenges"][0]["challenge"] == id
    break_it(host)
    ((points, seconds),) = lines(host, "points", "seconds")
    assert points == 12 and seconds < 2 * HOUR


def test_a_server_that_really_was_off_for_months_shows_old_secrets_after_a_minute(world):
    id = open_one(world)["challenge"]
    world.restart(after=90 * DAY)
    assert (results(world, id)["open"], results(world, id)["settles_in"]) == (False, 60)
    world.clock.advance(60)
    assert results(world, id)["secret"] == "1234"


def test_a_machine_that_starts_in_1970_has_a_code(world):
    world.clock_error = -world.clock.now
    world.restart()
    assert finish(attempt(world, "Bob"), 1).state["points"] == 12
