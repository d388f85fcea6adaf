"""Keeps who is waiting, and finds who fits whom, in the same time however many wait."""

from bisect import bisect_left, insort
from collections.abc import Hashable
from itertools import product

from mastermind_shared.protocol import OpenSeat
from mastermind_shared.rules import rules_key

from ..peer import Waiter

_WHATEVER = object()
_OPPONENTS = {
    "setter": ("breaker", "any"),
    "breaker": ("setter", "any"),
    "any": ("setter", "breaker", "any"),
    "both": ("both",),
}


def _terms(wish: OpenSeat) -> tuple[Hashable, ...]:
    return wish.rules and rules_key(wish.rules), wish.games, wish.clock


def filed_under(wish: OpenSeat, room: str) -> list[Hashable]:
    """Returns a key for each choice of terms that a newcomer might leave out."""
    return list(product([room], [wish.role], *((term, _WHATEVER) for term in _terms(wish))))


def fitting_keys(wish: OpenSeat, room: str) -> list[Hashable]:
    """Returns the keys under which the seats that fit this wish are filed."""
    terms = [(_WHATEVER,) if term is None else (None, term) for term in _terms(wish)]
    return list(product([room], _OPPONENTS[wish.role], *terms))


class WaitingRoom:
    def __init__(self) -> None:
        self.by_token: dict[str, Waiter] = {}  # in lower case, as the store takes them
        self._by_arrival: dict[int, Waiter] = {}
        self._queues: dict[Hashable, list[int]] = {}  # arrivals in order, for each room and each key

    def add(self, waiter: Waiter) -> None:
        self.by_token[waiter.token.lower()] = self._by_arrival[waiter.arrival] = waiter
        for key in waiter.room, *filed_under(waiter.wish, waiter.room):
            insort(self._queues.setdefault(key, []), waiter.arrival)

    def remove(self, waiter: Waiter) -> None:
        del self.by_token[waiter.token.lower()], self._by_arrival[waiter.arrival]
        for key in waiter.room, *filed_under(waiter.wish, waiter.room):
            queue = self._queues[key]
            del queue[bisect_left(queue, waiter.arrival)]
            if not queue:
                del self._queues[key]

    def opponent(self, wish: OpenSeat, room: str) -> Waiter | None:
        """Returns whoever fits and has waited longest."""
        firsts = [queue[0] for queue in map(self._queues.get, fitting_keys(wish, room)) if queue]
        return self._by_arrival[min(firsts)] if firsts else None

    def first(self, room: str, count: int) -> list[Waiter]:
        return [self._by_arrival[arrival] for arrival in self._queues.get(room, ())[:count]]
