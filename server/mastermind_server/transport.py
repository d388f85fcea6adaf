"""WebSockets in, frames to the core."""

import asyncio
import socket

from websockets.asyncio.server import Server, ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from mastermind_shared.errors import BadMessage, TooFast
from mastermind_shared.protocol import Error
from mastermind_shared.wire import MAX_FRAME, encode

from .core import Core
from .limits import Limits
from .pages import Pages, select_subprotocol
from .peer import Peer


class Connection(Peer):
    __slots__ = ("_backlog", "_closing", "_socket")

    def __init__(self, websocket: ServerConnection, backlog: int) -> None:
        super().__init__(websocket.remote_address[0])
        self._socket = websocket
        self._backlog = backlog

    def send(self, frame: bytes) -> None:
        broadcast((self._socket,), frame, text=True)
        if self._socket.transport.get_write_buffer_size() > self._backlog:
            self._socket.transport.abort()

    def close(self, code: int, reason: str) -> None:
        self._closing = asyncio.create_task(self._socket.close(code, reason))


class Listener:
    def __init__(self, core: Core, limits: Limits, pages: Pages) -> None:
        self.connections: set[Connection] = set()
        self._core = core
        self._limits = limits
        self._pages = pages
        self._server: Server

    async def start(self, sock: socket.socket) -> None:
        def process_request(_: ServerConnection, request: Request) -> Response | None:
            return self._pages.answer(request)

        self._server = await serve(
            self._serve,
            sock=sock,
            backlog=4096,
            process_request=process_request,
            select_subprotocol=select_subprotocol,
            compression=None,
            max_size=MAX_FRAME,
            open_timeout=self._limits.handshake,
            ping_interval=self._limits.ping,
            ping_timeout=self._limits.ping,
            close_timeout=2,
        )

    async def stop(self) -> None:
        self._server.close()
        await self._server.wait_closed()

    async def _serve(self, websocket: ServerConnection) -> None:
        peer = Connection(websocket, self._limits.backlog)
        if len(self.connections) >= self._limits.connections:
            peer.send(encode(Error("server_full", "this server is full; try again later")))
            return
        self.connections.add(peer)
        now = asyncio.get_running_loop().time
        second, count, rate = 0.0, 0, self._limits.rate
        try:
            async for frame in websocket:
                if now() - second >= 1:
                    second, count = now(), 0
                count += 1
                if isinstance(frame, bytes):
                    self._core.refuse(peer, frame, BadMessage("send JSON in text frames"))
                elif rate and count > rate:
                    self._core.refuse(peer, frame.encode(), TooFast(f"at most {rate} messages a second"))
                else:
                    self._core.submit((peer, frame.encode()))
        except ConnectionClosed:
            pass
        finally:
            self.connections.discard(peer)
            self._core.disconnect(peer)
