"""Who is waiting, and who fits whom. Finding an opponent takes the same time however many wait."""

from collections import OrderedDict
from collections.abc import Hashable
from itertools import islice, product

from mastermind_shared.protocol import OpenSeat
from mastermind_shared.rules import rules_key

from .peer import Waiter

_WHATEVER = object()
_OPPONENTS = {
    "setter": ("breaker", "any"),
    "breaker": ("setter", "any"),
    "any": ("setter", "breaker", "any"),
}


def _terms(wish: OpenSeat) -> tuple[Hashable, ...]:
    return wish.rules and rules_key(wish.rules), wish.games, wish.clock


def _filed_under(waiter: Waiter) -> list[Hashable]:
    """The room's queue, and one more for each choice of terms that a newcomer might leave out."""
    terms = [(term, _WHATEVER) for term in _terms(waiter.wish)]
    return [waiter.room, *product([waiter.room], [waiter.wish.role], *terms)]


class WaitingRoom:
    def __init__(self) -> None:
        self.by_token: dict[str, Waiter] = {}
        self._queues: dict[Hashable, OrderedDict[int, Waiter]] = {}

    def add(self, waiter: Waiter) -> None:
        self.by_token[waiter.token] = waiter
        for key in _filed_under(waiter):
            queue = self._queues.setdefault(key, OrderedDict())
            last = next(reversed(queue), 0)
            queue[waiter.arrival] = waiter
            if waiter.arrival < last:  # back in their old place
                self._queues[key] = OrderedDict(sorted(queue.items()))

    def remove(self, waiter: Waiter) -> None:
        del self.by_token[waiter.token]
        for key in _filed_under(waiter):
            del self._queues[key][waiter.arrival]
            if not self._queues[key]:
                del self._queues[key]

    def opponent(self, wish: OpenSeat, room: str) -> Waiter | None:
        """Of those who fit, the one who has waited longest."""
        terms = [(_WHATEVER,) if term is None else (None, term) for term in _terms(wish)]
        queues = (self._queues.get(key) for key in product([room], _OPPONENTS[wish.role], *terms))
        firsts = (next(iter(queue.values())) for queue in queues if queue)
        return min(firsts, key=lambda waiter: waiter.arrival, default=None)

    def first(self, room: str, count: int) -> list[Waiter]:
        return list(islice(self._queues[room].values(), count)) if room in self._queues else []


def fit(one: OpenSeat, two: OpenSeat) -> bool:
    terms = zip(_terms(one), _terms(two), strict=True)
    return two.role in _OPPONENTS[one.role] and all(a is None or b is None or a == b for a, b in terms)
