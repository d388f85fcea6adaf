"""One seat's connection. It reconnects, follows redirects, resumes, and resends what was unanswered."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count

from msgspec import Struct
from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.typing import Subprotocol

from mastermind_shared import MastermindError
from mastermind_shared import protocol as p
from mastermind_shared.address import server_url, short_address
from mastermind_shared.back_off import back_off
from mastermind_shared.errors import BadMessage
from mastermind_shared.wire import decode_reply, encode

MAX_REDIRECTS = 10
MAX_BACK_OFF = 4.0
RETRY_AFTER = 1.0
NETWORK_ERRORS = (OSError, WebSocketException)


class Dropped(Struct, frozen=True):
    """The connection is down, and the link is trying again."""


Event = p.ServerMessage | Dropped


class Unreachable(MastermindError):
    def __init__(self, url: str, cause: Exception) -> None:
        reason = "nothing is listening there" if isinstance(cause, ConnectionRefusedError) else cause
        super().__init__(
            f"cannot reach a server at {short_address(url)} ({str(reason) or 'no answer'});"
            " check the address, or start one there with mastermind-server"
        )


class Refused(MastermindError):
    def __init__(self, error: p.Error) -> None:
        super().__init__(error.message)
        self.code = error.code


def dial(url: str) -> connect:
    return connect(
        url,
        subprotocols=[Subprotocol(p.SUBPROTOCOL)],
        proxy=None if url.startswith("ws://") else True,  # an office's proxy cannot reach its LAN
        compression=None,
        open_timeout=5,
        ping_interval=10,
        ping_timeout=10,
        close_timeout=1,
    )


def _read(frame: str | bytes) -> p.ServerMessage | None:
    try:
        return decode_reply(frame)
    except BadMessage as error:
        raise MastermindError(str(error)) from None  # not the player's mistake


async def ask_lobby(url: str, room: str = "", timeout: float = 5) -> p.Lobby:
    try:
        async with asyncio.timeout(timeout), dial(url) as websocket:
            await websocket.send(encode(p.List(room or None)), text=True)
            while not isinstance(reply := _read(await websocket.recv()), p.Lobby):
                if isinstance(reply, p.Error):
                    raise Refused(reply)
            return reply
    except NETWORK_ERRORS as error:
        raise Unreachable(url, error) from None


def _answers(message: p.ServerMessage, request: p.Move | p.Leave) -> bool:
    if isinstance(message, p.Marked):
        return isinstance(request, p.Guess) and (request.game, request.turn) == (message.game, message.turn)
    if not isinstance(message, p.State):
        return False
    if isinstance(request, p.Leave):
        return message.match.over
    if message.game != request.game:
        return True
    match request:
        case p.Guess():
            return message.phase == "over" or len(message.rows) >= request.turn
        case p.Secret():
            return message.phase != "setting"
        case p.Resign():
            return message.phase == "over"
    return message.players[message.role].ready


class Link:
    def __init__(
        self,
        url: str,
        greeting: p.Play | p.Resume | p.Watch,
        receive: Callable[[Event], None],
        patience: float | None = None,
    ) -> None:
        """`patience` is how many seconds to go on reconnecting; None is for ever."""
        self.url = url
        self.unanswered: dict[p.RequestId, p.Move | p.Leave] = {}
        self.farewell = False  # whether to send `leave` when hanging up
        self._greeting = replace(greeting, id=0)
        self._receive = receive
        self._patience = patience
        self._ids = count(1)
        self._came_from: list[str] = []
        self._persist = isinstance(greeting, p.Resume)
        self._outgoing: asyncio.Queue[p.Request | None] = asyncio.Queue()
        self._in_step = False
        self._stopped = asyncio.Event()
        self._failures = 0
        self._lost_at = time.monotonic()

    def send(self, request: p.Move | p.Leave) -> None:
        request = replace(request, id=next(self._ids))
        self.unanswered[request.id] = request
        if self._in_step:
            self._outgoing.put_nowait(request)

    def stop(self) -> None:
        self._stopped.set()
        self._outgoing.put_nowait(None)

    async def run(self) -> None:
        while not self._stopped.is_set():
            self._outgoing, self._in_step = asyncio.Queue(), False
            try:
                websocket = await dial(self.url)
            except NETWORK_ERRORS as error:
                await self._recover(Unreachable(self.url, error))
                continue
            try:
                await self._talk(websocket)
            except ConnectionClosed as closed:
                if closed.rcvd and closed.rcvd.code == p.TAKEN_OVER:
                    raise MastermindError("this seat was taken over by another connection") from None
                await self._recover(Unreachable(self.url, closed))
            except Refused as refusal:
                if refusal.code != "server_full":
                    raise
                await self._recover(refusal)
            finally:
                await websocket.close()

    async def _recover(self, error: MastermindError) -> None:
        if self._came_from and isinstance(self._greeting, p.Play):
            self._greeting = replace(self._greeting, redirect=None)
            self._go_to(self._came_from.pop())
            return
        if not self._failures:
            self._lost_at = time.monotonic()
        if not self._persist or (self._patience and time.monotonic() - self._lost_at > self._patience):
            raise error
        self._receive(Dropped())
        pause = back_off(self._failures, 0.2, MAX_BACK_OFF)
        self._failures += 1
        with suppress(TimeoutError):
            await asyncio.wait_for(self._stopped.wait(), pause)

    def _go_to(self, url: str) -> None:
        self.url = url
        self._receive(p.Redirect(url))

    async def _talk(self, websocket: ClientConnection) -> None:
        self._outgoing.put_nowait(self._greeting)
        writer = asyncio.create_task(self._write(websocket))
        hops = len(self._came_from)
        try:
            while not self._stopped.is_set() and len(self._came_from) == hops:
                if message := _read(await websocket.recv()):
                    self._handle(message)
        except ConnectionClosed:
            if not self._stopped.is_set():
                raise
        finally:
            writer.cancel()
            await self._say_farewell(websocket)

    async def _write(self, websocket: ClientConnection) -> None:
        with suppress(ConnectionClosed):
            while request := await self._outgoing.get():
                await websocket.send(encode(request), text=True)
            await self._say_farewell(websocket)
            await websocket.close()

    async def _say_farewell(self, websocket: ClientConnection) -> None:
        if self.farewell:
            with suppress(ConnectionClosed):
                await websocket.send(encode(p.Leave()), text=True)

    def _handle(self, message: p.ServerMessage) -> None:
        self.unanswered = {key: sent for key, sent in self.unanswered.items() if not _answers(message, sent)}
        match message:
            case p.Redirect() if isinstance(self._greeting, p.Play):
                self._came_from.append(self.url)
                if len(self._came_from) >= MAX_REDIRECTS:
                    self._greeting = replace(self._greeting, redirect=None)
                self._go_to(server_url(message.url))
                return
            case p.Error(code="storage" | "too_fast"):
                asyncio.get_running_loop().call_later(RETRY_AFTER, self._retry, message.id, self._outgoing)
            case p.Error():
                if message.id == 0 or message.code == "server_full":
                    raise Refused(message)
                self.unanswered.pop(message.id, None)
            case p.Seated():
                self._greeting = p.Resume(message.token, id=0)
            case p.State() if not self._in_step:
                self._in_step = True
                for request in self.unanswered.values():
                    self._outgoing.put_nowait(request)
        # Only an answer ends the back-off, not a mere connection.
        if isinstance(message, p.Waiting | p.State):
            self._persist, self._failures = True, 0
        self._receive(message)

    def _retry(self, request_id: p.RequestId, outgoing: asyncio.Queue[p.Request | None]) -> None:
        if request := self._greeting if request_id == 0 else self.unanswered.get(request_id):
            outgoing.put_nowait(request)
