"""Finding a server, and hosting one."""

import asyncio

from mastermind_client.net.discovery import url_for_others
from mastermind_client.plan import Plan
from mastermind_client.session.flow import Launch
from mastermind_client.session.run import run
from mastermind_server.app import run_server
from mastermind_server.settings import Settings
from tests.client.flows import (
    Front,
    type_in,
)
from tests.support.processes import free_port


async def test_a_server_on_this_machine_is_passed_on_by_its_address_on_the_lan(tmp_path, monkeypatch):
    """Here the LAN is another loopback address, and nothing is advertised or browsed."""
    monkeypatch.delenv("MASTERMIND_DISCOVERY")
    monkeypatch.setattr("mastermind_client.net.embedded.reachable_at", lambda bound: ["127.0.0.2"])
    port = free_port()
    local = f"ws://127.0.0.1:{port}/ws"
    assert await url_for_others(local) == local
    async with run_server(Settings(tmp_path / "lan/store.sqlite3", "127.0.0.2", port)):
        assert await url_for_others(local) == f"ws://127.0.0.2:{port}/ws"


async def test_a_host_who_goes_on_to_a_challenge_keeps_the_server_and_its_guests(connect):
    async def show(flow):
        Front(flow)
        if flow.plan.kind == "opener":
            seen.append(flow.servers.connections)
            return
        playing = asyncio.create_task(flow.run())
        await flow.until(lambda: flow.game.waiting)
        guest = await asyncio.to_thread(connect, flow.url)
        guest.send("play", role="breaker")
        await flow.until(lambda: flow.can_play)
        flow.resign()
        await flow.until(lambda: flow.can_go_on)
        await type_in(flow, "/challenge")
        await playing

    seen = []
    await run(Launch(Plan("duel", "setter", serve=True)), show)
    assert seen == [1]
