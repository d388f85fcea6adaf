"""Opens the listening socket, and finds the addresses at which others can reach it."""

import asyncio
import errno
import logging
import re
import socket
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

from mastermind_shared.address import host_port, is_loopback, short_address
from mastermind_shared.errors import MastermindError

log = logging.getLogger("mastermind")

WILDCARDS = ("0.0.0.0", "::")
LOOK_EVERY = 3  # seconds
# The adapters of VPNs, containers and virtual machines, as Linux, macOS and Windows name them.
_VIRTUAL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|docker|br-|veth|virbr|vmnet|vbox)|vpn|tailscale|wireguard|wintun|virtual",
    re.IGNORECASE,
)


class _ListeningSocket(socket.socket):
    def accept(self) -> tuple[socket.socket, Any]:
        """Accepts quietly.

        On Windows it can fail because the caller hung up, and asyncio would print that.
        """
        try:
            return super().accept()
        except OSError as error:
            if error.errno in (errno.ECONNRESET, errno.ENOTCONN):
                raise ConnectionAbortedError from error
            raise


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        sock = socket.create_server((host.strip("[]"), port), family=family, dualstack_ipv6=host == "::")
        return _ListeningSocket(family, socket.SOCK_STREAM, fileno=sock.detach())
    except (OSError, UnicodeError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise MastermindError(
                f"port {port} is already in use; stop what uses it, or choose another with --port"
                " or MASTERMIND_PORT"
            ) from None
        raise MastermindError(
            f"cannot listen on {host} port {port} ({error}); check --host and --port"
        ) from None


def reachable_at(bound: str) -> list[str]:
    """Returns the addresses to give to others, the likeliest first."""
    if bound not in WILDCARDS:
        return [bound]
    import ifaddr

    default = _with_the_default_route()
    ranks = {}
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            if isinstance(ip.ip, str) and not is_loopback(ip.ip):
                # A VPN often holds the default route. Its network may have room for nobody else.
                virtual = bool(_VIRTUAL.search(adapter.nice_name)) or ip.network_prefix > 30
                ranks[ip.ip] = virtual, ip_address(ip.ip).is_link_local, ip.ip != default
    return sorted(ranks, key=ranks.__getitem__) or ["127.0.0.1"]


def _with_the_default_route() -> str | None:
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # This sends nothing. It only makes the system choose a route.
        return str(probe.getsockname()[0])
    return None


def url(host: str, port: int) -> str:
    return f"ws://{host_port(host, port)}/ws"


class Addresses:
    """Knows where others can reach the server now. A laptop's addresses change with its Wi-Fi."""

    def __init__(self, bound: str, port: int, public_url: str | None) -> None:
        self.hosts = reachable_at(bound)
        self.port = port
        self.public_url = public_url
        self._bound = bound
        self._changed = asyncio.Event()

    def urls(self) -> list[str]:
        return [self.public_url] if self.public_url else [url(host, self.port) for host in self.hosts]

    async def change_from(self, hosts: list[str]) -> None:
        while self.hosts == hosts:
            await self._changed.wait()

    async def follow(self) -> None:
        while self._bound in WILDCARDS:
            await asyncio.sleep(LOOK_EVERY)
            old_hosts = self.hosts
            old_url = self.urls()[0]
            with suppress(OSError):
                # The system may be slow to say.
                self.hosts = await asyncio.to_thread(reachable_at, self._bound)
            if self.hosts != old_hosts:
                self._changed.set()
                self._changed.clear()
            if self.urls()[0] != old_url:
                log.info("the network changed; players now use --server %s", short_address(self.urls()[0]))
