"""Plays and stores every move, and tells those at the table about it and about who comes and goes."""

from typing import Any, Protocol

from mastermind_shared.errors import NotAllowed, UnknownGame
from mastermind_shared.protocol import Guess, Marked, Move, Over, Ready, Seated, State
from mastermind_shared.text import plural
from mastermind_shared.wire import encode

from ...model.match import Events, Match
from ..part import Context, Part
from ..peer import AtTable, Peer
from . import views
from .live_tables import LiveTables
from .table import Table

SOLO_WAIT = 30 * 24 * 3600  # seconds that a client is told to keep its seat for; the computer waits for ever


class Owner(Protocol):
    """Is told about the games of its own contests."""

    def check(self, match: Any, table_id: int, /) -> None:
        """Raises if that game's player may no longer sit down or move."""

    def score(self, match: Any, table_id: int, /) -> Match:
        """Counts a game that has just ended, and returns it as it is to be stored."""

    def follow(self, match: Any, events: Events, /) -> None:
        """Hears of a change that the player has been told."""

    def describe(self, match: Any, table_id: int, state: State, /) -> State:
        """Returns the player's view with the contest's own fields added."""


def _follows(spectator: Peer, side: Match) -> bool:
    assert isinstance(spectator.place, AtTable)
    return spectator.place.follows in (None, side.setter)


class Referee(Part):
    def __init__(self, context: Context, tables: LiveTables) -> None:
        super().__init__(context)
        self.owners: dict[type[Match], Owner] = {}
        self._tables = tables

    # Coming and going

    def open(self, match: Match, players: dict[int, tuple[Peer, str]]) -> int:
        """Stores a new match, seats these connections with their tokens, and returns the table's id."""
        table = Table(self._store.add(match, {seat: token for seat, (_, token) in players.items()}), match)
        for seat, (peer, token) in players.items():
            self.welcome(match, peer, token)
            table = self._place(table, seat, peer)
        self._show(table)
        for side in match.sides():
            self._log(side)
        return table.id

    def check(self, table: Table) -> None:
        if owner := self.owners.get(type(table.match)):
            owner.check(table.match, table.id)

    def welcome(self, match: Match, peer: Peer, token: str) -> None:
        grace = self._grace if match.has_grace else SOLO_WAIT
        self._batch.send(peer, Seated(token, grace, server=self._store.server_id))

    def seat(self, table: Table, seat: int, peer: Peer) -> None:
        """Gives a seat to a connection, and closes any other that held it."""
        holder = table.players[seat]
        if holder and holder is not peer:
            self._batch.close_taken_over(holder)
        table = self._place(table, seat, peer)
        if holder:
            self._show_again(table, peer, seat)
        else:
            self._show_presence(table)

    def watch(self, table: Table, peer: Peer, follows: int | None) -> None:
        self._batch.set(peer, "place", AtTable(table.id, None, follows))
        self._tables.set_watching(table, peer, True)
        for side in table.match.sides():
            if _follows(peer, side):
                self._show_one(table, side, peer, None)

    def detach(self, peer: Peer, place: AtTable) -> None:
        """Frees a connection. Its seat, if it has one, stays held."""
        table = self._tables.get(place.table)
        self._batch.set(peer, "place", None)
        if place.seat is None:
            self._tables.set_watching(table, peer, False)
        else:
            self._show_presence(self._tables.put(table.with_player(place.seat, None)))

    def leave(self, place: AtTable) -> None:
        if place.seat is not None:
            table = self._tables.get(place.table)
            self.advance(table, *table.match.leave(place.seat))

    # Playing

    def move(self, peer: Peer, move: Move) -> None:
        place = peer.place
        if not isinstance(place, AtTable):
            raise UnknownGame("you have no seat in that game; send play or resume first")
        if place.seat is None:
            raise NotAllowed("spectators only watch")
        table = self._tables.live[place.table]
        self.check(table)
        if side := table.match.facing(move.game):
            match, events = side.play(place.seat, move, self._random)
            if events:
                self.advance(table, match, events)
                return
        elif earlier := self._store.result(table.id, move.game):
            match = earlier
            if not isinstance(move, Ready):
                earlier.play(place.seat, move, self._random)  # This refuses whatever is not a repeat.
        else:
            raise UnknownGame("you have no seat in that game")
        if isinstance(move, Guess):
            self._batch.send(peer, views.marked(match, move.turn))
        else:
            self._show_again(table, peer, place.seat)

    def advance(self, table: Table, match: Match, events: Events) -> None:
        """Stores a change to a match, and tells everyone whom it concerns."""
        owner = self.owners.get(type(match))
        if events == ("guessed",) and not match.clock:  # most moves, which change no timer and no listing
            self._store.add_guess(table.id, match)
            self._show_marks(self._tables.swap(table.with_match(match)))
        elif events:
            if owner and "ended" in events:
                match = owner.score(match, table.id)
            self._store.record(table.id, match, events)
            self._tell(self._tables.put(table.with_match(match)), events)
        if owner and events:
            owner.follow(match, events)

    def restart_timers(self, table: Table) -> None:
        self._show_presence(self._tables.put(table.untimed()))

    def _place(self, table: Table, seat: int, peer: Peer) -> Table:
        self._batch.set(peer, "place", AtTable(table.id, seat))
        return self._tables.put(table.with_player(seat, peer))

    # Telling

    def _tell(self, table: Table, events: Events) -> None:
        match = table.match
        if "guessed" in events:
            self._show_marks(table)
        if events == ("guessed",):
            return
        if "ended" in events or "revealed" in events or "shortened" in events:
            self._show_side(table, match, Over)
            if twin := match.twin_id and match.facing(match.twin_id):
                self._show_side(table, twin, Over if "twin ended" in events else State)
        else:
            left_after_the_match = events == ("quit",) and not match.quitters
            self._show(table, publish=not left_after_the_match)
        for side in match.sides() if "dealt" in events else match.ended_by(events):
            self._log(side)

    def _show(self, table: Table, publish: bool = True) -> None:
        for side in table.match.sides():
            self._show_side(table, side, State, publish)

    def _show_again(self, table: Table, peer: Peer, seat: int) -> None:
        for side in table.match.sides():
            self._show_one(table, side, peer, seat)

    def _show_one(
        self, table: Table, side: Match, peer: Peer, seat: int | None, kind: type[State] = State
    ) -> None:
        view = views.state(table, side, seat, self._clock.time(), kind)
        owner = self.owners.get(type(side))
        self._batch.send(peer, owner.describe(side, table.id, view) if owner else view)

    def _show_side(self, table: Table, side: Match, kind: type[State], publish: bool = True) -> None:
        for seat, peer in enumerate(table.players):
            if peer:
                self._show_one(table, side, peer, seat, kind)
        spectators = self._tables.spectators.get(table.id, ())
        if spectators or self._feed:
            view = views.state(table, side, None, self._clock.time(), kind)
            frame = encode(view)
            for peer in spectators:
                if _follows(peer, side):
                    self._batch.frames[peer].append(frame)
            if publish:
                self._publish(table, view)

    def _show_presence(self, table: Table) -> None:
        # Coming and going must work with a full disk, so then it stays out of the outbox.
        # After the match it is no news to the feed.
        self._show(table, publish=not self._batch.retrying and not table.match.over)

    def _show_marks(self, table: Table) -> None:
        self._tables.note_guess(table)
        marked = views.marked(table.match, len(table.match.game.rows))
        frame = encode(marked)
        frames = self._batch.frames
        for peer in table.players:
            if peer:
                frames[peer].append(frame)
        for peer in self._tables.spectators.get(table.id, ()):
            if _follows(peer, table.match):
                frames[peer].append(frame)
        if self._feed:
            self._publish(table, marked)

    def _publish(self, table: Table, event: State | Marked) -> None:
        if self._feed and table.match.watchable and not table.match.room:
            self._store.post(event.game, event)
            self._batch.afterwards.append(self._feed.event_posted)

    def _log(self, match: Match) -> None:
        if not match.watchable:
            return
        game = match.game
        if game.outcome:
            news = f"ended: {game.outcome} after {plural(len(game.rows), 'guess')}"
        else:
            setter, breaker = match.seats[match.setter], match.seats[match.breaker]
            news = f"started: {setter.name!r} sets, {breaker.name!r} breaks"
        self._batch.log_lines.append(f"game {match.game_id} {news}")
