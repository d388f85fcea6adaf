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

from ..model.match import PERSON
from ..storage.store import DamagedMatch, Store, WriteError
from .batch import Batch, Step
from .clock import Clock, Timer
from .contests.challenges.challenges import Challenges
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
from .tables.table import Table

log = logging.getLogger("mastermind")

SWEEP_EVERY = 3600
AT_ONCE = 50


class Engine:
    def __init__(
        self, store: Store, clock: Clock, random: Random, grace: float, feed: Feed | None, daily: Rules | None
    ) -> None:
        """`daily` is the rules of the daily code, or None for a server without one."""
        self._store = store
        self._clock = clock
        self._random = random
        self._batch = Batch(store, self._handle)
        self._steps: list[Step] = []
        self._sweeper: Timer | None = None
        self._stopped = False
        self.health = Health(store, clock)
        context = Context(store, self._batch, clock, random, grace, feed, self.submit)
        self.tables = LiveTables(context, self._on_due)
        self.referee = Referee(context, self.tables)
        self.pairing = Pairing(context, self.referee)
        self.races = Races(context, self.tables, self.referee, self.health)
        challenges = Challenges(context, self.referee, daily)
        self.reception = Reception(context, self.tables, self.referee, self.pairing, self.races, challenges)
        self._handlers: dict[type[p.Request], Callable[[Peer, Any], None]] = {
            **dict.fromkeys([p.Guess, p.Secret, p.Resign, p.Ready], self.referee.move),
            **dict.fromkeys([p.Start, p.Stop, p.Lock, p.Remove], Orders(context, self.races).obey),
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
        self._visit(self._store.timed()[::-1], self.tables.put)  # which starts their timers
        self._sweeper = self._clock.call_at(self._clock.time() + 1, self._sweep)

    def stop(self) -> None:
        """Finishes what has arrived and takes nothing more, so that a shutdown is nobody's absence."""
        self._flush()
        self._stopped = True
        self.tables.stop()
        self.races.stop()
        if self._sweeper:
            self._sweeper.cancel()

    def submit(self, step: Step) -> None:
        if self._stopped:
            return
        if not self._steps:
            self._clock.call_soon(self._flush)
        self._steps.append(step)

    def refuse(self, peer: Peer, frame: bytes, error: MastermindError) -> None:
        """Answers a frame that the transport turned down, in its turn."""
        self.submit(partial(self._batch.send, peer, p.Error(error.code, str(error), request_id(frame))))

    def disconnect(self, peer: Peer) -> None:
        self.submit(partial(self.reception.detach, peer))

    def _flush(self) -> None:
        steps, self._steps = self._steps, []
        for step, error in self._batch.run(steps):
            self._report(step, error)

    def _handle(self, peer: Peer, frame: bytes) -> None:
        if peer.dismissed:
            return
        try:
            request = decode_request(frame)
            self._handlers[type(request)](peer, request)
        except MastermindError as error:  # always raised before anything changes
            self._batch.send(peer, p.Error(error.code, str(error), request_id(frame)))

    def _report(self, step: Step, error: Exception) -> None:
        if isinstance(error, WriteError):
            self.health.failed(error)
            code, message = "storage", "the server cannot save right now, so that has to wait"
        else:
            self._store.note_failure(error)
            log.error("a request failed and was undone", exc_info=error)
            code, message = "internal", "the server could not handle that request, and nothing changed"
        if isinstance(step, tuple):
            peer, frame = step
            peer.send([encode(p.Error(code, message, request_id(frame)))])

    def _on_due(self, table_id: int, due: float) -> None:
        self.submit(partial(self._expire, table_id, due))
        # This finds the timer still due only if the forfeit could not be stored.
        self.submit(partial(self._extend, table_id, due))

    def _expire(self, table_id: int, due: float) -> None:
        table = self.tables.live.get(table_id)
        if table and table.due == due and not self.health.recovering:
            self.referee.advance(table, *table.expired(self._random))

    def _extend(self, table_id: int, due: float) -> None:
        table = self.tables.live.get(table_id)
        if table and table.due == due:
            self.referee.restart_timers(table)

    def _visit(self, table_ids: list[int], action: Callable[[Table], object]) -> None:
        """Loads stored matches a few each tick, so that many of them delay nobody."""

        def visit(table_id: int) -> None:
            with suppress(DamagedMatch):
                action(self.tables.get(table_id))

        for _ in range(min(AT_ONCE, len(table_ids))):
            self.submit(partial(visit, table_ids.pop()))
        if table_ids:
            self._clock.call_soon(partial(self._visit, table_ids, action))

    def _sweep(self) -> None:
        self._sweeper = self._clock.call_at(self._clock.time() + SWEEP_EVERY, self._sweep)
        self.submit(lambda: self._visit(self._store.neglected(), self._end_neglected))

    def _end_neglected(self, table: Table) -> None:
        if not table.match.has_grace and table.players == (None, None):
            self.referee.advance(table, *table.match.abandon(PERSON))
