"""mastermind-server backup and export. Restoring is in test_upgrades.py."""

import csv
import errno
import io
import json
import resource
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from datetime import UTC, datetime

import pytest
from openpyxl import load_workbook

from mastermind_server import store_commands
from mastermind_server.storage import workbook
from mastermind_shared import MastermindError
from tests.support.processes import PATIENCE, ROOT, command, eventually, run
from tests.support.sockets import pair


@pytest.fixture
def old_store(home):
    shutil.copytree(ROOT / "tests/fixtures/format-1", home)
    return home / "server/mastermind.sqlite3"


def resign(socket, **wish):
    game = socket.send("play", role="breaker", opponent="computer", **wish).until("state")["game"]
    socket.send("resign", game=game).until("over")
    return game


def multiply_results(store, times):
    with closing(sqlite3.connect(store)) as db, db:
        copy = "INSERT INTO results SELECT NULL, match_id, ?, ended, match FROM results LIMIT 1"
        db.executemany(copy, ([f"copy{n}"] for n in range(times)))


@pytest.mark.slow
def test_a_backup_of_a_busy_server_restores_with_its_unfinished_games(start_server, connect, tmp_path):
    server = start_server("--rate-limit", "0")
    _, breaker, game = pair(connect, server.url)
    breaker.send("guess", game=game, turn=1, code="1122").until("marked")
    busy, played, done = connect(server.url), [], threading.Event()

    def play_on():
        while not done.is_set():
            played.append(resign(busy))

    (thread := threading.Thread(target=play_on, daemon=True)).start()
    before = eventually(played.copy)
    (folder := tmp_path / "restored").mkdir()
    made = run("mastermind-server", "backup", "mastermind.sqlite3", cwd=folder)
    done.set()
    thread.join()
    assert made.returncode == 0 and len(played) > len(before)
    assert [(file.name, file.stat().st_mode & 0o777) for file in folder.iterdir()] == [
        ("mastermind.sqlite3", 0o600)
    ]

    breaker = connect(start_server("--data", folder).url).send("resume", token=breaker.token)
    assert [row["code"] for row in breaker.until("state")["rows"]] == ["1122"]
    assert breaker.send("guess", game=game, turn=2, code="1234").until("over")["outcome"] == "broken"
    exported = run("mastermind-server", "export", "--data", folder).stdout
    assert all(game in exported for game in before)


@pytest.mark.slow
def test_a_backup_overwrites_nothing_and_a_failed_one_leaves_nothing(old_store, tmp_path):
    (folder := tmp_path / "copies").mkdir()
    (folder / "taken").write_text("mine")
    original = old_store.read_bytes()
    full_disk = {
        "preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000)),
        "env": {"COVERAGE_PROCESS_CONFIG": "", "COVERAGE_PROCESS_START": ""},  # which could not save either
    }
    for flags, more, says in [
        ([folder / "taken"], {}, "already exists"),
        ([folder / "missing/new"], {}, "no backup was made"),
        ([folder / "new", "--data", tmp_path], {}, "there is no store"),
        ([folder / "new"], full_disk, "no backup was made"),
    ]:
        done = run("mastermind-server", "backup", *flags, **more)
        assert done.returncode == 1 and says in done.stderr
    assert [file.read_text() for file in folder.iterdir()] == ["mine"]
    assert run("mastermind-server", "backup", folder / "new").returncode == 0
    assert old_store.read_bytes() == original


def test_a_workbook_keeps_codes_and_names_as_text(server, connect, tmp_path):
    names = ["Zoë", "=1+1", "{=A1}", "007", "http://a.example", "<r>&</r>"]
    for name in names:
        resign(connect(server.url), name=name)
    _, breaker, game = pair(connect, server.url, "0395", rules={"preset": "bulls"})
    breaker.send("guess", game=game, turn=1, code="0395").until("over")
    assert (
        run("mastermind-server", "export", "--format", "xlsx", "--output", tmp_path / "g.xlsx").returncode
        == 0
    )
    heading, *lines = load_workbook(tmp_path / "g.xlsx")["Games"].rows
    games = [dict(zip((cell.value for cell in heading), line, strict=True)) for line in lines]
    assert [(game["breaker"].value, game["breaker"].data_type) for game in games] == [
        (name, "s") for name in [*names, "Bob"]
    ]
    last = {column: cell.value for column, cell in games[-1].items()}
    assert (last["secret"], last["rows"], last["guesses"], last["repeats"]) == ("0395", "0395=4,0", 1, False)
    assert last["forfeited_by"] is None
    assert abs(datetime.now(UTC) - last["ended"].replace(tzinfo=UTC)).total_seconds() < 120
    assert list(last) == run("mastermind-server", "export").stdout.splitlines()[0].split(",")


@pytest.mark.slow
def test_a_races_games_are_exported_in_every_format_once_the_round_ends(server, connect, tmp_path):
    resign(connect(server.url))
    ann, bob = connect(server.url), connect(server.url)
    race = ann.send("enter", name="Ann", rules={"pegs": 2, "symbols": "12"}, rounds=2).until("race")["race"]
    bob.send("enter", name="Bob").until("race")
    game = ann.send("start", race=race, round=1).until("state")["game"]
    for turn, code in enumerate(["11", "12", "21", "22"], 1):
        if ann.send("guess", game=game, turn=turn, code=code).until("marked")["exact"] == 2:
            break
    assert race not in run("mastermind-server", "export").stdout
    lines = ann.send("stop", race=race, round=1).until("race", phase="between")["standings"]

    for style in "csv", "jsonl", "xlsx":
        run("mastermind-server", "export", "--output", tmp_path / f"games.{style}")
    columns = "race", "entrant", "race_points", "seconds"
    wanted = [
        (None,) * 4,
        (race, lines[0]["entrant"], 13 - turn, lines[0]["seconds"]),
        (race, lines[1]["entrant"], 0, None),
    ]
    games = [json.loads(line) for line in (tmp_path / "games.jsonl").read_text().splitlines()]
    assert [tuple(game[column] for column in columns) for game in games] == wanted
    assert (games[1]["number"], games[1]["games"], games[1]["secret"]) == (1, 2, code)
    assert [row[-8:-4] for row in load_workbook(tmp_path / "games.xlsx").active.values] == [columns, *wanted]
    assert [row[-8:-4] for row in csv.reader((tmp_path / "games.csv").read_text().splitlines())] == [
        ["" if cell is None else str(cell) for cell in row] for row in [columns, *wanted]
    ]


@pytest.mark.parametrize(("count", "sheets"), [(0, [[]]), (2, [[0, 1]]), (5, [[0, 1], [2, 3], [4]])])
def test_rows_past_a_sheets_end_go_on_the_next(monkeypatch, count, sheets):
    monkeypatch.setattr(workbook, "SHEET_ROWS", 2)
    workbook.write_workbook(out := io.BytesIO(), ["n"], ([n] for n in range(count)))
    assert [[n for (n,) in sheet.values] for sheet in load_workbook(out)] == [["n", *rows] for rows in sheets]


def test_output_suits_every_format_and_never_the_store(old_store, tmp_path):
    for style in "csv", "jsonl":
        run("mastermind-server", "export", "--output", file := tmp_path / f"games.{style.upper()}")
        assert "1122" in file.read_text() == run("mastermind-server", "export", "--format", style).stdout
    original = old_store.read_bytes()
    for flags, says in [
        (["--format", "xlsx"], "needs --output"),
        (["--output", old_store], "part of the store"),
        (["--output", tmp_path / "missing/games.xlsx"], "cannot be written"),
        (["--output", file, "--data", tmp_path], "there is no store"),
    ]:
        done = run("mastermind-server", "export", *flags)
        assert done.returncode and says in done.stderr and done.stderr.count("\n") == 1
    assert "is closed" in run("sh", "-c", '"$@" >&-', "sh", *command("mastermind-server", "export")).stderr
    assert old_store.read_bytes() == original and json.loads(file.read_text())


@pytest.mark.parametrize("name", ["games.csv", "games.xlsx"])
def test_an_export_that_fails_leaves_the_earlier_one(tmp_path, name):
    (folder := tmp_path / "exports").mkdir()
    (folder / name).write_text("earlier")

    def fail_midway():
        yield {"setter": "Ann", "breaker": "Bob", "rows": [], "ended": "2026-12-28T12:00:00+00:00"}
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(MastermindError, match="No space left"):
        store_commands._save(fail_midway(), name.partition(".")[2], folder / name)
    assert [file.read_text() for file in folder.iterdir()] == ["earlier"]


def test_an_export_goes_through_a_link_and_into_a_device(old_store, tmp_path):
    (link := tmp_path / "latest.csv").symlink_to(tmp_path / "games.csv")
    run("mastermind-server", "export", "--output", link)
    assert link.is_symlink() and "1122" in link.read_text()
    assert run("mastermind-server", "export", "--output", "/dev/stdout").stdout == link.read_text()


def test_only_a_workbook_loads_its_library(old_store):
    done = run(sys.executable, "-X", "importtime", "-m", "mastermind_server", "export")
    assert "storage.export" in done.stderr and "xlsxwriter" not in done.stderr


def test_a_damaged_result_costs_only_its_own_row(old_store):
    multiply_results(old_store, 5)
    with closing(sqlite3.connect(old_store)) as db, db:
        damage = (
            "match = '{'",
            "match = CAST(x'ff' AS TEXT)",
            "match = json_set(match, '$.number', 'x')",
            "ended = 'x'",
        )
        for number, change in enumerate(damage):
            db.execute(f"UPDATE results SET {change} WHERE game_id = 'copy{number}'")
    done = run("mastermind-server", "export")
    assert len(list(csv.DictReader(io.StringIO(done.stdout)))) == 2
    assert done.returncode == 1 and done.stderr.endswith("damaged: copy0, copy1, copy2, copy3\n")


def test_an_export_left_unread_does_not_pin_the_log(server, connect, home):
    store, player = home / "server/mastermind.sqlite3", connect(server.url)
    resign(player)
    multiply_results(store, 3000)  # more than a pipe holds
    with subprocess.Popen(command("mastermind-server", "export"), stdout=subprocess.PIPE) as export:
        assert export.stdout.readline().startswith(b"game,")
        resign(player)
        with closing(sqlite3.connect(store)) as db:
            assert db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone() == (0, 0, 0)
        assert export.poll() is None and len(export.stdout.readlines()) == 3001
        assert export.wait(PATIENCE) == 0


def test_likely_slips_with_a_backup_get_their_cause_and_cost_nothing(old_store, tmp_path):
    backup = tmp_path / "monday.sqlite3"
    assert run("mastermind-server", "--data", old_store.parent, "backup", backup).returncode == 0
    before = backup.read_bytes()
    for flags, says in [
        (("--output", backup), "perhaps a backup"),
        (("--data", backup), "--data takes a folder"),
        (("--output", tmp_path / "games.xls"), "there is no xls format"),
    ]:
        done = run("mastermind-server", "export", *flags)
        assert done.returncode == 2 and says in done.stderr
    assert backup.read_bytes() == before


def test_a_host_who_restores_wrongly_is_told_how(start_server, tmp_path):
    (folder := tmp_path / "restored").mkdir()
    (folder / "monday.sqlite3").touch()
    start_server("--data", folder).expect("'monday.sqlite3' beside it is not used.*mastermind-server restore")


def test_a_name_is_text_in_csv_also_where_semicolons_split_it(server, connect):
    for name in "Ann;=1+1", "=1+1", 'A; "@x':
        resign(connect(server.url), name=name)
    names = [
        game["breaker"] for game in csv.DictReader(io.StringIO(run("mastermind-server", "export").stdout))
    ]
    assert names == ["Ann;'=1+1", "'=1+1", "A;' \"@x"]
