"""What the terminal stored with each release opens whole.

The fixtures are released formats. Never regenerate them: add a new folder for a new format.
"""

import re
import shutil
import time

import pytest

from mastermind_client.session import people
from mastermind_client.storage import history, losses, preferences, puzzles
from mastermind_client.storage.seats import free_seats
from tests.support.processes import ROOT, run


@pytest.fixture
def stored_by(home, start_server, monkeypatch):
    """Puts a release's data folder in place, as if it was used today, and starts a server on its store."""

    def restore(commit):
        shutil.copytree(ROOT / f"tests/fixtures/client-{commit}", home)
        url = start_server().url
        monkeypatch.setenv("MASTERMIND_SERVER", url)
        for seat in home.glob("seats/*.json"):
            moved = re.sub(r"ws://127\.0\.0\.1:\d+/ws", url, seat.read_text())
            seat.write_text(re.sub(r'"played":[\d.]+', f'"played":{time.time()}', moved))

    return restore


def test_what_a_racer_stored_with_74fa024_opens(stored_by, spawn, monkeypatch):
    stored_by("74fa024")
    ann = spawn("mastermind-client", "--race", "lunch", "--resume")
    ann.expect(r"(?s)You are back in your race.* 1\. 3344")
    monkeypatch.delenv("MASTERMIND_SERVER")
    solo = spawn("mastermind-client", "--solo", "--role", "setter", "--games", "2", "--resume")
    solo.expect(r"(?s)Resuming your saved game.*against Computer \(easy\)")
    assert "round 1 of 3 in race lunch, 1st of 1" in run("mastermind-client", "history").stdout
    assert losses.recall("zaa4nyqf4zuf") == pytest.approx(0.08, abs=0.01)
    assert (preferences.recall().name, preferences.recall().rules.preset) == ("Ann", "super")


def test_every_file_of_6719910_is_read(stored_by):
    stored_by("6719910")
    kinds = sorted(seat.saved.plan.kind for seat in free_seats())
    assert kinds == [*["attempt"] * 3, "duel", "duel", "opener", "racer", "screen", "solo", "solo"]
    games, unreadable = history.records()
    assert [len(game.rows) for game in games] == [3, 2, 1, 3, 1, 1, 2, 1] and not unreadable
    assert [game.match for game in games[:4]] == ["lost", "won", None, "lost"]
    assert games[4].hints == (1,) and games[5].standing.room == "lunch"
    assert losses.recall("gcfvxzbgj633") is not None
    form = preferences.recall()
    assert (form.name, form.room, form.rules.preset) == ("Ann", "den", "kata")
    progress = puzzles.recall()
    assert sum(progress.solved.values()) == 1 and progress.begun[-1].notes == ["12", "1234", "1234"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "shows"),
    [
        ("--role breaker --room den --resume", r"Resuming your saved game.*against Bob.* 1\. 1122  ●\n"),
        ("--role setter --room attic --resume", r"\AWaiting for a breaker in room attic"),
        ("--race lunch --resume", r"back in your race as Ann.* 1\. 55667788"),
        ("--race lunch --screen --resume", "back in your race.*Round 2 of 3"),
        ("--challenge f364ab3gm33j", "Ann's challenge"),
        ("--challenge 4uiannsa8bt4", "Ann broke it in 2 guesses: 11 points"),
        ("--challenge 9b72jmxakksu", r"Ann goes on.* 1\. 3344"),
        ("--challenge rbmc9jeigu38", "Ann did not break it"),
        ("--solo --resume", r"Resuming your saved game.* 1\. 11223344"),
        ("--solo --role setter --games 2 --resume", r"Resuming your saved game.*against Computer \(easy\)"),
        ("--puzzle", r" 1\. 422.*Notes: first 12"),
    ],
)
def test_each_kind_of_seat_of_6719910_is_taken_up(stored_by, spawn, monkeypatch, flags, shows):
    stored_by("6719910")
    if "--solo" in flags:
        monkeypatch.delenv("MASTERMIND_SERVER")
    spawn("mastermind-client", *flags.split()).expect(f"(?s){shows}")


def test_what_6719910_stored_is_its_first_persons(stored_by):
    stored_by("6719910")
    assert people.known() == ["Ann"]
    assert len(people.owned_by("Ann", free_seats())) == 9  # The tenth is a screen, which is nobody's.


def test_the_matches_that_6719910_stored_are_shown_in_guesses(stored_by):
    stored_by("6719910")
    listed = run("mastermind-client", "history").stdout
    assert "won   2 guesses to 3 against Bob" in listed and "lost  3 guesses to 1 against Cy" in listed
    assert (
        "Cy: won 0, lost 1, drew 0\n  Bob: won 1, lost 0, drew 0" in run("mastermind-client", "stats").stdout
    )
