"""What happens at a table: arrivals, moves and running out of time, and who is told."""

from random import Random

from mastermind_shared.errors import NotAllowed, UnknownGame
from mastermind_shared.protocol import Guess, Marked, Move, Over, Seated, State
from mastermind_shared.text import plural
from mastermind_shared.wire import encode

from ..model.match import Events, Match
from ..storage.store import SOLO_WAIT, Store
from . import views
from .batch import Batch
from .clock import Clock
from .feed import Feed
from .live_tables import LiveTables
from .peer import AtTable, Peer
from .table import Table


class Referee:
    def __init__(
        self, tables: LiveTables, store: Store, batch: Batch, clock: Clock, random: Random, feed: Feed | None
    ) -> None:
        self._tables = tables
        self._store = store
        self._batch = batch
        self._clock = clock
        self._random = random
        self._feed = feed

    def open(self, match: Match, players: dict[int, tuple[Peer, str]]) -> None:
        table = Table(self._store.add(match, {seat: token for seat, (_, token) in players.items()}), match)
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
        self._tables.set_watching(table, peer, True)
        self._show_one(table, peer, None)

    def detach(self, peer: Peer, place: AtTable) -> None:
        """The seat, if there is one, stays held."""
        table = self._tables.get(place.table)
        self._batch.place(peer, None)
        if place.seat is None:
            self._tables.set_watching(table, peer, False)
        else:
            self._show_presence(self._tables.put(table.with_player(place.seat, None)))

    def give_up(self, place: AtTable) -> None:
        if place.seat is not None:
            table = self._tables.get(place.table)
            self.advance(table, *table.match.abandon(place.seat))

    def move(self, peer: Peer, move: Move) -> None:
        place = peer.place
        if not isinstance(place, AtTable):
            raise UnknownGame("you have no seat in that game; send play or resume first")
        if place.seat is None:
            raise NotAllowed("spectators only watch")
        table = self._tables.live[place.table]
        if move.game == table.match.game_id:
            match, events = table.match.play(place.seat, move, self._random)
            if events == ("guessed",) and not match.clock:  # most moves
                self._store.add_guess(table.id, match.game)
                self._show_marks(self._tables.swap(table.with_match(match)))
                return
            if events:
                self.advance(table, match, events)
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

    def advance(self, table: Table, match: Match, events: Events) -> None:
        if not events:
            return
        self._store.record(table.id, match, events)
        table = self._tables.put(table.with_match(match))
        if "guessed" in events:
            self._show_marks(table)
        elif "ended" not in events:
            self._show(table)
        if "ended" in events:
            self._show(table, Over)
        if "ended" in events or "dealt" in events:
            self._log(match)

    def restart_timers(self, table: Table) -> None:
        self._show_presence(self._tables.put(table.untimed()))

    def _seat(self, table: Table, seat: int, peer: Peer, token: str) -> Table:
        self._batch.place(peer, AtTable(table.id, seat))
        self._batch.send(peer, Seated(token, self._tables.grace if table.match.has_grace else SOLO_WAIT))
        return self._tables.put(table.with_player(seat, peer))

    def _show_one(self, table: Table, peer: Peer, seat: int | None, kind: type[State] = State) -> None:
        viewer = "spectator" if seat is None else table.match.role(seat)
        self._batch.send(peer, views.state(table, viewer, self._clock.time(), kind))

    def _show(self, table: Table, kind: type[State] = State, publish: bool = True) -> None:
        for seat, peer in enumerate(table.players):
            if peer:
                self._show_one(table, peer, seat, kind)
        spectators = self._tables.spectators.get(table.id, ())
        if spectators or self._feed:
            view = views.state(table, "spectator", self._clock.time(), kind)
            frame = encode(view)
            for peer in spectators:
                self._batch.frames[peer].append(frame)
            if publish:
                self._publish(table, view)

    def _show_presence(self, table: Table) -> None:
        # Coming and going must work with a full disk, so then it stays out of the outbox.
        # After the match it is no news to the feed.
        self._show(table, publish=not self._batch.retrying and not table.match.over)

    def _show_marks(self, table: Table) -> None:
        marked = views.marked(table.match, len(table.match.game.rows))
        frame, frames = encode(marked), self._batch.frames
        for peer in table.players:
            if peer:
                frames[peer].append(frame)
        for peer in self._tables.spectators.get(table.id, ()):
            frames[peer].append(frame)
        if self._feed:
            self._publish(table, marked)

    def _publish(self, table: Table, event: State | Marked) -> None:
        if self._feed and not table.match.room:
            self._store.post(event.game, event)
            self._batch.afterwards.append(self._feed.event_posted)

    def _log(self, match: Match) -> None:
        game = match.game
        if game.outcome:
            news = f"ended: {game.outcome} after {plural(len(game.rows), 'guess')}"
        else:
            setter, breaker = match.seats[match.setter], match.seats[1 - match.setter]
            news = f"started: {setter.name!r} sets, {breaker.name!r} breaks"
        self._batch.news.append(f"game {match.game_id} {news}")
