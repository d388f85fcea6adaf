"""Queues those who want a match, and seats them when someone fits."""

from functools import partial
from itertools import count

from mastermind_shared.protocol import OpenSeat, Redirect, Waiting
from mastermind_shared.rules import PRESETS

from ...model.duel import Duel, HeadToHead
from ...model.match import COMPUTER_SEAT, PERSON, Match, Seat, Solo
from ..part import Context, Part
from ..peer import Peer, Waiter
from ..tables.referee import Referee
from .remote_seats import MAX_SEATS, RemoteSeats
from .waiting_room import WaitingRoom

OTHERS_SHOWN = 10


class Pairing(Part):
    def __init__(self, context: Context, referee: Referee) -> None:
        super().__init__(context)
        self.waiting = WaitingRoom()
        self.remote_seats = RemoteSeats(context.store.server_id, context.batch)
        self._referee = referee
        self._arrivals = count(1)

    def play_computer(self, peer: Peer, seat: Seat, wish: OpenSeat, room: str, token: str) -> None:
        self._referee.open(
            self._match(Solo, (COMPUTER_SEAT, seat), wish, wish, room), {PERSON: (peer, token)}
        )

    def arrival(self, earlier: Waiter | None, room: str) -> int:
        """Returns a place in the queue. Someone who asks again in the same room keeps theirs."""
        return earlier.arrival if earlier and earlier.room == room else next(self._arrivals)

    def find_opponent(self, newcomer: Waiter) -> None:
        if opponent := self.waiting.opponent(newcomer.wish, newcomer.room):
            self._pair(opponent, newcomer)
        elif newcomer.movable and (url := self.remote_seats.claim(newcomer.wish, announced=False)):
            self._batch.send(newcomer.peer, Redirect(url))
        else:
            self._queue(newcomer)

    def redirect_waiters(self) -> None:
        """Redirects those who wait here for someone who waits on another server."""
        for waiter in self.waiting.first("", MAX_SEATS):
            if waiter.movable and (url := self.remote_seats.claim(waiter.wish, announced=True)):
                self.unqueue(waiter)
                self._batch.send(waiter.peer, Redirect(url))

    def unqueue(self, waiter: Waiter) -> None:
        was_shown = waiter in self.waiting.first(waiter.room, OTHERS_SHOWN + 1)
        self.waiting.remove(waiter)
        self._batch.undo.append(partial(self.waiting.add, waiter))
        self._batch.set(waiter.peer, "place", None)
        front = self.waiting.first(waiter.room, OTHERS_SHOWN + 1)
        self._tell(front if was_shown else [], front, waiter.room)

    def _queue(self, waiter: Waiter) -> None:
        self.waiting.add(waiter)
        self._batch.undo.append(partial(self.waiting.remove, waiter))
        self._batch.set(waiter.peer, "place", waiter)
        front = self.waiting.first(waiter.room, OTHERS_SHOWN + 1)
        self._tell(front if waiter in front else [waiter], front, waiter.room)

    def _pair(self, first: Waiter, second: Waiter) -> None:
        self.unqueue(first)
        swap = first.wish.role == "breaker" or second.wish.role == "setter"
        setter, breaker = (second, first) if swap else (first, second)
        kind = HeadToHead if first.wish.role == "both" else Duel
        match = self._match(kind, (setter.seat, breaker.seat), setter.wish, breaker.wish, first.room)
        self._referee.open(match, {0: (setter.peer, setter.token), 1: (breaker.peer, breaker.token)})

    def _match(
        self, kind: type[Match], seats: tuple[Seat, Seat], one: OpenSeat, other: OpenSeat, room: str
    ) -> Match:
        rules = one.rules or other.rules or PRESETS["classic"]
        games = one.games or other.games or (2 if kind is HeadToHead else 1)
        clock = one.clock or other.clock or 0
        return kind.start(seats, rules, self._random, games=games, clock=clock, room=room)

    def _tell(self, listeners: list[Waiter], front: list[Waiter], room: str) -> None:
        """Tells them who else waits. Only the front of a queue is told, so that a long one costs no more."""
        for listener in listeners:
            others = tuple(waiter.wish for waiter in front if waiter is not listener)
            self._batch.send(listener.peer, Waiting(others[:OTHERS_SHOWN], room or None))
        if self._feed and not room:
            self._batch.afterwards.append(self._feed.seats_changed)
