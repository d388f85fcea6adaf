"""Getting people to a table or a race: pairing, entering, resuming, listing, watching and leaving."""

from functools import partial
from itertools import count
from random import Random

from mastermind_shared.errors import NotAllowed, UnknownGame, UnknownToken
from mastermind_shared.protocol import (
    Enter,
    List,
    Lobby,
    OpenSeat,
    Play,
    RaceSummary,
    Redirect,
    Resume,
    Waiting,
    Watch,
)
from mastermind_shared.rules import PRESETS, check_match, check_race
from mastermind_shared.text import label, room_key

from ..model.match import PERSON, Duel, Match, Solo
from ..model.race import Heat
from ..storage.store import Store
from . import views
from .batch import Batch
from .clock import Clock
from .feed import Feed
from .live_tables import LiveTables
from .misses import Misses
from .peer import AtTable, InRace, Peer, Waiter
from .races.races import Races
from .referee import Referee
from .remote_seats import MAX_SEATS, RemoteSeats
from .waiting_room import WaitingRoom

OTHERS_SHOWN = 10
LOBBY_SHOWN = 50


class Seating:
    def __init__(
        self,
        referee: Referee,
        races: Races,
        tables: LiveTables,
        store: Store,
        batch: Batch,
        clock: Clock,
        random: Random,
        feed: Feed | None,
    ) -> None:
        self.waiting = WaitingRoom()
        self.remote_seats = RemoteSeats(store.server_id, batch)
        self._referee = referee
        self._races = races
        self._tables = tables
        self._store = store
        self._batch = batch
        self._clock = clock
        self._random = random
        self._feed = feed
        self._misses = Misses(clock)
        self._arrivals = count(1)

    def play(self, peer: Peer, play: Play) -> None:
        name, room = label(play.name or "", "name") or "Player", room_key(play.room)
        check_match(play.games, play.clock)
        rules = play.rules.resolve() if play.rules else None
        wish = OpenSeat(name, play.role, rules, play.games, play.clock)
        if play.token and (held := self._store.seat_of(play.token)):
            self._retake(peer, AtTable(*held), play.token)
            return
        if play.token and self._store.races.entrant_of(play.token):
            raise NotAllowed("that token is for a race; make a new one for a match")
        solo = play.opponent == "computer"
        if solo and play.role == "setter":
            raise NotAllowed("the server's computer only sets; ask to be the breaker")
        self._require_free(peer)
        if not solo:
            self._misses.check(peer, room)

        token = play.token or self._random.randbytes(16).hex()
        earlier = self._make_way(peer, token)
        if solo:
            match = self._new_match(Solo, OpenSeat("Computer", "setter"), wish, room)
            self._referee.open(match, {PERSON: (peer, token)})
            return
        arrival = earlier.arrival if earlier and earlier.room == room else next(self._arrivals)
        newcomer = Waiter(peer, wish, room, token, bool(play.redirect) and not room, arrival)
        if opponent := self.waiting.opponent(wish, room):
            self._pair(opponent, newcomer)
        elif newcomer.movable and (url := self.remote_seats.claim(wish, announced=False)):
            self._batch.send(peer, Redirect(url))
        else:
            self._queue(newcomer)

    def enter(self, peer: Peer, enter: Enter) -> None:
        name, room = label(enter.name or "", "name"), room_key(enter.room)
        check_race(enter.rounds, enter.clock)
        if enter.rules:
            enter.rules.resolve()
        if enter.token and self._store.seat_of(enter.token):
            raise NotAllowed("that token is for a match; make a new one for a race")
        if enter.token and (place := self._races.place_of(enter.token)):
            self._retake(peer, place, enter.token)
            return
        self._require_free(peer)
        self._misses.check(peer, room)
        self._races.check_room_for_one(room)

        if room not in self._races.by_room:
            self._misses.count(peer, room)
        token = enter.token or self._random.randbytes(16).hex()
        self._make_way(peer, token)
        self._races.enter(peer, enter, name, room, token)

    def resume(self, peer: Peer, resume: Resume) -> None:
        held = self._store.seat_of(resume.token)
        place = AtTable(*held) if held else self._races.place_of(resume.token)
        if place is None:
            raise UnknownToken("this server holds no seat for that token")
        self._retake(peer, place, resume.token)

    def show_lobby(self, peer: Peer, request: List) -> None:
        room, now = room_key(request.room), self._clock.time()
        self._misses.check(peer, room)
        games = tuple(views.live_game(table, now) for table in self._tables.newest(room, LOBBY_SHOWN))
        seats = tuple(waiter.wish for waiter in self.waiting.first(room, LOBBY_SHOWN))
        live = self._races.by_room.get(room)
        if not (games or seats or live):
            self._misses.count(peer, room)
        race = RaceSummary(live.race.phase, live.roster.players) if live else None
        self._batch.send(peer, Lobby(games, seats, race))

    def watch(self, peer: Peer, watch: Watch) -> None:
        room = room_key(watch.room)
        self._require_free(peer)
        table_id = self._store.match_of(watch.game)
        match = self._tables.get(table_id).match if table_id else None
        if not table_id or not match or isinstance(match, Heat) or match.room not in ("", room):
            raise UnknownGame("there is no such game here; a private one needs its room")
        self.detach(peer)
        self._referee.watch(table_id, peer)

    def leave(self, peer: Peer) -> None:
        if isinstance(peer.place, AtTable):
            self._referee.give_up(peer.place)
        elif isinstance(peer.place, InRace):
            self._races.leave(peer.place, peer)
        self.detach(peer)

    def detach(self, peer: Peer) -> None:
        if isinstance(peer.place, Waiter):
            self._misses.count(peer, peer.place.room)  # nobody came
            self._unqueue(peer.place)
        elif isinstance(peer.place, InRace):
            self._races.detach(peer.place)
        elif peer.place:
            self._referee.detach(peer, peer.place)

    def redirect_waiters(self) -> None:
        """Redirect those who wait here for someone who waits on another server."""
        for waiter in self.waiting.first("", MAX_SEATS):
            if waiter.movable and (url := self.remote_seats.claim(waiter.wish, announced=True)):
                self._unqueue(waiter)
                self._batch.send(waiter.peer, Redirect(url))

    def _require_free(self, peer: Peer) -> None:
        place = peer.place
        if isinstance(place, InRace):
            raise NotAllowed("this connection is in a race; leave it first")
        if (
            isinstance(place, AtTable)
            and place.seat is not None
            and not self._tables.get(place.table).match.over
        ):
            raise NotAllowed("this connection already has a seat; finish its match or leave first")

    def _make_way(self, peer: Peer, token: str) -> Waiter | None:
        """Frees a connection and a token for a new seat. Returns the place in a queue that either had."""
        earlier = self.waiting.by_token.get(token.lower())
        if earlier and earlier.peer is not peer:
            self._unqueue(earlier)
            self._batch.dismiss(earlier.peer)
        if not earlier and isinstance(peer.place, Waiter):
            earlier = peer.place
        self.detach(peer)
        return earlier

    def _retake(self, peer: Peer, place: AtTable | InRace, token: str) -> None:
        if isinstance(place, AtTable):
            self._tables.get(place.table)  # a damaged match is refused before anything changes
        if peer.place != place:
            self._require_free(peer)
            self.detach(peer)
        if isinstance(place, InRace):
            self._races.resume(place, peer, token)
        else:
            assert place.seat is not None
            self._referee.resume(place.table, place.seat, peer, token)

    def _pair(self, first: Waiter, second: Waiter) -> None:
        self._unqueue(first)
        swap = first.wish.role == "breaker" or second.wish.role == "setter"
        setter, breaker = (second, first) if swap else (first, second)
        match = self._new_match(Duel, setter.wish, breaker.wish, first.room)
        self._referee.open(match, {0: (setter.peer, setter.token), 1: (breaker.peer, breaker.token)})

    def _new_match(self, kind: type[Match], setter: OpenSeat, breaker: OpenSeat, room: str) -> Match:
        return kind.start(
            (setter.name, breaker.name),
            setter.rules or breaker.rules or PRESETS["classic"],
            self._random,
            games=setter.games or breaker.games or 1,
            clock=setter.clock or breaker.clock or 0,
            room=room,
        )

    def _queue(self, waiter: Waiter) -> None:
        self.waiting.add(waiter)
        self._batch.undo.append(partial(self.waiting.remove, waiter))
        self._batch.place(waiter.peer, waiter)
        front = self.waiting.first(waiter.room, OTHERS_SHOWN + 1)
        self._tell(front if waiter in front else [waiter], front, waiter.room)

    def _unqueue(self, waiter: Waiter) -> None:
        was_shown = waiter in self.waiting.first(waiter.room, OTHERS_SHOWN + 1)
        self.waiting.remove(waiter)
        self._batch.undo.append(partial(self.waiting.add, waiter))
        self._batch.place(waiter.peer, None)
        front = self.waiting.first(waiter.room, OTHERS_SHOWN + 1)
        self._tell(front if was_shown else [], front, waiter.room)

    def _tell(self, listeners: list[Waiter], front: list[Waiter], room: str) -> None:
        """Only the front of a queue is kept up to date, so that a long queue costs no more."""
        for listener in listeners:
            others = tuple(waiter.wish for waiter in front if waiter is not listener)
            self._batch.send(listener.peer, Waiting(others[:OTHERS_SHOWN], room or None))
        if self._feed and not room:
            self._batch.afterwards.append(self._feed.seats_changed)
