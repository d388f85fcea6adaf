"""Takes requests and timers to their handlers. Whatever arrives in one loop tick shares one commit."""

import logging
from functools import partial
from random import Random

from mastermind_shared.errors import MastermindError
from mastermind_shared.protocol import Error, Guess, Leave, List, Play, Ready, Resign, Resume, Secret, Watch
from mastermind_shared.wire import decode_request, encode, request_id

from ..match import PERSON
from ..storage.store import Store, StoreError
from .batch import Batch, Step
from .clock import Clock, Timer
from .feed import Feed
from .live_tables import LiveTables
from .peer import Peer
from .referee import Referee
from .seating import Seating

log = logging.getLogger("mastermind")

RECOVERY = 5  # seconds after a failed commit in which nobody forfeits: time to send the move again
SWEEP_EVERY = 3600
WAKE_AT_ONCE = 50


class Engine:
    def __init__(self, store: Store, clock: Clock, random: Random, grace: float, feed: Feed | None) -> None:
        self._store = store
        self._clock = clock
        self._batch = Batch(store, self._handle)
        self._steps: list[Step] = []
        self._failed_at = -float("inf")
        self._sweeper: Timer | None = None
        self._stopped = False
        self.tables = LiveTables(store, self._batch, clock, grace, self._on_due)
        self.referee = Referee(self.tables, store, self._batch, clock, random, feed)
        self.seating = Seating(self.referee, self.tables, store, self._batch, clock, random, feed)

    def start(self) -> None:
        self._wake(self._store.timed()[::-1])
        self._sweeper = self._clock.call_at(self._clock.time() + 1, self._sweep)

    def stop(self) -> None:
        """Finish what has arrived and take nothing more, so that a shutdown looks like nobody's absence."""
        self._flush()
        self._stopped = True
        self.tables.stop()
        if self._sweeper:
            self._sweeper.cancel()

    def submit(self, step: Step) -> None:
        if self._stopped:
            return
        if not self._steps:
            self._clock.call_soon(self._flush)
        self._steps.append(step)

    def refuse(self, peer: Peer, frame: bytes, error: MastermindError) -> None:
        """Answer a frame that the transport turned down, in its turn."""
        self.submit(partial(self._batch.send, peer, Error(error.code, str(error), request_id(frame))))

    def disconnect(self, peer: Peer) -> None:
        self.submit(partial(self.seating.detach, peer))

    def _flush(self) -> None:
        steps, self._steps = self._steps, []
        for step, error in self._batch.run(steps):
            self._report(step, error)

    def _handle(self, peer: Peer, frame: bytes) -> None:
        if peer.dismissed:
            return
        try:
            match request := decode_request(frame):
                case Guess() | Secret() | Resign() | Ready():
                    self.referee.move(peer, request)
                case Play():
                    self.seating.play(peer, request)
                case Resume():
                    self.seating.resume(peer, request)
                case List():
                    self.seating.show_lobby(peer, request)
                case Watch():
                    self.seating.watch(peer, request)
                case Leave():
                    self.seating.leave(peer)
        except MastermindError as error:  # always raised before anything changes
            self._batch.send(peer, Error(error.code, str(error), request_id(frame)))

    def _report(self, step: Step, error: Exception) -> None:
        now = self._clock.time()
        if isinstance(error, StoreError):
            if now - self._failed_at > 60:
                log.error("the store failed (%s); moves are refused until it works again", error)
            self._failed_at = now
            code, message = "storage", "the server cannot save right now, so nothing changed; try again"
        else:
            log.error("a request failed and was undone", exc_info=error)
            code, message = "internal", "the server could not handle that request, and nothing changed"
        if isinstance(step, tuple):
            peer, frame = step
            peer.send([encode(Error(code, message, request_id(frame)))])

    def _on_due(self, table_id: int, due: float) -> None:
        self.submit(partial(self._expire, table_id, due))
        # This finds the timer still due only if the forfeit could not be stored.
        self.submit(partial(self._extend, table_id, due))

    def _expire(self, table_id: int, due: float) -> None:
        table = self.tables.live.get(table_id)
        if table and table.due == due and self._clock.time() - self._failed_at > RECOVERY:
            self.referee.advance(table, *table.expired())

    def _extend(self, table_id: int, due: float) -> None:
        table = self.tables.live.get(table_id)
        if table and table.due == due:
            self.referee.restart_timers(table)

    def _wake(self, table_ids: list[int]) -> None:
        """Load unfinished matches a few each tick, so that many of them do not delay the start."""
        for _ in range(min(WAKE_AT_ONCE, len(table_ids))):
            self.submit(partial(self.tables.get, table_ids.pop()))
        if table_ids:
            self._clock.call_soon(partial(self._wake, table_ids))

    def _sweep(self) -> None:
        self._sweeper = self._clock.call_at(self._clock.time() + SWEEP_EVERY, self._sweep)
        self.submit(self._end_neglected)

    def _end_neglected(self) -> None:
        for table_id in self._store.neglected():
            self.submit(partial(self._end_solo, table_id))

    def _end_solo(self, table_id: int) -> None:
        table = self.tables.get(table_id)
        if not table.match.has_grace and table.players == (None, None):
            self.referee.advance(table, *table.match.abandon(PERSON))
