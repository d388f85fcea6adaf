"""The tables in memory, with their timers and the list of each room."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from ..storage.store import Store
from .batch import Batch
from .clock import Clock, Timer
from .peer import Peer
from .table import Table


def _listed(table: Table | None) -> str | None:
    return table.match.game_id if table and not table.match.over else None


class LiveTables:
    """Holds only the matches that someone is connected to or that have a timer running."""

    def __init__(
        self, store: Store, batch: Batch, clock: Clock, grace: float, on_due: Callable[[int, float], None]
    ) -> None:
        self.grace = grace
        self.live: dict[int, Table] = {}
        self.spectators: dict[int, dict[Peer, None]] = {}
        self._store = store
        self._batch = batch
        self._clock = clock
        self._on_due = on_due
        self._before: dict[int, Table | None] = {}  # those that this batch has changed
        self._unsettled: dict[int, None] = {}  # of those, the ones whose timer or listing may be wrong
        self._timers: dict[int, Timer] = {}
        self._rooms: dict[str, dict[int, None]] = {}

    def get(self, table_id: int) -> Table:
        return self.live.get(table_id) or self.put(Table(table_id, self._store.load(table_id)))

    def put(self, table: Table) -> Table:
        if table.match.clock or table.match.has_grace:
            table = table.timed(self._clock.time(), self.grace)
        self._unsettled[table.id] = None
        return self.swap(table)

    def swap(self, table: Table) -> Table:
        """`put`, for a change that leaves the table's timers and its listing as they are."""
        if not self._before:
            self._batch.undo.append(self._put_back)
            self._batch.afterwards.append(self._settle)
        if table.id not in self._before:
            self._before[table.id] = self.live.get(table.id)
        self.live[table.id] = table
        return table

    def set_watching(self, table: Table, peer: Peer, watching: bool) -> None:
        self._set_watching(self.put(table).id, peer, watching)
        self._batch.undo.append(partial(self._set_watching, table.id, peer, not watching))

    def newest(self, room: str, count: int) -> list[Table]:
        return [self.live[table_id] for table_id in islice(reversed(self._rooms.get(room, {})), count)]

    def stop(self) -> None:
        for table_id in list(self._timers):
            self._set_timer(table_id, None)

    def _set_watching(self, table_id: int, peer: Peer, watching: bool) -> None:
        crowd = self.spectators.setdefault(table_id, {})
        if watching:
            crowd[peer] = None
        else:
            del crowd[peer]
        if not crowd:
            del self.spectators[table_id]

    def _put_back(self) -> None:
        for table_id, before in self._before.items():
            if before:
                self.live[table_id] = before
            else:
                del self.live[table_id]
        self._before, self._unsettled = {}, {}

    def _settle(self) -> None:
        """Set the timers, update the listings and forget what nobody needs."""
        for table_id in self._unsettled:
            table, before = self.live[table_id], self._before[table_id]
            due = table.due
            if due != (before and before.due):
                self._set_timer(table_id, due)
            if due is None and table.players == (None, None) and table_id not in self.spectators:
                del self.live[table_id]
            was, now = _listed(before), _listed(self.live.get(table_id))
            if was != now:
                self._relist(table, listed=now is not None)
        self._before, self._unsettled = {}, {}

    def _set_timer(self, table_id: int, due: float | None) -> None:
        if timer := self._timers.pop(table_id, None):
            timer.cancel()
        if due is not None:
            self._timers[table_id] = self._clock.call_at(due, partial(self._on_due, table_id, due))

    def _relist(self, table: Table, listed: bool) -> None:
        room = self._rooms.setdefault(table.match.room, {})
        room.pop(table.id, None)
        if listed:
            room[table.id] = None
        elif not room:
            del self._rooms[table.match.room]
