"""Challenges and the daily code, on the injected clock."""

import time

import pytest

from mastermind_server.core.contests.challenges import challenges, standings
from mastermind_server.core.lobby import room_limit
from mastermind_server.storage.export import COLUMNS, finished_games
from mastermind_server.storage.names import remove_name
from mastermind_shared import Rules
from tests.support.challenges import (
    DAY,
    HOUR,
    SETTER,
    at,
    attempt,
    finish,
    open_one,
    refusal,
    results,
    table,
    wait_until,
)


@pytest.fixture
def world(dated_world):
    return dated_world


def test_a_challenge_is_opened_tried_and_ranked(world):
    opened = open_one(world, days=2, room=" Lunch")
    id = opened["challenge"]
    assert opened == {
        "type": "standings",
        "challenge": id,
        "rules": opened["rules"],
        "room": "lunch",
        "open": True,
        "seconds_left": 2 * DAY,
        "by": "Ann",
        "drawn": False,
        "secret": "1234",
        "salt": opened["salt"],
        "settles_in": 2 * DAY + HOUR,
        "players": 0,
        "finished": 0,
        "lines": [],
    }
    assert open_one(world, code="6666", room="lunch") == opened
    early, late = attempt(world, "Early", id), attempt(world, "Late", id.upper())
    assert (early.state["challenge"], early.state["players"]["setter"]["name"]) == (id, "Ann")
    assert "computer" not in early.state["players"]["setter"] and "clock" not in early.state
    finish(late, 3), finish(early, 3), finish(attempt(world, "Out", id), 0)
    attempt(world, "Slow", id).move("guess", turn=1, code="1243")
    finish(attempt(world, "Third", id), 12)
    assert (late.state["type"], late.state["points"], late.state["secret"]) == ("over", 10, "1234")
    seen = results(world, id, name="SLOW")
    assert table(seen["lines"]) == [
        (1, "Late", 10), (1, "Early", 10), (3, "Third", 1), (None, "Out", 0), (None, "Slow", 0)
    ]  # fmt: skip
    assert seen["you"] == {"name": "Slow", "points": 0, "status": "guessing", "guesses": 1, "marks": []}
    assert (seen["players"], seen["finished"], "room" in seen, "week" in seen) == (5, 4, False, False)


@pytest.mark.parametrize(
    ("terms", "code"),
    [
        ({"days": 0}, "bad_rules"),
        ({"days": 31}, "bad_rules"),
        ({"code": "12"}, "bad_code"),
        ({"code": ""}, "bad_code"),
        ({"name": " \u200b"}, "bad_message"),
        ({"rules": {"pegs": 99}}, "bad_rules"),
    ],
)
def test_bad_terms_open_nothing(world, terms, code):
    assert open_one(world, **terms)["code"] == code and world.client().ask("list")["challenges"] == []


def test_each_name_has_one_try_and_each_token_one_purpose(world):
    id = open_one(world)["challenge"]
    bob = attempt(world, "Bob O'Neil", id)
    for name, code in ("  BOB  o’neil", "name_taken"), ("ann", "name_taken"), ("", "bad_message"):
        assert refusal(attempt(world, name, id)) == code
    assert refusal(attempt(world, "Cy", "nosuchthing")) == "unknown_game"
    assert world.client().ask("attempt", name="Cy")["code"] == "bad_message"
    solo, racer = world.join("breaker", opponent="computer"), world.enter()
    waiter = world.join("setter", token="f" * 32)
    for token in SETTER, solo.token, racer.token:
        assert refusal(attempt(world, "Cy", id, token=token)) == "not_allowed"
    for token in SETTER, bob.token:
        assert (
            refusal(world.join("breaker", token=token)) == refusal(world.enter(token=token)) == "not_allowed"
        )
    for token in bob.token, solo.token, racer.token, "f" * 32:
        assert open_one(world, token)["code"] == "not_allowed"
    assert world.client().ask("resume", token=SETTER)["code"] == "unknown_token" and waiter.place
    assert finish(bob, 1).move("ready")["code"] == "not_allowed"
    assert attempt(world, "Anyone", id, token=bob.token).state["outcome"] == "broken"


def test_leaving_and_a_restart_lose_nothing_and_nothing_stays_in_memory(world):
    id = open_one(world)["challenge"]
    bob = attempt(world, "Bob", id)
    bob.move("guess", turn=1, code="1111")
    bob.ask("leave")
    world.clock.advance(HOUR)
    assert not world.engine.tables.live and not world.clock.timers
    world.restart(after=3 * DAY)
    back = world.resume(bob)
    assert len(back.state["rows"]) == 1 and back.move("guess", turn=2, code="1234")["points"] == 11


def test_whoever_has_the_code_drawn_plays_like_anyone_else(world):
    opened = open_one(world, code=None)
    id = opened["challenge"]
    assert opened["drawn"] and "secret" not in opened | results(world, id, token=SETTER)
    ann = attempt(world, "Ann", id)
    assert ann.state["players"]["setter"]["computer"] and finish(ann, 1).state["points"] == 12


def test_a_game_under_way_earns_points_for_an_hour_after_closing(world):
    id = open_one(world, days=1)["challenge"]
    in_time, too_late = attempt(world, "Bob", id), attempt(world, "Cy", id)
    world.clock.advance(DAY)
    assert refusal(attempt(world, "Di", id)) == "closed" and finish(in_time, 2).state["points"] == 11
    world.clock.advance(HOUR)
    assert finish(too_late, 1).state["points"] == 0
    seen = results(world, id)
    assert (
        table(seen["lines"]) == [(1, "Bob", 11), (None, "Cy", 0)] and seen["lines"][1]["status"] == "broken"
    )
    assert not seen["open"] and "seconds_left" not in seen


def test_the_lobby_lists_a_rooms_ten_newest_open_challenges(world):
    ids = [open_one(world, f"{n:032x}", f"Ann {n}", days=1 + n % 2)["challenge"] for n in range(12)]
    open_one(world, room="lunch")
    attempt(world, "Bob", ids[-1]), attempt(world, "Bob")
    lobby = world.client().ask("list")
    assert [each["challenge"] for each in lobby["challenges"]] == ids[:1:-1]
    assert lobby["challenges"][0] | {"rules": 0} == {
        "challenge": ids[-1], "by": "Ann 11", "rules": 0, "players": 1, "seconds_left": 2 * DAY
    }  # fmt: skip
    assert lobby["daily"] == {"date": "2026-12-28", "players": 1}
    world.clock.advance(DAY)
    assert [each["challenge"] for each in world.client().ask("list")["challenges"]] == ids[::-2]


def test_a_full_challenge_refuses_and_those_past_the_first_lines_have_their_place(world, monkeypatch):
    monkeypatch.setattr(challenges, "MAX_ATTEMPTS", 4)
    monkeypatch.setattr(standings, "LINES", 2)
    for name, guesses in zip("ABCD", (1, 2, 2, 3), strict=True):
        last = finish(attempt(world, name), guesses)
    seen = results(world, token=last.token)
    assert len(seen["lines"]) == len(seen["week"]["lines"]) == 2
    assert seen["you"]["place"] == seen["week"]["you"]["place"] == 4
    assert refusal(attempt(world, "One more")) == "race_full"


def test_a_full_disk_starts_nothing_and_counts_nothing(world):
    bob = attempt(world, "Bob")
    world.disk.full = True
    bob.post("resign", game=bob.state["game"])
    assert results(world)["finished"] == 0 and refusal(bob) == refusal(attempt(world, "Cy")) == "storage"
    world.disk.full = False
    assert results(world)["players"] == 1 and results(world)["week"]["lines"] == []


def test_an_untried_daily_code_is_stored_nowhere_and_each_room_has_its_own(world):
    seen = results(world, room="Lunch")
    assert (seen["date"], seen["room"], seen["seconds_left"]) == ("2026-12-28", "lunch", 12 * HOUR)
    assert "challenge" not in seen and not world.disk.execute("SELECT * FROM challenges").fetchall()
    secrets = {finish(attempt(world, "Bob", room=f"room {n}"), 1).state["secret"] for n in range(5)}
    assert len(secrets) > 1
    for date in "2026-12-29", "0001-01-01":
        assert results(world, date=date)["code"] == "unknown_game"
    assert results(world, date="yesterday")["code"] == "bad_message"
    assert not results(world, date="2026-12-27")["open"]


def test_a_date_keeps_the_rules_of_its_first_attempt(world):
    bob = attempt(world, "Bob")
    world.daily = Rules.of("super")
    world.restart()
    assert attempt(world, "Cy").state["rules"]["pegs"] == 4
    world.restart(after=DAY)
    assert attempt(world, "Cy").state["rules"]["pegs"] == 5
    world.daily = None
    world.restart()
    assert results(world)["code"] == refusal(attempt(world, "Di")) == "unknown_game"
    assert "daily" not in world.client().ask("list") and world.resume(bob).state["phase"] == "guessing"


def test_midnight_in_mid_game(world):
    wait_until(world, "2026-12-28 23:59:59")
    bob = attempt(world, "Bob")
    world.clock.advance(1)
    back = attempt(world, "Bob", token=bob.token)
    assert finish(back, 4).state["challenge"] == bob.state["challenge"]
    today = results(world, token=bob.token)
    assert (today["date"], today["players"], "you" in today) == ("2026-12-29", 0, False)
    assert attempt(world, "Bob").state["challenge"] != bob.state["challenge"]
    assert "secret" not in results(world, token=bob.token) | results(world, date="2026-12-28")
    assert results(world, name="bob")["week"]["you"]["days"] == [9, *[None] * 6]


@pytest.mark.parametrize(("date", "hours"), [("2027-03-28", 23), ("2027-10-31", 25), ("2027-06-01", 24)])
def test_a_day_runs_from_midnight_to_midnight_when_the_clocks_change(world, date, hours):
    world.restart(after=at(date) - world.clock.now)
    first = attempt(world, "Bob")
    assert (results(world)["date"], results(world)["seconds_left"]) == (date, hours * HOUR)
    world.clock.advance(hours * HOUR - 1)
    assert attempt(world, "Cy").state["challenge"] == first.state["challenge"]
    world.clock.advance(1)
    assert results(world)["date"] > date and not results(world, date=date)["open"]


def test_a_week_across_new_year_counts_five_days_and_outlasts_a_server_that_was_off(world):
    for guesses in 4, 12, 5, 0, 3, 6, 7:
        finish(attempt(world, "Bob"), guesses)
        finish(attempt(world, "Cy"), 1) if guesses == 3 else attempt(world, "Cy")
        world.restart(after=DAY)
    bob = {"name": "Bob", "place": 1, "points": 40, "days": [9, 1, 8, 0, 10, 7, 6]}
    cy = {"name": "Cy", "place": 2, "points": 12, "days": [None, None, None, None, 12, None, None]}
    week = {"monday": "2026-12-28", "lines": [bob, cy], "you": cy}
    monday = results(world, name="cy")
    assert (monday["week"], monday["last_week"]) == ({"monday": "2027-01-04", "lines": []}, week)
    world.restart(after=17 * DAY)
    assert results(world)["date"] == "2027-01-21" and results(world)["last_week"]["lines"] == []
    assert results(world, date="2027-01-01", name="Cy")["week"] == week


def test_daily_requests_count_towards_the_limit_on_empty_rooms_but_not_in_a_room_that_is_used(world):
    rooms = [f"room {n}" for n in range(room_limit.EACH_CONNECTION + 1)]

    def last_answer():
        asker = world.client("elsewhere")
        return [asker.ask("results", daily=True, room=room) for room in rooms][-1].get("code")

    assert last_answer() == "too_fast"
    open_one(world, room=rooms[0], days=20), attempt(world, "Bob", room=rooms[1])
    rooms.append("one more")
    world.clock.advance(13 * DAY)
    assert last_answer() is None
    world.clock.advance(2 * DAY)
    assert last_answer() == "too_fast"


def test_a_removed_name_leaves_one_room_and_is_free_again(world):
    done, elsewhere = finish(attempt(world, "Rude"), 1), finish(attempt(world, "Rude", room="lunch"), 1)
    finish(attempt(world, "Bob"), 2)
    open_one(world, "b" * 32, "RUDE")
    busy = attempt(world, "Rude", id := open_one(world)["challenge"])
    assert results(world)["players"] == 2 and remove_name(world.path, "rude", "") == (2, 1)
    world.clock.advance(standings.REMEMBERED)
    seen = results(world)
    assert table(seen["lines"]) == table(seen["week"]["lines"]) == [(1, "Bob", 11)]
    assert [each["challenge"] for each in world.client().ask("list")["challenges"]] == [id]
    assert busy.move("guess", turn=1, code="1234")["code"] == refusal(world.resume(done)) == "removed"
    assert results(world, token=done.token)["code"] == "removed"
    assert results(world, room="lunch", token=elsewhere.token)["you"]["place"] == 1
    assert finish(attempt(world, "Rude"), 3).state["points"] == 10
    with finished_games(world.path, pytest.fail) as games:
        assert [game["challenge_points"] for game in games] == [0, 12, 11, 10]


def test_the_export_has_no_code_until_the_challenge_is_settled(world, monkeypatch):
    id = open_one(world, days=1)["challenge"]
    finish(attempt(world, "Bob", id), 2), finish(attempt(world, "Bob"), 1)

    def exported(when):
        monkeypatch.setattr(time, "time", lambda: at(when))
        with finished_games(world.path, pytest.fail) as games:
            return list(games)

    assert COLUMNS[-5:] == ("seconds", "challenge", "date", "challenge_points", "twin")
    mine, daily = exported("2026-12-29 00:59")
    assert [(game["secret"], game["rows"], game["race"]) for game in (mine, daily)] == [(None, [], None)] * 2
    assert [mine[key] for key in ("setter", "opponent", *COLUMNS[-4:-1])] == ["Ann", "human", id, None, 11]
    mine, daily = exported("2026-12-29 01:00")
    assert (daily["date"], daily["secret"], mine["secret"]) == ("2026-12-28", daily["rows"][0]["code"], None)
