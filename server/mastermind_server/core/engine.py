"""Takes requests and timers to their handlers. Whatever arrives in one loop tick shares one commit."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from mastermind_shared import protocol as p
from mastermind_shared.errors import MastermindError
from mastermind_shared.rules import Rules
from mastermind_shared.wire import decode_request, encode, request_id

from ..storage.store import DamagedMatch, Store, WriteError
from .batch import Batch, Job
from .clock import Clock
from .contests.challenges.challenges import Challenges
from .contests.challenges.quotas import Quotas
from .contests.races.orders import Orders
from .contests.races.races import Races
from .feed import Feed
from .health import Health
from .lobby.pairing import Pairing
from .lobby.reception import Reception
from .part import Context
from .peer import Peer
from .tables.live_tables import LiveTables
from .tables.referee import Referee

log = logging.getLogger("mastermind")

AT_ONCE = 50


class Engine:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        random: Random,
        grace: float,
        feed: Feed | None,
        daily: Rules | None,
        quotas: bool = True,
    ) -> None:
        """`daily` is the rules of the daily code, if there is one. `quotas` is false to lift those limits."""
        self._store = store
        self._clock = clock
        self._random = random
        self._batch = Batch(store, self._handle)
        self._jobs: list[Job] = []
        self._stopped = False
        self.health = Health(store, clock)
        context = Context(store, self._batch, clock, random, grace, feed, self.submit)
        self.tables = LiveTables(context, self._on_due)
        self.referee = Referee(context, self.tables)
        self.pairing = Pairing(context, self.referee)
        self.races = Races(context, self.tables, self.referee, self.health)
        orders = Orders(context, self.races, self.referee)
        self._quotas = Quotas(context, enforced=quotas)
        challenges = Challenges(context, self.referee, self._quotas, daily)
        self.reception = Reception(context, self.tables, self.referee, self.pairing, self.races, challenges)
        self._handlers: dict[type[p.Request], Callable[[Peer, Any], None]] = {
            **dict.fromkeys([p.Guess, p.Secret, p.Resign, p.Ready], self.referee.move),
            **dict.fromkeys([p.Start, p.Stop, p.Lock, p.Remove, p.Dismiss], orders.obey),
            p.Play: self.reception.play,
            p.Enter: self.reception.enter,
            p.Challenge: self.reception.open_challenge,
            p.Attempt: self.reception.attempt,
            p.Results: self.reception.show_results,
            p.Resume: self.reception.resume,
            p.List: self.reception.show_lobby,
            p.Watch: self.reception.watch,
            p.Leave: self.reception.leave,
        }

    def start(self) -> None:
        self.submit(self.races.load)
        self._flush()
        self._start_timers(self._store.timed())

    def stop(self) -> None:
        """Finishes what has arrived and takes nothing more, so that a shutdown is nobody's absence."""
        self._flush()
        self._stopped = True
        self.tables.stop()
        self.races.stop()

    def submit(self, job: Job) -> None:
        if self._stopped:
            return
        if not self._jobs:
            self._clock.call_soon(self._flush)
        self._jobs.append(job)

    def refuse(self, peer: Peer, frame: bytes, error: MastermindError) -> None:
        """Answers a frame that the transport turned down, in its turn."""
        self.submit(partial(self._send_error, peer, frame, error))

    def disconnect(self, peer: Peer) -> None:
        self.submit(partial(self.reception.detach, peer))
        self.submit(partial(self._quotas.forget, peer))

    def _flush(self) -> None:
        jobs = self._jobs
        self._jobs = []
        for job, error in self._batch.run(jobs):
            self._report(job, error)

    def _handle(self, peer: Peer, frame: bytes) -> None:
        if peer.taken_over:
            return
        try:
            request = decode_request(frame)
            self._handlers[type(request)](peer, request)
        except MastermindError as error:  # always raised before anything changes
            self._send_error(peer, frame, error)

    def _send_error(self, peer: Peer, frame: bytes, error: MastermindError) -> None:
        self._batch.send(peer, p.Error(error.code, str(error), request_id(frame), error.retry_after))

    def _report(self, job: Job, error: Exception) -> None:
        if isinstance(error, WriteError):
            self.health.failed(error)
            code = "storage"
            message = "the server cannot save right now, so that has to wait"
        else:
            self._store.note_failure(error)
            log.error("a request failed and was undone", exc_info=error)
            code = "internal"
            message = "the server could not handle that request, and nothing changed"
        if isinstance(job, tuple):
            peer, frame = job
            peer.send([encode(p.Error(code, message, request_id(frame)))])

    def _on_due(self, table_id: int, due: float) -> None:
        self.submit(partial(self._expire, table_id, due))
        # This finds the timer still due only if the forfeit could not be stored.
        self.submit(partial(self._extend, table_id, due))

    def _expire(self, table_id: int, due: float) -> None:
        if self.health.recovering:
            return
        while (table := self.tables.live.get(table_id)) and table.due == due:  # Two clocks can end together.
            self.referee.advance(table, *table.expired(self._random))

    def _extend(self, table_id: int, due: float) -> None:
        table = self.tables.live.get(table_id)
        if table and table.due == due:
            self.referee.restart_timers(table)

    def _start_timers(self, table_ids: list[int]) -> None:
        """Loads stored matches a few each tick, so that many of them delay nobody."""

        def load(table_id: int) -> None:
            with suppress(DamagedMatch):
                self.tables.get(table_id)

        for table_id in table_ids[:AT_ONCE]:
            self.submit(partial(load, table_id))
        if rest := table_ids[AT_ONCE:]:
            self._clock.call_soon(partial(self._start_timers, rest))
