"""Plain HTTP on the game's port: the health check, the web page, and who may open a WebSocket."""

from collections.abc import Sequence
from functools import cache
from http import HTTPStatus
from pathlib import Path

from websockets.datastructures import Headers
from websockets.http11 import Request, Response
from websockets.typing import Subprotocol

from mastermind_shared.protocol import SUBPROTOCOL
from mastermind_shared.rules import PRESETS
from mastermind_shared.wire import encode

_TEXT = "text/plain; charset=utf-8"
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


@cache
def _routes() -> dict[str, tuple[str, bytes]]:
    """Everything that can be fetched. A request's path is only ever a key, never a file name."""
    files = (file for file in Path(__file__).with_name("web").glob("*") if file.suffix in _TYPES)
    return {
        **{
            f"/{file.name.removesuffix('index.html')}": (_TYPES[file.suffix], file.read_bytes())
            for file in files
        },
        "/presets.json": ("application/json", encode(list(PRESETS.values()))),
        "/healthz": (_TEXT, b"ok\n"),
    }


def _authority(url: str) -> str:
    return url.lower().partition("://")[2].partition("/")[0]


def select_subprotocol(_: object, offered: Sequence[Subprotocol]) -> Subprotocol | None:
    return Subprotocol(SUBPROTOCOL) if SUBPROTOCOL in offered else None


class Pages:
    def __init__(self, public_url: str | None) -> None:
        self._public = [_authority(public_url)] if public_url else []

    def answer(self, request: Request) -> Response | None:
        """The response, or None to go on with a WebSocket handshake."""
        path = request.path.partition("?")[0]
        if path == "/ws":
            own = [host.lower() for host in request.headers.get_all("Host")] + self._public
            if all(_authority(origin) in own for origin in request.headers.get_all("Origin")):
                return None
            return _respond(
                request, HTTPStatus.FORBIDDEN, _TEXT, b"Only this server's own page may connect.\n"
            )
        if request.method not in ("GET", "HEAD"):
            return _respond(request, HTTPStatus.METHOD_NOT_ALLOWED, _TEXT, b"Use GET.\n")
        if path in _routes():
            return _respond(request, HTTPStatus.OK, *_routes()[path])
        return _respond(request, HTTPStatus.NOT_FOUND, _TEXT, b"Not found.\n")


def _respond(request: Request, status: HTTPStatus, content_type: str, body: bytes) -> Response:
    headers = {
        "Allow": "GET, HEAD",
        "Cache-Control": "no-cache",
        "Connection": "close",
        "Content-Length": str(len(body)),
        "Content-Security-Policy": _POLICY,
        "Content-Type": content_type,
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
    }
    return Response(status, status.phrase, Headers(headers), b"" if request.method == "HEAD" else body)
