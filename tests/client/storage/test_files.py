"""The terminal's files are whole, flushed and private, and one that cannot be read is never lost."""

import shutil

import pytest

from mastermind_client.plan import Plan
from mastermind_client.session.solving import Solving
from mastermind_client.storage import preferences, puzzles
from mastermind_shared import Row, Rules
from tests.support.processes import ROOT, run
from tests.support.tracing import FLUSHES, calls_of


def open_a_puzzle():
    return Solving.of_rows(Rules.of(pegs=2), [Row("12", 0, 2)]).trouble


WRITERS = pytest.mark.parametrize(
    ("name", "write"),
    [
        ("puzzles.json", open_a_puzzle),
        ("preferences.json", lambda: preferences.remember(Plan("duel", name="Ann"))),
    ],
)


@WRITERS
def test_a_file_from_a_later_version_is_left_alone(home, name, write):
    home.mkdir()
    (home / name).write_text('{"version": 99, "plan": "new"}')
    said = write()
    assert (home / name).read_text() == '{"version": 99, "plan": "new"}'
    assert name == "preferences.json" or "from a later version" in said


@WRITERS
def test_each_damaged_file_is_set_aside(home, name, write):
    home.mkdir()
    damages = {b"", b'{"version": 1, "begun": 7', b'{"version": 1, "begun": 7, "plan": 7}', b"\xff", b"[]"}
    for damage in damages:
        (home / name).write_bytes(damage)
        said = write()
        assert name == "preferences.json" or "set aside" in said
    assert {path.read_bytes() for path in home.glob(f"damaged/*/{name}")} == damages
    assert puzzles.recall().begun or preferences.recall().name == "Ann"


def test_what_a_release_left_for_all_to_read_becomes_private_and_so_is_what_is_new(home):
    shutil.copytree(ROOT / "tests/fixtures/client-6719910", home, ignore=shutil.ignore_patterns("server"))
    for path in home.rglob("*"):
        path.chmod(0o755 if path.is_dir() else 0o644)
    run("mastermind-client", "--solo", stdin="/resign\n", umask=0)
    assert [path for path in home.rglob("*") if path.stat().st_mode & 0o077] == []


def test_each_file_is_flushed_before_its_rename_and_its_folder_after(home, tmp_path):
    renames = "rename", "renameat", "renameat2"
    calls = calls_of(tmp_path / "log", [*FLUSHES, *renames], "mastermind-client", "--solo")
    ours = [call for call in calls if str(home) in call.target + call.text and "sqlite" not in call.target]
    renamed = [at for at, call in enumerate(ours) if call.name in renames]
    assert renamed
    for at in renamed:
        before, rename, after = ours[at - 1 : at + 2]
        assert before.name in FLUSHES and before.target in rename.text
        assert after.name in FLUSHES and after.target == str(home / "seats")
