"""A spectator."""

import asyncio

import pytest

from mastermind_client.plan import Plan
from mastermind_shared import protocol as p
from tests.client.flows import (
    URL,
    match,
    running,
)
from tests.client.states import state
from tests.support.sockets import pair


async def test_a_spectator_moves_on_once_the_players_have_left(url, monkeypatch):
    monkeypatch.setattr("mastermind_client.session.watch.LINGER", 0)
    async with running(Plan("watch", server=url)) as watcher:
        for names in ("Ann", "Bob"), ("Cy", "Di"):
            async with match(url, names):
                await watcher.reach(
                    lambda names=names: (
                        watcher.game.state and watcher.game.state.players.setter.name == names[0]
                    )
                )


@pytest.mark.slow
async def test_a_spectator_who_waits_for_a_game_outlasts_a_restart(server, connect, monkeypatch):
    monkeypatch.setattr("mastermind_client.session.watch.RETRY_AFTER", 0.05)
    async with running(Plan("watch", server=server.url)) as cy:
        await cy.reach(lambda: "Waiting for one" in cy.ui.notes)
        await asyncio.to_thread(server.close)
        await cy.reach(lambda: "Reconnecting" in cy.ui.notes)
        await asyncio.to_thread(server.start)
        _, _, game = pair(connect, server.url, "1234")
        await cy.reach(lambda: cy.game.state)
        assert cy.game.state.game == game and cy.ui.notes.count("Reconnecting") == 1


async def test_a_spectator_whose_game_is_gone_is_told_so_and_follows_the_next(script, monkeypatch):
    games = ["g1", "g2"]

    async def pick_game(flow):
        return games.pop(0)

    monkeypatch.setattr("mastermind_client.session.watch.Watch._pick_game", pick_game)
    script(state(role="spectator"), p.Error("unknown_game", "a private one needs its room", 0))
    script(state(role="spectator", game="g2"))
    async with running(Plan("watch", server=URL)) as flow:
        await flow.reach(lambda: flow.game.state and flow.game.state.game == "g2")
        assert "no longer has the game" in flow.ui.notes and "private" not in flow.ui.notes
