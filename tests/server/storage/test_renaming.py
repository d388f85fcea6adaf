"""Mending a name in the standings, and names and rooms that have come to be equal."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from mastermind_server.core.contests.challenges.standings import REMEMBERED
from mastermind_server.storage import merging, schema
from mastermind_server.storage.export import finished_games
from mastermind_server.storage.names import rename
from mastermind_shared import text
from tests.support.challenges import DAY, at, attempt, finish, open_one, refusal, results, table
from tests.support.processes import ROOT, run
from tests.support.world import World


@pytest.fixture
def world(tmp_path):
    world = World(path=tmp_path / schema.FILE_NAME, now=at("2026-12-28 12:00"))
    yield world
    world.disk.close()


def renamed(world, old, new, room=""):
    moved = rename(world.path, old, new, room)
    world.clock.advance(REMEMBERED)
    return moved


def week(world, **more):
    return [
        (line["name"], line["points"], line["days"][:3]) for line in results(world, **more)["week"]["lines"]
    ]


def test_a_week_that_a_slip_has_split_is_one_again(world):
    finish(attempt(world, "Alex"), 4), finish(attempt(world, "Alxe", room="other"), 1)
    world.clock.advance(DAY)
    slip = finish(attempt(world, "Alxe"), 5)
    assert renamed(world, "alxe", "Alex") == (1, 0)
    assert week(world) == [("Alex", 17, [9, 8, None])] and week(world, room="other")[0][0] == "Alxe"
    assert results(world, token=slip.token)["you"]["name"] == "Alex"
    assert refusal(attempt(world, "Alex")) == "name_taken"
    with finished_games(world.path, pytest.fail) as games:
        assert [game["breaker"] for game in games] == ["Alex", "Alxe", "Alex"]


@pytest.mark.parametrize(("first", "second"), [("Alex", "Alxe"), ("Alxe", "Alex")])
def test_where_both_tried_one_code_the_try_that_began_first_counts(world, first, second):
    began_first = attempt(world, first)
    later = finish(attempt(world, second, after=began_first.token), 1)
    assert renamed(world, "Alxe", "Alex") == (first == "Alxe", 1)
    assert week(world) == [] and refusal(world.resume(later)) == "removed"
    assert finish(began_first, 6).state["players"]["breaker"]["name"] == "Alex"
    assert table(results(world)["lines"]) == [(1, "Alex", 7)] and week(world) == [
        ("Alex", 7, [7, None, None])
    ]


def test_a_line_that_came_after_a_name_follows_it_and_only_the_case_can_change(world):
    id = open_one(world)["challenge"]
    attempt(world, "Dan", id, after=attempt(world, "zz", id).token)
    assert renamed(world, "zz", "pat") == renamed(world, "pat", "Pat") == (1, 0)
    assert [(line["name"], line.get("after")) for line in results(world, id)["lines"]] == [
        ("Pat", None),
        ("Dan", "Pat"),
    ]


def test_the_command_says_what_it_moved_beside_a_running_server(server, connect):
    for name in "Alxe", "Alex":
        connect(server.url).send("attempt", daily=True, name=name).until("state")
    said = run("mastermind-server", "rename", "Alxe", "Alex").stdout
    assert "Moved 1 attempt from Alxe to Alex in the public room.\nBoth names had tried 1 code." in said
    assert "Alxe has tried no code there" in run("mastermind-server", "rename", "Alxe", "Alex").stdout
    assert run("mastermind-server", "rename", "Alex", " ").returncode == 2


def test_an_older_store_is_not_renamed_in(home):
    shutil.copytree(ROOT / "tests/fixtures/client-6719910", home)
    assert "start the server once" in run("mastermind-server", "rename", "Ann", "Anne").stderr


def test_turkish_names_and_rooms_are_equal_in_either_case(world):
    attempt(world, "İpek", room="sınıf")
    assert refusal(attempt(world, "ipek", room="SINIF")) == "name_taken"


def test_those_that_format_3_kept_apart_are_joined(world, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(text, "_DOTLESS", {})
        finish(attempt(world, "İpek", room="sınıf"), 4)
        world.clock.advance(DAY)
        finish(attempt(world, "ipek", room="SINIF"), 5)
        unfinished = attempt(world, "Işık", room="sınıf")
        challenge = open_one(world, name="İpek", room="sınıf")["challenge"]
        setter, _ = world.pair(room="sınıf")
        racers = [world.enter(room=room) for room in ("sınıf", "SINIF", "kırmızı")]
        for racer in racers:
            racer.order("start")
    with closing(sqlite3.connect(world.path)) as db, db:
        assert db.execute("SELECT count(DISTINCT room), count(DISTINCT person) FROM weeks").fetchone() == (
            2,
            2,
        )
        db.create_function("fold", 1, text.fold)
        merging.join_dotted_and_dotless_i(db)
    world.restart()
    assert finish(world.resume(unfinished), 1).state["points"] == 12
    assert week(world, room="Sınıf") == [("ipek", 17, [9, 8, None]), ("Işık", 12, [None, 12, None])]
    lobby = json.dumps(world.client().ask("list", room="sınıf"))
    assert challenge in lobby and setter.state["game"] in lobby
    assert world.enter(room="KIRMIZI").race["race"] == racers[2].race["race"]
    assert [world.resume(racer).move("resign")["type"] for racer in racers[:2]] == ["race"] * 2
