"""Empties the outbox into an MQTT broker, announces open seats there, and hears of others'."""

import asyncio
import logging
import math
import socket
import ssl
from contextlib import suppress
from functools import partial
from typing import Any

import aiomqtt
from paho.mqtt.reasoncodes import ReasonCode

from mastermind_shared.back_off import back_off
from mastermind_shared.wire import encode

from ..core.engine import Engine
from ..core.lobby.remote_seats import MAX_SEATS, Announcement, offer
from ..settings import Broker
from ..storage.store import Store
from .addresses import Addresses

log = logging.getLogger("mastermind")
_library_log = logging.getLogger("mastermind.aiomqtt")
_library_log.disabled = True  # it would report every retry of an outage

SERVERS = "mastermind/v1/servers/"
GAMES = "mastermind/v1/games/"
IN_FLIGHT = 100
BATCH_SECONDS = 2  # a batch that takes longer is halved, well before any of it would time out
CLAIM_SECONDS = 2
MAX_BACK_OFF = 8
NEEDS = "it must allow QoS 1, retained messages, and reading and writing mastermind/v1/#"


class _Client(aiomqtt.Client):
    """Notices a message that the broker refuses, which aiomqtt counts as delivered."""

    refusals = 0

    def _on_publish(
        self, client: Any, userdata: Any, mid: int, reason_code: ReasonCode, properties: Any
    ) -> None:
        if reason_code.is_failure:
            if not self.refusals:
                log.warning(
                    "the MQTT broker refuses our messages (%s), so events wait; %s", reason_code, NEEDS
                )
            self.refusals += 1
        super()._on_publish(client, userdata, mid, reason_code, properties)


class Wakers:
    """Wakes the bridge, as the core's `Feed`."""

    def __init__(self) -> None:
        self.events = asyncio.Event()
        self.seats = asyncio.Event()
        self.event_posted = self.events.set
        self.seats_changed = self.seats.set


class Bridge:
    def __init__(
        self, broker: Broker, name: str, addresses: Addresses, engine: Engine, store: Store, wakers: Wakers
    ) -> None:
        self._wakers = wakers
        self._broker = broker
        self._name = name
        self._addresses = addresses
        self._engine = engine
        self._store = store
        self._topic = SERVERS + store.server_id
        self._delivered = 0
        self._stopping = False
        self._version = aiomqtt.ProtocolVersion.V5  # which alone can say why something is refused

    @property
    def _url(self) -> str:
        return self._addresses.urls()[0]

    @property
    def _offline(self) -> bytes:
        return encode(Announcement(False, self._name, self._url))

    async def run(self) -> None:
        now = asyncio.get_running_loop().time
        failures = 0
        reported = False
        while True:
            connected_at = math.inf
            try:
                async with await self._client() as client:
                    log.info("connected to the MQTT broker at %r", self._broker)
                    connected_at = now()
                    reported = False
                    await self._serve(client)
            except Exception as error:  # no trouble with the broker may stop the games
                if self._stopping:  # hanging up on a dead broker fails too
                    return
                reason = error.exceptions[0] if isinstance(error, ExceptionGroup) else error
                if self._version == aiomqtt.ProtocolVersion.V5 and "protocol version" in str(reason):
                    self._version = aiomqtt.ProtocolVersion.V311
                elif not reported:
                    reported = True
                    message = "no MQTT broker at %r (%s); play goes on and events wait. If it is running, %s"
                    log.warning(message, self._broker, reason, NEEDS)
            self._engine.pairing.remote_seats.forget()
            if now() - connected_at > MAX_BACK_OFF:  # a broker that accepts and hangs up is still down
                failures = 0
            await asyncio.sleep(back_off(failures, 0.25, MAX_BACK_OFF))
            failures += 1

    async def _client(self) -> _Client:
        broker = self._broker
        # Making the context reads many files.
        tls = await asyncio.to_thread(ssl.create_default_context) if broker.tls else None
        return _Client(
            broker.host,
            broker.port,
            username=broker.username,
            password=broker.password,
            tls_context=tls,
            protocol=self._version,
            identifier=f"mastermind-{self._store.server_id}",
            will=aiomqtt.Will(self._topic, self._offline, qos=1, retain=True),
            keepalive=15,
            logger=_library_log,
            max_inflight_messages=IN_FLIGHT + 1,
            max_queued_incoming_messages=1000,
            socket_options=[(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)],
        )

    async def _serve(self, client: _Client) -> None:
        await client.subscribe(SERVERS + "+", qos=1)
        try:
            async with asyncio.TaskGroup() as group:
                for job in self._feed, self._announce, self._hear:
                    group.create_task(job(client))
                group.create_task(self._release())
                group.create_task(self._follow_addresses())
        except asyncio.CancelledError:
            self._stopping = True
            # A clean exit sends no last will.
            with suppress(aiomqtt.MqttError):
                await client.publish(self._topic, self._offline, qos=1, retain=True, timeout=1)
            raise

    async def _feed(self, client: _Client) -> None:
        """Batches grow only as far as the broker keeps up, so that a slow one still gets through them."""
        size = 1
        now = asyncio.get_running_loop().time
        while True:
            self._wakers.events.clear()
            events = self._store.outbox(self._delivered, size)
            begun = now()
            if not events:
                await self._wakers.events.wait()
                continue
            refusals = client.refusals
            # These start, and so publish, in order.
            await asyncio.gather(
                *(client.publish(GAMES + game, payload, qos=1) for _, game, payload in events)
            )
            if client.refusals > refusals:
                await asyncio.sleep(MAX_BACK_OFF)
                continue
            if now() - begun > BATCH_SECONDS:
                size = max(1, len(events) // 2)
            elif len(events) == size:
                size = min(2 * size, IN_FLIGHT)
            self._delivered = events[-1][0]
            # This shares a flush with the next moves. If it fails, a restart repeats those events.
            self._engine.submit(partial(self._store.delivered, self._delivered))

    async def _announce(self, client: aiomqtt.Client) -> None:
        while True:  # first on every connection, since a restarted broker may have forgotten
            self._wakers.seats.clear()
            seats = tuple(offer(waiter) for waiter in self._engine.pairing.waiting.first("", MAX_SEATS))
            news = Announcement(True, self._name, self._url, seats)
            await client.publish(self._topic, encode(news), qos=1, retain=True)
            await self._wakers.seats.wait()

    async def _follow_addresses(self) -> None:
        while True:
            await self._addresses.change_from(self._addresses.hosts)
            self._wakers.seats.set()

    async def _hear(self, client: aiomqtt.Client) -> None:
        pairing = self._engine.pairing
        async for message in client.messages:
            pairing.remote_seats.hear(message.topic.value.removeprefix(SERVERS), message.payload)
            self._engine.submit(pairing.redirect_waiters)

    async def _release(self) -> None:
        while True:
            await asyncio.sleep(CLAIM_SECONDS)
            self._engine.pairing.remote_seats.release()
            self._engine.submit(self._engine.pairing.redirect_waiters)
