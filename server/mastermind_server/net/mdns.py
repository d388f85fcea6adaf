"""Tells the LAN that this server is here."""

import logging

from zeroconf import ServiceInfo
from zeroconf.asyncio import AsyncZeroconf

from mastermind_shared.address import is_loopback
from mastermind_shared.protocol import SERVICE

from .addresses import Addresses

log = logging.getLogger("mastermind")
# It would print a traceback for each goodbye that it cannot send from an address that has gone.
logging.getLogger("zeroconf").setLevel(logging.ERROR)


async def advertise(name: str, server_id: str, addresses: Addresses) -> None:
    """Runs until cancelled, and begins again on each network that the machine joins."""
    while True:
        hosts = addresses.hosts
        try:
            if not all(map(is_loopback, hosts)):
                async with AsyncZeroconf(interfaces=hosts) as zeroconf:
                    service = _service(name, server_id, addresses)
                    await zeroconf.async_register_service(service, allow_name_change=True)
                    await addresses.change_from(hosts)
        except Exception as error:  # whatever the network lacks, the game goes on
            log.warning("cannot advertise on this network (%s); players need --server", error)
        await addresses.change_from(hosts)


def _service(name: str, server_id: str, addresses: Addresses) -> ServiceInfo:
    """Players see the `name` property, so two servers can share a name."""
    return ServiceInfo(
        SERVICE,
        f"mastermind-{server_id}-{addresses.port}.{SERVICE}",
        port=addresses.port,
        properties={"name": name, **({"url": addresses.public_url} if addresses.public_url else {})},
        server=f"mastermind-{server_id}.local.",
        parsed_addresses=addresses.hosts,
    )
