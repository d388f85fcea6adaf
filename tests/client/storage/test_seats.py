"""Which saved seats are kept."""

import os
import shutil
import time

from mastermind_client.plan import Plan
from mastermind_client.storage.seats import KEEP_LOST, SeatFile, free_seats
from tests.client.flows import (
    SOLO,
)
from tests.support.processes import ROOT


def test_only_what_can_never_be_resumed_is_pruned(home):
    shutil.copytree(ROOT / "tests/fixtures/format-1", home)
    long_ago, lan = time.time() - KEEP_LOST - 60, Plan("duel", "breaker")

    def seat(plan, **facts):
        made = SeatFile.new(plan, None)
        for field, value in ({"terms": plan.terms} | facts).items():
            setattr(made.saved, field, value)
        made.save()
        made.release()
        return made.path.name

    kept = {
        "33898fe16c14afb6.json",
        seat(lan, played=long_ago),
        seat(lan, lost=time.time()),
        seat(lan, terms=None),
    }
    seat(SOLO), seat(lan, lost=long_ago), seat(lan, terms=None, played=long_ago)
    (home / "seats/later.json").write_text('{"version": 99}')
    for name in "seats/damaged.json", "seats/orphan.lock", "solo/orphan.sqlite3", "solo/orphan.sqlite3-wal":
        (home / name).write_text("{")
    for path in home.glob("*/*"):
        os.utime(path, (long_ago, long_ago))
    assert {seat.path.name for seat in free_seats()} == kept
    assert {path.name for path in home.glob("seats/*.json")} == kept | {"later.json"}
    assert [path.name for path in home.glob("solo/*")] == ["33898fe16c14afb6.sqlite3"]
    assert not (home / "seats/orphan.lock").exists()
