"""What happens at a table: arrivals, moves and running out of time, and who is told."""

from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from mastermind_shared.errors import NotAllowed, UnknownGame
from mastermind_shared.protocol import Guess, Marked, Move, Over, Seated, State
from mastermind_shared.text import plural
from mastermind_shared.wire import encode

from ..match import Match
from ..storage.store import SOLO_WAIT, Store
from . import views
from .batch import Batch
from .clock import Clock
from .live_tables import Tables
from .peer import AtTable, Peer
from .table import Table


class Referee:
    def __init__(self, tables: Tables, store: Store, batch: Batch, clock: Clock, random: Random) -> None:
        self.on_feed: Callable[[], None] | None = None  # set while public games go to the outbox
        self.store_failing = False
        self._tables = tables
        self._store = store
        self._batch = batch
        self._clock = clock
        self._random = random

    def open(self, match: Match, players: dict[int, tuple[Peer, str]]) -> None:
        table = self._tables.add(match, {seat: token for seat, (_, token) in players.items()})
        for seat, (peer, token) in players.items():
            table = self._seat(table, seat, peer, token)
        self._show(table)
        self._log(match)

    def resume(self, table_id: int, seat: int, peer: Peer, token: str) -> None:
        table = self._tables.get(table_id)
        holder = table.players[seat]
        if holder and holder is not peer:
            self._batch.dismiss(holder)
        table = self._seat(table, seat, peer, token)
        if holder:
            self._show_one(table, peer, seat)
        else:
            self._show_presence(table)

    def watch(self, table_id: int, peer: Peer) -> None:
        table = self._tables.get(table_id)
        self._batch.place(peer, AtTable(table_id, None))
        self._show_one(self._tables.put(replace(table, spectators=(*table.spectators, peer))), peer, None)

    def stand_up(self, peer: Peer, place: AtTable) -> None:
        """The seat, if there is one, stays held."""
        table = self._tables.get(place.table)
        self._batch.place(peer, None)
        if place.seat is None:
            self._tables.put(replace(table, spectators=tuple(s for s in table.spectators if s is not peer)))
        else:
            self._show_presence(self._tables.put(table.with_player(place.seat, None)))

    def give_up(self, place: AtTable) -> None:
        if place.seat is not None:
            table = self._tables.get(place.table)
            self.advance(table, table.match.abandon(place.seat))

    def move(self, peer: Peer, move: Move) -> None:
        place = peer.place
        if not isinstance(place, AtTable):
            raise UnknownGame("you have no seat in that game; send play or resume first")
        if place.seat is None:
            raise NotAllowed("spectators only watch")
        table = self._tables.live[place.table]
        if move.game == table.match.game_id:
            match = table.match
            after = match.play(place.seat, move, self._random)
            if after is not match:
                self.advance(table, after)
                return
        elif earlier := self._store.result(table.id, move.game):
            match = earlier
            match.play(place.seat, move, self._random)  # refuses whatever is not a repeat
        else:
            raise UnknownGame("you have no seat in that game")
        if isinstance(move, Guess):
            self._batch.send(peer, views.marked(match, move.turn))
        else:
            self._show_one(table, peer, place.seat)

    def advance(self, table: Table, match: Match) -> None:
        before = table.match
        if match is before:
            return
        table = self._tables.advance(table, match)
        guessed = len(match.game.rows) > len(before.game.rows)
        if guessed:
            self._show_marks(table, views.marked(match, len(match.game.rows)))
        if match.game.outcome and not before.game.outcome:
            self._show(table, Over)
            self._log(match)
        elif not guessed:
            self._show(table)
            if match.game_id != before.game_id:
                self._log(match)

    def restart_timers(self, table: Table) -> None:
        self._show_presence(self._tables.put(table.untimed()))

    def _seat(self, table: Table, seat: int, peer: Peer, token: str) -> Table:
        self._batch.place(peer, AtTable(table.id, seat))
        self._batch.send(peer, Seated(token, SOLO_WAIT if table.match.solo else self._tables.grace))
        return self._tables.put(table.with_player(seat, peer))

    def _show_one(self, table: Table, peer: Peer, seat: int | None, kind: type[State] = State) -> None:
        viewer = "spectator" if seat is None else table.match.role(seat)
        self._batch.send(peer, views.state(table, viewer, self._clock.time(), kind))

    def _show(self, table: Table, kind: type[State] = State, publish: bool = True) -> None:
        for seat, peer in enumerate(table.players):
            if peer:
                self._show_one(table, peer, seat, kind)
        if table.spectators or self.on_feed:
            view = views.state(table, "spectator", self._clock.time(), kind)
            frame = encode(view)
            for peer in table.spectators:
                self._batch.frames[peer].append(frame)
            if publish:
                self._publish(table, view)

    def _show_presence(self, table: Table) -> None:
        # Coming and going must work with a full disk, so then it stays out of the outbox.
        # After the match it is no news to the feed.
        self._show(table, publish=not self.store_failing and not table.match.over)

    def _show_marks(self, table: Table, marked: Marked) -> None:
        frame = encode(marked)
        for peer in table.players + table.spectators:
            if peer:
                self._batch.frames[peer].append(frame)
        self._publish(table, marked)

    def _publish(self, table: Table, event: State | Marked) -> None:
        if self.on_feed and not table.match.room:
            self._store.post(event.game, event)
            self._batch.afterwards.append(self.on_feed)

    def _log(self, match: Match) -> None:
        game = match.game
        if game.outcome:
            news = f"ended: {game.outcome} after {plural(len(game.rows), 'guess')}"
        else:
            setter, breaker = match.seats[match.setter], match.seats[1 - match.setter]
            news = f"started: {setter.name!r} sets, {breaker.name!r} breaks"
        self._batch.news.append(f"game {match.game_id} {news}")
