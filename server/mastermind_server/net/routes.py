"""Answers plain HTTP on the game's port, and decides who may open a WebSocket there."""

import re
from collections.abc import Callable, Coroutine, Sequence
from http import HTTPStatus
from typing import get_args
from urllib.parse import urlsplit

from websockets.datastructures import Headers
from websockets.http11 import Request, Response
from websockets.typing import Subprotocol

from mastermind_shared.address import is_loopback
from mastermind_shared.errors import BadMessage
from mastermind_shared.protocol import SUBPROTOCOL
from mastermind_shared.wire import encode

from ..coach import Ask, Topic
from . import page
from .invitations import FRAGMENT_HEADER, invitation

_TEXT = "text/plain; charset=utf-8"
_JSON = "application/json"
_TOPICS: dict[str, Topic] = {f"/coach/{topic}": topic for topic in get_args(Topic)}
_POLICY_HOST = re.compile(r"[a-z0-9.-]{1,253}(:[0-9]{1,5})?")  # a policy cannot name an IPv6 address


def _authority(url: str) -> str:
    return url.lower().partition("://")[2].partition("/")[0]


def select_subprotocol(_: object, offered: Sequence[Subprotocol]) -> Subprotocol | None:
    return Subprotocol(SUBPROTOCOL) if SUBPROTOCOL in offered else None


class Routes:
    """`own_urls` gives the server's ws:// URLs for other devices, the likeliest first."""

    def __init__(
        self,
        public_url: str | None,
        own_urls: Callable[[], Sequence[str]] = tuple,
        healthy: Callable[[], bool] = lambda: True,
        coach: Ask | None = None,
    ) -> None:
        self._public = [public_url] if public_url else []
        self._own_urls = own_urls
        self._healthy = healthy
        self._coach = coach

    def answer(
        self, request: Request, address: str = ""
    ) -> Response | Coroutine[None, None, Response] | None:
        """Returns the response, now or later, or None to go on with a WebSocket handshake."""
        path, _, query = request.path.partition("?")
        hosts = [host.lower() for host in request.headers.get_all("Host")[:1]]
        hosts += map(_authority, self._public)
        if path == "/ws":
            if all(_authority(origin) in hosts for origin in request.headers.get_all("Origin")):
                return None
            reply = HTTPStatus.FORBIDDEN, _TEXT, b"Only this server's own page may connect.\n"
        elif request.method not in ("GET", "HEAD"):
            reply = HTTPStatus.METHOD_NOT_ALLOWED, _TEXT, b"Use GET.\n"
        elif path == "/healthz" and self._healthy():
            reply = HTTPStatus.OK, _TEXT, b"ok\n"
        elif path == "/healthz":
            reply = HTTPStatus.SERVICE_UNAVAILABLE, _TEXT, b"The store is failing.\n"
        elif path == "/invitation.json":
            reply = self._invite(request, query, hosts)
        elif self._coach and path in _TOPICS:
            return _from_coach(self._coach, _TOPICS[path], query, address, request, hosts)
        elif file := page.files(self._coach is not None).get(path):
            return _send_file(request, hosts, file)
        else:
            reply = HTTPStatus.NOT_FOUND, _TEXT, b"Not found.\n"
        return _respond(request, hosts, *reply)

    def _invite(self, request: Request, query: str, hosts: list[str]) -> tuple[HTTPStatus, str, bytes]:
        fragment = "".join(request.headers.get_all(FRAGMENT_HEADER))
        try:
            return HTTPStatus.OK, _JSON, invitation(self._address_for_others(hosts), query, fragment)
        except BadMessage as error:
            return HTTPStatus.BAD_REQUEST, _JSON, encode({"message": str(error)})

    def _address_for_others(self, hosts: list[str]) -> str | None:
        """Returns one of the server's own addresses or, with none, the one that the asker used."""
        own = [
            url for url in self._public or self._own_urls() if not is_loopback(urlsplit(url).hostname or "")
        ]
        if own:
            return next((url for url in own if _authority(url) in hosts), own[0])
        return f"ws://{hosts[0]}/ws" if hosts and _POLICY_HOST.fullmatch(hosts[0]) else None


async def _from_coach(
    ask: Ask, topic: Topic, query: str, address: str, request: Request, hosts: list[str]
) -> Response:
    status, body = await ask(topic, query, address)
    response = _respond(request, hosts, HTTPStatus(status), _JSON, body)
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        response.headers["Retry-After"] = "2"
    return response


def _send_file(request: Request, hosts: list[str], file: page.File) -> Response:
    """Sends it unless the browser has this very version, which it asks about on every visit."""
    headers = {"ETag": f'W/"{file.version}"', "Vary": "Accept-Encoding"}
    known = file.version in "".join(request.headers.get_all("If-None-Match"))
    packed = "gzip" in "".join(request.headers.get_all("Accept-Encoding"))
    status = HTTPStatus.NOT_MODIFIED if known else HTTPStatus.OK
    response = _respond(request, hosts, status, file.content_type, file.gzipped if packed else file.body)
    response.headers.update(headers | {"Content-Encoding": "gzip"} if packed else headers)
    return response


def _policy(hosts: list[str]) -> str:
    """Returns the page's policy with the socket named, as Safari 15 does not count that as 'self'."""
    named = filter(_POLICY_HOST.fullmatch, dict.fromkeys(hosts))
    return page.policy() + "".join(f" ws://{host} wss://{host}" for host in named)


def _respond(
    request: Request, hosts: list[str], status: HTTPStatus, content_type: str, body: bytes
) -> Response:
    headers = {
        "Allow": "GET, HEAD",
        "Cache-Control": "no-cache",
        "Connection": "close",
        "Content-Length": str(len(body)),
        "Content-Security-Policy": _policy(hosts),
        "Content-Type": content_type,
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
    }
    bare = request.method == "HEAD" or status == HTTPStatus.NOT_MODIFIED
    return Response(status, status.phrase, Headers(headers), b"" if bare else body)
