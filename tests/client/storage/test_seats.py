"""Which saved seats are offered, and which are kept."""

import os
import shutil
import time

import pytest

from mastermind_client.plan import Plan
from mastermind_client.storage import seats
from mastermind_client.storage.seats import DAY, SeatFile, free_seats
from tests.client.flows import BREAKER, SOLO
from tests.support.processes import ROOT

LONG_AGO = time.time() - 400 * DAY


def seat(plan, **facts):
    made = SeatFile.new(plan, None)
    for field, value in ({"terms": plan.terms} | facts).items():
        setattr(made.saved, field, value)
    made.save()
    made.release()
    return made.path.name


def offered():
    return {each.path.name for each in free_seats()}


@pytest.mark.parametrize("years", [-5, 5])
def test_a_clock_that_jumps_deletes_nothing(home, monkeypatch, years):
    shutil.copytree(ROOT / "tests/fixtures/client-6719910", home)
    seat(BREAKER, lost=time.time(), refused=True)
    (home / "seats/damaged.json").write_text("{")
    kept = {path for path in home.glob("*/*") if path.suffix != ".lock"}
    before = offered()
    with monkeypatch.context() as jumped:
        then = time.time() + years * 365 * DAY
        jumped.setattr(time, "time", lambda: then)
        assert len(offered()) >= 6  # those with a match or a race to finish
    assert all(path.exists() for path in kept) and offered() == before


def test_an_unfinished_game_is_offered_for_ever_and_only_the_oldest_of_the_rest_go(home, monkeypatch):
    monkeypatch.setattr(seats, "STALE_KEPT", 2)
    on_offer = {seat(BREAKER, played=LONG_AGO, lost=LONG_AGO), seat(BREAKER, terms=None)}
    stale = {seat(BREAKER, terms=None, played=LONG_AGO + 2), seat(Plan("attempt"), played=LONG_AGO + 1)}
    seat(Plan("racer"), out="left", played=LONG_AGO)
    assert offered() == on_offer
    assert {path.name for path in home.glob("seats/*.json")} == on_offer | stale


def test_leftovers_go_unless_a_running_client_has_them(home):
    starting = SeatFile.new(SOLO, None)
    seat(SOLO)  # Its store is gone.
    (home / "solo").mkdir()
    (home / "seats/later.json").write_text('{"version": 99}')
    for name in "seats/.unfinished-x", "seats/orphan.lock", "solo/orphan.sqlite3", "solo/orphan.sqlite3-wal":
        (home / name).write_text("{")
    starting.store.write_text("in use")
    for path in home.glob("*/*"):
        os.utime(path, (LONG_AGO, LONG_AGO))
    assert offered() == set()
    left = {path.name for path in home.glob("*/*")}
    assert left == {"later.json", starting.store.name, f"{starting.path.stem}.lock"}
