"""Keeps the tables that are in memory, with their timers and the list of each room."""

from collections.abc import Callable
from functools import partial
from itertools import chain, islice

from ...model.match import Match
from ..clock import Timer
from ..part import Context, Part
from ..peer import Peer
from .table import Table

# A room lists these in this order. On each the newest comes first, or for solo games the latest played.
SHELVES = DUELS, SOLOS, DESERTED_DUELS = range(3)

_Listing = tuple[int, str]  # the shelf, and the game's id, so that a match's next game goes to the front


def _listing(table: Table | None) -> _Listing | None:
    if table is None or not table.match.watchable or table.match.over:
        return None
    match = table.match
    attended = table.players != (None, None)
    if match.has_grace:
        return DUELS if attended else DESERTED_DUELS, match.sides()[0].game_id
    return (SOLOS, match.game_id) if attended else None


class LiveTables(Part):
    """Holds only the matches that someone is connected to or that have a timer running.

    A batch changes `live` at once, and notes what was there before, so that it can be undone. Timers and
    listings follow only after the commit, which spares them any undoing.
    """

    def __init__(self, context: Context, on_due: Callable[[int, float], None]) -> None:
        super().__init__(context)
        self.live: dict[int, Table] = {}
        self.spectators: dict[int, dict[Peer, None]] = {}
        self._on_due = on_due
        self._before: dict[int, Table | None] = {}  # those that this batch has changed
        self._to_update: dict[int, None] = {}  # of those, the ones whose timer or listing may be wrong
        self._timers: dict[int, Timer] = {}
        self._shelves: dict[tuple[str, int], dict[int, None]] = {}  # by room and shelf

    def get(self, table_id: int, known: Match | None = None) -> Table:
        """Returns a table, and brings it into memory if need be. Its match is read unless it is `known`."""
        return self.live.get(table_id) or self.put(Table(table_id, known or self._store.load(table_id)))

    def put(self, table: Table) -> Table:
        if table.match.clock or table.match.has_grace:
            table = table.timed(self._clock.time(), self._grace)
        self._to_update[table.id] = None
        return self.swap(table)

    def swap(self, table: Table) -> Table:
        """Does the work of `put` for a change that leaves the table's timers and its listing as they are."""
        if not self._before:
            self._batch.undo.append(self._put_back)
            self._batch.afterwards.append(self._update_timers_and_shelves)
        if table.id not in self._before:
            self._before[table.id] = self.live.get(table.id)
        self.live[table.id] = table
        return table

    def set_watching(self, table: Table, peer: Peer, watching: bool) -> None:
        self._set_watching(self.put(table).id, peer, watching)
        self._batch.undo.append(partial(self._set_watching, table.id, peer, not watching))

    def note_guess(self, table: Table) -> None:
        """Brings a solo game to the front of its shelf, so that idle ones do not keep it off a wall."""
        shelf = self._shelves.get((table.match.room, SOLOS))
        if shelf and table.id in shelf:
            shelf[table.id] = shelf.pop(table.id)

    def listed(self, room: str, count: int) -> list[Table]:
        ids = chain.from_iterable(reversed(self._shelves.get((room, shelf), {})) for shelf in SHELVES)
        return [self.live[table_id] for table_id in islice(ids, count)]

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
        self._before = {}
        self._to_update = {}

    def _update_timers_and_shelves(self) -> None:
        """Sets the timers, updates the listings and forgets what nobody needs."""
        for table_id in self._to_update:
            table = self.live[table_id]
            before = self._before[table_id]
            due = table.due
            if due != (before and before.due):
                self._set_timer(table_id, due)
            if due is None and table.players == (None, None) and table_id not in self.spectators:
                del self.live[table_id]
            was = _listing(before)
            now = _listing(self.live.get(table_id))
            if was != now:
                self._relist(table, was, now)
        self._before = {}
        self._to_update = {}

    def _set_timer(self, table_id: int, due: float | None) -> None:
        if timer := self._timers.pop(table_id, None):
            timer.cancel()
        if due is not None:
            self._timers[table_id] = self._clock.call_at(due, partial(self._on_due, table_id, due))

    def _relist(self, table: Table, was: _Listing | None, now: _Listing | None) -> None:
        room = table.match.room
        if was:
            del self._shelves[room, was[0]][table.id]
            if not self._shelves[room, was[0]]:
                del self._shelves[room, was[0]]
        if now:
            self._shelves.setdefault((room, now[0]), {})[table.id] = None
