import time

import pytest

from tests.support.challenges import BERLIN, at
from tests.support.racing import HUGE
from tests.support.world import World


@pytest.fixture
def trio(world):
    """Ann hosts, and round 1 of 2 has started."""
    ann = world.enter("Ann", rules=HUGE, rounds=2)
    bob, cy = world.enter("Bob"), world.enter("Cy")
    ann.order("start")
    return ann, bob, cy


@pytest.fixture
def set_zone(monkeypatch):
    def move_to(zone):
        monkeypatch.setenv("TZ", zone)
        time.tzset()

    yield move_to
    monkeypatch.undo()
    time.tzset()


@pytest.fixture
def dated_world(set_zone, tmp_path):
    """A server in Berlin, at noon on a Monday."""
    set_zone(BERLIN)
    world = World(feed=True, path=tmp_path / "store", now=at("2026-12-28 12:00"))
    yield world
    world.disk.close()
