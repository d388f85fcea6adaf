"""Shares one worker's time between addresses, so that no client can keep it from the others.

The next question comes from the address that has had least of the worker's time, as measured, and is that
address's cheapest. So an address that asks without end delays another by one question, and then gets half
of the time. When the queue is full, the address with the most questions in it loses its dearest.
"""

import asyncio
from bisect import bisect_left, insort
from dataclasses import dataclass, field

from . import Answer
from .question import Question


@dataclass(order=True, frozen=True)
class Ticket:
    """Holds a question's place. Tickets sort from the cheapest, and then from the earliest."""

    seconds: float  # that it is expected to take
    number: int
    address: str = field(compare=False)
    question: Question = field(compare=False)
    answer: asyncio.Future[Answer] = field(compare=False)


class FairQueue:
    def __init__(self, room: int) -> None:
        self._room = room
        self._size = 0
        self._waiting: dict[str, list[Ticket]] = {}  # by address, sorted, and never empty
        self._lead: dict[str, float] = {}  # the seconds that an address has had beyond the one served last

    def add(self, ticket: Ticket) -> Ticket | None:
        """Returns the ticket that had to go for lack of room, which may be this one."""
        insort(self._waiting.setdefault(ticket.address, []), ticket)
        self._size += 1
        if self._size <= self._room:
            return None
        longest = max(self._waiting.values(), key=lambda tickets: (len(tickets), tickets[-1]))
        dearest = longest[-1]
        self.discard(dearest)
        return dearest

    def discard(self, ticket: Ticket) -> None:
        tickets = self._waiting.get(ticket.address, [])
        index = bisect_left(tickets, ticket)
        if index < len(tickets) and tickets[index] is ticket:
            del tickets[index]
            self._size -= 1
            if not tickets:
                del self._waiting[ticket.address]

    def take(self) -> Ticket | None:
        """Returns the ticket whose turn it is. Follow it with `charge`."""
        if not self._waiting:
            self._lead.clear()
            return None
        address = min(self._waiting, key=lambda address: self._lead.get(address, 0))
        # Counting from the one served keeps a newcomer from being owed all the time that others have had.
        if least := self._lead.get(address, 0):
            self._lead = {other: lead - least for other, lead in self._lead.items() if lead > least}
        ticket = self._waiting[address][0]
        self.discard(ticket)
        return ticket

    def charge(self, address: str, seconds: float) -> None:
        self._lead[address] = seconds
