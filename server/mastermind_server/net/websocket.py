"""Takes frames from the sockets to the core, and back.

This drives websockets' Sans-I/O layer, because its asyncio API costs a task switch for every
message. The library parses; timeouts, keepalive and back-pressure are here.

One read can hold 40,000 frames. So the library is given one frame at a time, and a connection that
has had its turn waits for the next tick of the loop.
"""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import CONNECTING, OPEN
from websockets.server import ServerProtocol

from mastermind_shared.errors import BadMessage, TooFast
from mastermind_shared.protocol import Error
from mastermind_shared.wire import MAX_FRAME, encode

from ..core.clock import Timer
from ..core.engine import Engine
from ..core.peer import Peer
from ..limits import FLOOD, MAX_HANDSHAKE_BYTES, SPARE_SOCKETS, TURN, Limits
from .framing import frame_end, short_text, text_frame
from .routes import Routes, select_subprotocol

_DATA = Opcode.TEXT, Opcode.BINARY, Opcode.CONT


class Listener:
    def __init__(self, engine: Engine, limits: Limits, routes: Routes) -> None:
        self.engine = engine
        self.limits = limits
        self.routes = routes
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
        "_between_messages",
        "_count",
        "_fed",
        "_listener",
        "_parts",
        "_second",
        "_silence",
        "_timer",
        "_transport",
        "_unread",
        "_waste",
        "_waste_began",
        "_ws",
    )

    def __init__(self, listener: Listener) -> None:
        super().__init__("")
        self._listener = listener
        self._ws = ServerProtocol(max_size=MAX_FRAME, select_subprotocol=select_subprotocol)
        self._unread = bytearray()  # from the start of a frame, or of a line of the handshake
        self._fed = 0  # how much of that the library has had
        self._between_messages = False  # open, with nothing unread and no message begun
        self._parts: Frame | None = None  # a fragmented message so far
        self._second = listener.loop.time()  # when the rate limit's current second began
        self._count = 0  # bytes during the handshake, and then messages in that second
        self._waste = 0  # pings, pongs, fragments and refused messages
        self._waste_began = self._second
        self._silence = 0  # keepalive checks since the last byte

    # What the core calls

    def send(self, frames: list[bytes]) -> None:
        if (self._between_messages or self._ws.state is OPEN) and not self._transport.is_closing():
            data = text_frame(frames[0]) if len(frames) == 1 else b"".join(map(text_frame, frames))
            self._transport.write(data)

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
        self._transport.set_write_buffer_limits(listener.limits.backlog)
        self.address = (transport.get_extra_info("peername") or ("",))[0]
        self._timer: Timer = listener.loop.call_later(listener.limits.handshake, self.abort)
        listener.opening_or_closing[self] = None
        if (
            len(listener.connections) + len(listener.opening_or_closing)
            > listener.limits.connections + SPARE_SOCKETS
        ):
            next(iter(listener.opening_or_closing)).abort()

    def data_received(self, data: bytes) -> None:
        self._silence = 0
        if self._between_messages and (message := short_text(data)):
            self._receive(message)
            if self._waste >= FLOOD:
                self._take_a_turn()
            return
        if self._ws.state is CONNECTING:
            self._count += len(data)
            if self._count > MAX_HANDSHAKE_BYTES:
                self.abort()
                return
        self._unread += data
        self._take_a_turn()

    def pause_writing(self) -> None:
        """Drops a connection whose backlog is full, as the other end has stopped reading."""
        self.abort()

    def connection_lost(self, error: Exception | None) -> None:
        self._ws.receive_eof()
        self._wind_down()
        self._timer.cancel()
        self._listener.opening_or_closing.pop(self, None)
        if not self._listener.opening_or_closing:
            self._listener.empty.set()

    # The rest

    def _take_a_turn(self) -> None:
        transport = self._transport
        loop = self._listener.loop
        ws = self._ws
        if transport.is_closing():
            return
        for _ in range(TURN):
            if self._fed < len(self._unread):
                self._parse_one()
        self._between_messages = ws.state is OPEN and not (self._unread or self._parts)
        self._write()
        if ws.state is not OPEN:
            self._wind_down()
        if transport.is_closing():
            return
        if self._flooding():
            transport.pause_reading()
            loop.call_later(1, self._take_a_turn)
        elif self._fed < len(self._unread):
            transport.pause_reading()
            loop.call_soon(self._take_a_turn)
        else:
            transport.resume_reading()

    def _flooding(self) -> bool:
        """Says whether it has sent too many frames that ask for nothing, which also take time from games."""
        if self._waste < FLOOD:
            return False
        began = self._waste_began
        self._waste_began = self._listener.loop.time()
        self._waste = 0
        if self._waste_began - began >= 1:
            return False
        self._waste_began += 1  # after its rest
        return True

    def _parse_one(self) -> None:
        """Gives the library the next frame or line, or as much of it as has come."""
        ws = self._ws
        unread = self._unread
        if isinstance(self._timer, asyncio.Task):  # nothing may follow a request that is being answered
            unread.clear()
            return
        if ws.eof_sent:  # it has said its last word
            end = len(unread)
            self._waste += end // 6  # as many frames as it could be
        elif ws.state is CONNECTING:
            end = unread.find(b"\n") + 1 or len(unread)
        else:
            end = frame_end(unread)
        ws.receive_data(unread[self._fed : end])
        if end > len(unread):
            self._fed = len(unread)
        else:
            self._fed = 0
            del unread[:end]
        for event in ws.events_received():
            if isinstance(event, Request):
                self._open(event)
            elif isinstance(event, Frame) and event.opcode in _DATA and ws.state is OPEN:
                self._assemble(event)
            else:
                self._waste += 1

    def _open(self, request: Request) -> None:
        listener = self._listener
        ws = self._ws
        response = listener.routes.answer(request, self.address) or ws.accept(request)
        if not isinstance(response, Response):
            self._timer.cancel()
            self._timer = task = listener.loop.create_task(response)  # so that hanging up cancels it
            task.add_done_callback(self._respond_late)
            return
        ws.send_response(response)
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

    def _respond_late(self, task: asyncio.Task[Response]) -> None:
        if task.cancelled() or self._transport.is_closing():
            return
        self._after(self._listener.limits.handshake, self.abort)
        self._ws.send_response(task.result())
        self._write()

    def _assemble(self, frame: Frame) -> None:
        if self._parts:
            frame = Frame(self._parts.opcode, bytes(self._parts.data) + frame.data, frame.fin)
        self._parts = None if frame.fin else frame
        if not frame.fin:
            self._waste += 1
            return
        message = bytes(frame.data)
        binary = frame.opcode is Opcode.BINARY
        try:
            if not binary:
                message.decode()
        except UnicodeDecodeError:
            self._ws.fail(CloseCode.INVALID_DATA, "a text message must be UTF-8")
        else:
            self._receive(message, binary)

    def _receive(self, message: bytes, binary: bool = False) -> None:
        listener = self._listener
        now = listener.loop.time()
        rate = listener.limits.rate
        if now - self._second >= 1:
            self._second = now
            self._count = 0
        self._count += 1
        if rate and self._count > rate:
            listener.engine.refuse(
                self, message, TooFast(f"at most {rate} messages a second; wait and resend")
            )
            self._waste += 1
        elif binary:
            listener.engine.refuse(self, message, BadMessage("send JSON in text frames, not binary ones"))
        else:
            listener.engine.submit((self, message))

    def _write(self) -> None:
        """Sends what the library has to say: handshakes, pings, pongs and closing."""
        for data in self._ws.data_to_send():
            if self._transport.is_closing():
                return
            if data:
                self._transport.write(data)
            else:
                with suppress(OSError):  # the other end may have gone already
                    self._transport.write_eof()

    def _check(self) -> None:
        limits = self._listener.limits
        self._after(limits.ping, self._check)
        self._silence += 1
        if self._silence > 2:
            self.abort()
        elif not (self.place or self.entry) and self._listener.loop.time() - self._second > limits.idle:
            self.close(CloseCode.POLICY_VIOLATION, "idle with no seat")
        elif self._silence == 2:
            self._ws.send_ping(b"")
            self._write()

    def _wind_down(self) -> None:
        """Tells the core at once, and gives the other end a moment to read the reason and hang up."""
        listener = self._listener
        self._between_messages = False
        if self in listener.connections:
            listener.connections.remove(self)
            listener.opening_or_closing[self] = None
            listener.engine.disconnect(self)
            self._after(listener.limits.closing, self.abort)

    def _after(self, seconds: float, action: Callable[[], None]) -> None:
        self._timer.cancel()
        self._timer = self._listener.loop.call_later(seconds, action)
