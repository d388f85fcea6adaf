"""Telling the LAN that this server is here."""

import asyncio
import logging

from zeroconf import ServiceInfo
from zeroconf.asyncio import AsyncZeroconf

from mastermind_shared.protocol import SERVICE

log = logging.getLogger("mastermind")


async def advertise(name: str, server_id: str, addresses: list[str], port: int, url: str | None) -> None:
    """Runs until cancelled. Players see the `name` property, so two servers can share a name."""
    try:
        info = ServiceInfo(
            SERVICE,
            f"mastermind-{server_id}-{port}.{SERVICE}",
            port=port,
            properties={"name": name, **({"url": url} if url else {})},
            server=f"mastermind-{server_id}.local.",
            parsed_addresses=addresses,
        )
        async with AsyncZeroconf(interfaces=addresses) as zeroconf:
            await zeroconf.async_register_service(info, allow_name_change=True)
            await asyncio.Future()
    except Exception as error:  # whatever the network lacks, the game goes on
        log.warning("cannot advertise on this network (%s); players need --server", error)
