"""Reads server addresses, as people write them and as URLs."""

import ipaddress
import re
from urllib.parse import parse_qsl, urlsplit

from .errors import UsageError
from .protocol import PORT

_SCHEMES = {"ws": "ws", "http": "ws", "wss": "wss", "https": "wss"}
_HOST = re.compile(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?|[0-9a-f:.]*:[0-9a-f:.]*(%\w+)?")


def host_port(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def server_url(address: str) -> str:
    """Returns the WebSocket URL for any form of address.

    >>> server_url("lunch.local"), server_url("https://example.org/")
    ('ws://lunch.local:1296/ws', 'wss://example.org/ws')
    """
    text = address.strip()
    bare = "://" not in text
    if bare and text.count(":") > 1 and "[" not in text:
        text = f"[{text}]"
    try:
        parts = urlsplit(f"ws://{text}" if bare else text)
        host = parts.hostname or ""
        port = parts.port
        if parts.scheme not in _SCHEMES or not _HOST.fullmatch(host) or port == 0 or not text.isprintable():
            raise ValueError(address)
    except ValueError:
        raise UsageError(
            f"{address!r} is not a server address; use host, host:port or a URL such as ws://host:{PORT}/ws"
        ) from None
    place = host_port(host, port or PORT) if bare else parts.netloc
    path = parts.path.rstrip("/")
    if not path or (parts.scheme.startswith("http") and not path.endswith("/ws")):
        path += "/ws"
    return f"{_SCHEMES[parts.scheme]}://{place}{path}"


def invitation_in(address: str) -> dict[str, str]:
    """Returns what a link from the page asks for.

    >>> invitation_in("http://lunch.local:1296/?room=a+b&watch")
    {'room': 'a b', 'watch': ''}
    """
    return dict(parse_qsl(address.strip().partition("#")[0].partition("?")[2], keep_blank_values=True))


def short_address(url: str) -> str:
    """Returns the least that a person must type to reach `url`."""
    plain = re.fullmatch(r"ws://([^/]+:\d+)/ws", url)
    return plain[1].removesuffix(f":{PORT}") if plain else url


def page_url(url: str) -> str:
    return "http" + url.removeprefix("ws").removesuffix("ws")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
