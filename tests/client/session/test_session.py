"""A session against a real server, with no terminal."""

import asyncio
from contextlib import asynccontextmanager
from typing import get_args

import pytest

from mastermind_client.net.embedded import host_solo
from mastermind_client.plan import Plan
from mastermind_client.session.actions import Action, Stage
from mastermind_client.session.session import Session
from mastermind_shared import MastermindError
from mastermind_shared.rules import RuleChoices

HUGE = RuleChoices(pegs=8, symbols="1234567890")  # so that no guess wins by luck
SOLO = Plan("solo", "breaker", rules=HUGE)


class Front:
    interactive = True

    def __init__(self):
        self.notes = ""

    def changed(self, events):
        pass

    def note(self, text):
        self.notes += text + "\n"


@asynccontextmanager
async def running(plan, if_saved="ignore", **more):
    session = Session(plan, if_saved, front := Front(), **more)
    task = asyncio.create_task(session.run())

    async def reach(condition):
        async with asyncio.timeout(40):
            while not condition():
                assert not task.done(), task.result()
                await asyncio.sleep(0.005)

    session.front, session.reach, session.task = front, reach, task
    try:
        yield session
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)


@pytest.fixture
async def url(tmp_path):
    async with host_solo(tmp_path / "server/store.sqlite3") as server:
        yield server.local_url


def open_to(session):
    return {action for action in get_args(Action) if session.can(action)}


async def test_the_stages_and_open_actions_of_a_match(url):
    async with running(Plan("join", "setter", url, games=2)) as ann:
        assert ann.stage is Stage.IDLE
        await ann.reach(lambda: ann.stage is Stage.WAITING)
        assert open_to(ann) == set()
        async with running(Plan("join", "breaker", url)) as bob, running(Plan("watch", server=url)) as cy:
            await ann.reach(lambda: ann.stage is bob.stage is Stage.SEATED)
            assert (open_to(ann), open_to(bob)) == ({"play", "resign", "forfeit"}, {"resign", "forfeit"})
            ann.play("1234")
            assert not ann.can("play")
            await bob.reach(lambda: bob.need and ann.can("show_secret") and cy.game.state)
            assert open_to(bob) == {"play", "resign", "forfeit"}
            assert (cy.stage, open_to(cy)) == (Stage.WATCHING, set())
            with pytest.raises(MastermindError, match="only for games against the computer"):
                await bob.hint()
            bob.play("1234")
            await bob.reach(lambda: bob.can("review") and cy.can("review"))
            assert open_to(bob) == {"go_on", "show_secret", "review", "forfeit"}
            assert open_to(cy) == {"show_secret", "review"}
            await bob.forfeit()
            await ann.reach(lambda: ann.need == "rematch" and not ann.can_rematch)
            ann.go_on()
            await ann.reach(lambda: ann.stage is Stage.WAITING)


async def test_a_solo_seat_is_resumed_and_then_given_up():
    async with running(SOLO) as first:
        await first.reach(lambda: first.need)
        assert open_to(first) == {"play", "hint", "resign"}
        first.play("11111111")
        await first.reach(lambda: first.game.state.rows)
    async with running(SOLO, "resume") as second:
        await second.reach(lambda: second.stage is Stage.SEATED)
        assert second.game.state.rows == first.game.state.rows and "Resuming" in second.front.notes
    async with running(SOLO, "give up") as third:
        await third.reach(lambda: third.stage is Stage.SEATED)
        assert not third.game.state.rows and "given up" in third.front.notes
