"""Sockets in, frames to the core.

This drives websockets' Sans-I/O layer, because its asyncio API costs a task switch for every
message. The library parses; timeouts, keepalive and back-pressure are here.
"""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import CONNECTING, OPEN
from websockets.server import ServerProtocol

from mastermind_shared.errors import BadMessage, TooFast
from mastermind_shared.protocol import Error
from mastermind_shared.wire import MAX_FRAME, encode

from ..core.engine import Engine
from ..core.peer import Peer
from ..limits import FLOOD, MAX_HANDSHAKE_BYTES, SPARE_SOCKETS, Limits
from .framing import is_one_frame, short_text, text_frame
from .pages import Pages, select_subprotocol

_DATA = Opcode.TEXT, Opcode.BINARY, Opcode.CONT


class Listener:
    def __init__(self, engine: Engine, limits: Limits, pages: Pages) -> None:
        self.engine = engine
        self.limits = limits
        self.pages = pages
        self.loop = asyncio.get_running_loop()
        self.connections: set[Connection] = set()
        self.opening_or_closing: dict[Connection, None] = {}  # oldest first
        self.empty = asyncio.Event()
        self._server: asyncio.Server

    async def start(self, sock: socket.socket) -> None:
        self._server = await self.loop.create_server(lambda: Connection(self), sock=sock, backlog=4096)

    async def stop(self) -> None:
        self._server.close()
        for connection in list(self.opening_or_closing):
            connection.abort()
        for connection in list(self.connections):
            connection.close(CloseCode.GOING_AWAY, "the server is stopping")
        if self.opening_or_closing:
            self.empty.clear()
            await self.empty.wait()


class Connection(Peer, asyncio.Protocol):
    __slots__ = (
        "_aligned",
        "_count",
        "_listener",
        "_parts",
        "_second",
        "_silence",
        "_timer",
        "_transport",
        "_ws",
    )

    def __init__(self, listener: Listener) -> None:
        super().__init__("")
        self._listener = listener
        self._ws = ServerProtocol(max_size=MAX_FRAME, select_subprotocol=select_subprotocol)
        self._aligned = False  # open, and every read so far has ended where a frame does
        self._parts: Frame | None = None  # a fragmented message so far
        self._second = listener.loop.time()  # when the rate limit's current second began
        self._count = 0  # bytes during the handshake, and then messages in that second
        self._silence = 0  # keepalive checks since the last byte

    # What the core calls

    def send(self, frames: list[bytes]) -> None:
        if self._ws.state is OPEN:
            self._queue(b"".join(map(text_frame, frames)))

    def close(self, code: int, reason: str) -> None:
        if self._ws.state is OPEN:
            self._ws.send_close(code, reason)
            self._write()
            self._wind_down()

    def abort(self) -> None:
        self._listener.opening_or_closing.pop(self, None)
        self._transport.abort()

    # What the event loop calls

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        listener = self._listener
        self._transport = cast(asyncio.Transport, transport)
        self.address = (transport.get_extra_info("peername") or ("",))[0]
        self._timer = listener.loop.call_later(listener.limits.handshake, self.abort)
        listener.opening_or_closing[self] = None
        if (
            len(listener.connections) + len(listener.opening_or_closing)
            > listener.limits.connections + SPARE_SOCKETS
        ):
            next(iter(listener.opening_or_closing)).abort()

    def data_received(self, data: bytes) -> None:
        ws = self._ws
        self._silence = 0
        if self._aligned:
            self._aligned = is_one_frame(data)
            if self._aligned and not self._parts and (message := short_text(data)):
                self._receive(message)
                return
        elif ws.state is CONNECTING:
            self._count += len(data)
            if self._count > MAX_HANDSHAKE_BYTES:
                self.abort()
                return
        ws.receive_data(data)
        for event in ws.events_received():
            if isinstance(event, Request):
                self._open(event)
                self._aligned = data.endswith(b"\r\n\r\n")
            elif isinstance(event, Frame) and event.opcode in _DATA and self in self._listener.connections:
                self._assemble(event)
        self._write()
        if ws.state is not OPEN:
            self._wind_down()

    def connection_lost(self, error: Exception | None) -> None:
        self._ws.receive_eof()
        self._wind_down()
        self._timer.cancel()
        self._listener.opening_or_closing.pop(self, None)
        if not self._listener.opening_or_closing:
            self._listener.empty.set()

    # The rest

    def _open(self, request: Request) -> None:
        listener, ws = self._listener, self._ws
        if ws.state is not CONNECTING:  # it was followed by garbage
            return
        ws.send_response(listener.pages.answer(request) or ws.accept(request))
        if ws.state is not OPEN:
            return
        if len(listener.connections) >= listener.limits.connections:
            self._write()
            self.send([encode(Error("server_full", "this server is full; try again later"))])
            self.close(CloseCode.TRY_AGAIN_LATER, "the server is full")
            return
        self._count = 0
        listener.opening_or_closing.pop(self, None)
        listener.connections.add(self)
        self._after(listener.limits.ping, self._check)

    def _assemble(self, frame: Frame) -> None:
        if self._parts:
            frame = Frame(self._parts.opcode, bytes(self._parts.data) + frame.data, frame.fin)
        self._parts = None if frame.fin else frame
        if frame.fin:
            self._receive(bytes(frame.data), binary=frame.opcode is Opcode.BINARY)

    def _receive(self, message: bytes, binary: bool = False) -> None:
        listener = self._listener
        now, rate = listener.loop.time(), listener.limits.rate
        if now - self._second >= 1:
            self._second, self._count = now, 0
        self._count += 1
        if rate and self._count > rate:
            listener.engine.refuse(
                self, message, TooFast(f"at most {rate} messages a second; wait and resend")
            )
            if self._count == rate + FLOOD:  # even refusals take time from other games
                self._transport.pause_reading()
                listener.loop.call_later(1, self._read_again)
        elif binary:
            listener.engine.refuse(self, message, BadMessage("send JSON in text frames, not binary ones"))
        else:
            listener.engine.submit((self, message))

    def _read_again(self) -> None:
        if not self._transport.is_closing():
            self._transport.resume_reading()

    def _write(self) -> None:
        """Send what the library has to say: handshakes, pings, pongs and closing."""
        for data in self._ws.data_to_send():
            if data:
                self._queue(data)
            elif not self._transport.is_closing():
                with suppress(OSError):  # the other end may have gone already
                    self._transport.write_eof()

    def _queue(self, data: bytes) -> None:
        transport = self._transport
        if not transport.is_closing():
            transport.write(data)
            if transport.get_write_buffer_size() > self._listener.limits.backlog:
                self.abort()

    def _check(self) -> None:
        limits = self._listener.limits
        self._after(limits.ping, self._check)
        self._silence += 1
        if self._silence > 2:
            self.abort()
        elif self.place is None and self._listener.loop.time() - self._second > limits.idle:
            self.close(CloseCode.POLICY_VIOLATION, "idle with no seat")
        elif self._silence == 2:
            self._ws.send_ping(b"")
            self._write()

    def _wind_down(self) -> None:
        """The core hears at once; the other end gets a moment to read the reason and hang up."""
        listener, self._aligned = self._listener, False
        if self in listener.connections:
            listener.connections.remove(self)
            listener.opening_or_closing[self] = None
            listener.engine.disconnect(self)
            self._after(listener.limits.closing, self.abort)

    def _after(self, seconds: float, action: Callable[[], None]) -> None:
        self._timer.cancel()
        self._timer = self._listener.loop.call_later(seconds, action)
