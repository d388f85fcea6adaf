"""Finds a server when no address is given."""

import asyncio
import os
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

from mastermind_shared import MastermindError
from mastermind_shared.address import host_port, is_loopback, server_url
from mastermind_shared.command import discovery_is_on
from mastermind_shared.protocol import PORT, SERVICE
from mastermind_shared.text import MAX_LABEL, printable

from .exchange import Refused
from .link import ask_lobby

LOOK_FOR = 2.5  # seconds, while nothing answers
STRAGGLERS = 1.2  # seconds after the first answer; a responder may hold its own back for one


class Found(NamedTuple):
    name: str
    url: str


def local_url() -> str:
    """Returns where a server on this machine would be."""
    return server_url(f"127.0.0.1:{os.environ.get('MASTERMIND_PORT', '').lstrip('0') or PORT}")


async def find_servers() -> list[Found]:
    """Returns the server on this machine if there is one, and otherwise those on the LAN."""
    if await answers(local := local_url()):
        return [Found("this machine", local)]
    if discovery_is_on():
        with suppress(OSError, RuntimeError):  # no network, or none with multicast
            return await _browse()
    return []


async def url_for_others(url: str) -> str:
    """Returns the LAN address of a server on this machine, if it answers there."""
    parts = urlsplit(url)
    if parts.scheme == "ws" and parts.port and is_loopback(parts.hostname or "") and discovery_is_on():
        from .embedded import reachable_at

        if await answers(lan := server_url(host_port(reachable_at("0.0.0.0")[0], parts.port))):
            return lan
    return url


async def answers(url: str) -> bool:
    try:
        await ask_lobby(url, timeout=1)
    except Refused:
        return True
    except MastermindError:
        return False
    return True


async def _browse() -> list[Found]:
    from zeroconf import ServiceStateChange
    from zeroconf.asyncio import AsyncServiceBrowser, AsyncZeroconf

    found: dict[str, Found] = {}
    first = asyncio.Event()
    lookups: list[asyncio.Task[None]] = []

    async def look_up(service: str) -> None:
        info = await lan.async_get_service_info(SERVICE, service, timeout=1500)
        if info is None or not info.port:
            return
        about = info.decoded_properties
        addresses = [about.get("url"), *(host_port(host, info.port) for host in info.parsed_addresses())]

        async def probe(address: str) -> None:
            # A host may advertise addresses that cannot be reached from here.
            with suppress(MastermindError):
                if await answers(url := server_url(address)):
                    found.setdefault(service, Found(printable(about.get("name") or "")[:MAX_LABEL], url))
                    first.set()

        await asyncio.gather(*(probe(address) for address in addresses[:8] if address))

    def on_change(name: str, state_change: ServiceStateChange, **_: object) -> None:
        if state_change is ServiceStateChange.Added:
            lookups.append(asyncio.create_task(look_up(name)))

    async with AsyncZeroconf() as lan, AsyncServiceBrowser(lan.zeroconf, SERVICE, handlers=[on_change]):
        with suppress(TimeoutError):
            await asyncio.wait_for(first.wait(), LOOK_FOR)
            await asyncio.sleep(STRAGGLERS)
        for lookup in lookups:
            lookup.cancel()
        await asyncio.gather(*lookups, return_exceptions=True)
    return sorted(found.values())
