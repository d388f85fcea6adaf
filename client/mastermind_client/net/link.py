"""Keeps one seat connected. `Exchange` says what to send."""

import asyncio
import errno
import os
import socket
import ssl
import time
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress
from typing import TypeVar

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, ProxyError, WebSocketException
from websockets.frames import CloseCode
from websockets.typing import Subprotocol

from mastermind_shared import MastermindError
from mastermind_shared import protocol as p
from mastermind_shared.address import short_address
from mastermind_shared.back_off import back_off
from mastermind_shared.errors import BadMessage
from mastermind_shared.wire import decode_reply, encode

from ..incoming import Dropped, Incoming, Twins
from .exchange import Exchange, Greeting, Refused, Repeatable, worth_retrying

MAX_BACK_OFF = 4.0
RETRY_AFTER = 1.0
TAKEN_OVER = "this seat was taken over by another device or window, so the game goes on there"
NETWORK_ERRORS = (OSError, WebSocketException)

Reply = TypeVar("Reply", bound=p.Message)


class Unreachable(MastermindError):
    def __init__(self, url: str, cause: Exception) -> None:
        self.url = url
        super().__init__(
            f"cannot reach a server at {short_address(url)} ({_reason(cause)});"
            " check the address, or start one there with mastermind-server"
        )


def _reason(cause: Exception) -> str:
    """Puts a failure into a player's words, as the libraries' own are about frames and error numbers."""
    match cause:
        case ConnectionClosed(rcvd=close) if close and close.code == CloseCode.GOING_AWAY:
            return "it is stopping"
        case ConnectionClosed() | ConnectionResetError():
            return "it closed the connection"
        case InvalidStatus():
            return f"it answers with HTTP status {cause.response.status_code}"
        case ProxyError():
            return "the proxy does not let the connection through"
        case socket.gaierror():
            return "no machine of that name is known"
        case ssl.SSLCertVerificationError():
            return f"its certificate is not trusted: {cause.verify_message}"
        case ssl.SSLError():
            return "it does not offer a secure connection"
        case WebSocketException():
            return "it does not answer as a Mastermind server does"
    # A name with several addresses gives one error, with the others only in its text.
    if isinstance(cause, ConnectionRefusedError) or f"[Errno {errno.ECONNREFUSED}]" in str(cause):
        return "nothing is listening there"
    if isinstance(cause, OSError) and cause.errno and cause.errno in errno.errorcode:
        return os.strerror(cause.errno).lower()
    return "no answer"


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


async def keep_asking(
    url: str, request: p.Request, kind: type[Reply], every: float = RETRY_AFTER, timeout: float = 8
) -> AsyncGenerator[Reply]:
    """Yields the answer now, and then again and again, on one connection as the limit on rooms requires."""
    try:
        # Unlike `timeout`, Python 3.11's `wait_for` can swallow a cancellation that comes with the answer.
        async with asyncio.timeout(timeout):
            websocket = await dial(url)
        async with websocket:
            while True:
                yield await _ask(websocket, request, kind, timeout)
                await asyncio.sleep(every)
    except NETWORK_ERRORS as error:
        raise Unreachable(url, error) from None


async def _ask(websocket: ClientConnection, request: p.Request, kind: type[Reply], timeout: float) -> Reply:
    """Asks again while a refusal may pass. After `timeout` seconds of that, the refusal is the answer."""
    deadline = time.monotonic() + timeout
    while True:
        async with asyncio.timeout(timeout):
            await websocket.send(encode(request), text=True)
            while not isinstance(reply := _read(await websocket.recv()), (kind, p.Error)):
                pass
        if not isinstance(reply, p.Error):
            return reply
        if not worth_retrying(reply) or time.monotonic() + RETRY_AFTER > deadline:
            raise Refused(reply)
        await asyncio.sleep(RETRY_AFTER)


async def ask_once(url: str, request: p.Request, kind: type[Reply], timeout: float = 8) -> Reply:
    async with aclosing(keep_asking(url, request, kind, timeout=timeout)) as each:
        return await anext(each)


def lobbies(url: str, room: str = "", tokens: tuple[str, ...] = ()) -> AsyncGenerator[p.Lobby]:
    return keep_asking(url, p.List(room or None, tokens or None), p.Lobby)


def tables_in(lobby: p.Lobby) -> list[p.LiveGame]:
    """Returns the live games, with only the first of two that are played head to head."""
    tables: dict[str, p.LiveGame] = {}
    for game in lobby.games:
        if game.twin not in tables:
            tables[game.game] = game
    return list(tables.values())


async def ask_lobby(url: str, room: str = "", timeout: float = 8) -> p.Lobby:
    return await ask_once(url, p.List(room or None), p.Lobby, timeout)


class Link:
    def __init__(
        self, url: str, greeting: Greeting, receive: Callable[[Incoming], None], patience: float | None = None
    ) -> None:
        """`patience` is how many seconds to go on reconnecting; None is for ever."""
        self.farewell = False  # whether to send `leave` when hanging up
        self._exchange = Exchange(url, greeting)
        self._receive = receive
        self._patience = patience
        self._reconnects = isinstance(greeting, p.Resume)  # A new seat does so once it has been answered.
        self._outgoing: asyncio.Queue[p.Request | None] = asyncio.Queue()
        self._stopped = asyncio.Event()
        self._failures = 0
        self._lost_at = time.monotonic()

    @property
    def url(self) -> str:
        return self._exchange.url

    @property
    def unanswered(self) -> list[Repeatable]:
        return self._exchange.unanswered

    @property
    def stopped(self) -> bool:
        return self._stopped.is_set()

    def send(self, request: Repeatable) -> None:
        self._queue(self._exchange.send(request))

    def wish_for(self, play: p.Play) -> None:
        self._queue(self._exchange.wish_for(play))

    def stop(self) -> None:
        self._stopped.set()
        self._outgoing.put_nowait(None)

    async def run(self) -> None:
        while not self._stopped.is_set():
            self._outgoing = asyncio.Queue()
            self._queue(self._exchange.start_again())
            try:
                websocket = await dial(self.url)
            except NETWORK_ERRORS as error:
                await self._recover(Unreachable(self.url, error))
                continue
            try:
                await self._talk(websocket)
            except ConnectionClosed as closed:
                if closed.rcvd and closed.rcvd.code == p.TAKEN_OVER:
                    raise MastermindError(TAKEN_OVER) from None
                await self._recover(Unreachable(self.url, closed))
            except Refused as refusal:
                if refusal.code != "server_full":
                    raise
                await self._recover(refusal)
            finally:
                await websocket.close()

    def _queue(self, requests: list[p.Request]) -> None:
        for request in requests:
            self._outgoing.put_nowait(request)

    async def _recover(self, error: MastermindError) -> None:
        if self._exchange.turn_back():
            self._receive(p.Redirect(self.url))
            return
        if not self._failures:
            self._lost_at = time.monotonic()
        out_of_patience = self._patience and time.monotonic() - self._lost_at > self._patience
        if out_of_patience or not self._reconnects:
            raise error
        self._receive(Dropped())
        pause = back_off(self._failures, 0.2, MAX_BACK_OFF)
        self._failures += 1
        with suppress(TimeoutError):
            await asyncio.wait_for(self._stopped.wait(), pause)

    async def _talk(self, websocket: ClientConnection) -> None:
        writer = asyncio.create_task(self._write(websocket))
        first_twin: p.State | None = None
        try:
            while not self._stopped.is_set():
                message = _read(await websocket.recv())
                if isinstance(message, p.Redirect):
                    if self._exchange.follow(message):
                        self._receive(p.Redirect(self.url))
                        return
                elif isinstance(message, p.State) and message.twin:
                    if first_twin and first_twin.game == message.twin:
                        self._handle(Twins(first_twin, message))
                        first_twin = None
                    else:
                        first_twin = message
                elif message:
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

    def _handle(self, message: p.ServerMessage | Twins) -> None:
        self._queue(self._exchange.receive(message))
        if isinstance(message, p.Error) and worth_retrying(message):
            asyncio.get_running_loop().call_later(RETRY_AFTER, self._retry, message.id, self._outgoing)
        # Only an answer ends the back-off, not a mere connection.
        if isinstance(message, p.Waiting | p.State | Twins | p.RaceState):
            self._reconnects = True
            self._failures = 0
        self._receive(message)

    def _retry(self, request_id: p.RequestId, outgoing: asyncio.Queue[p.Request | None]) -> None:
        if outgoing is self._outgoing:  # a new connection sends it anyway
            self._queue(self._exchange.retry(request_id))
