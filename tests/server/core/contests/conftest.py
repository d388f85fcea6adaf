import pytest

from tests.support.racing import HUGE


@pytest.fixture
def trio(world):
    """Ann hosts, and round 1 of 2 has started."""
    ann = world.enter("Ann", rules=HUGE, rounds=2)
    bob, cy = world.enter("Bob"), world.enter("Cy")
    ann.order("start")
    return ann, bob, cy
