"""Keeps other servers' open seats, and decides which player should travel to whom."""

from collections import defaultdict
from collections.abc import Hashable
from functools import partial

import msgspec
from msgspec import Struct

from mastermind_shared.address import server_url
from mastermind_shared.errors import MastermindError
from mastermind_shared.protocol import OpenSeat

from ..batch import Batch
from ..peer import Waiter
from .waiting_room import filed_under, fitting_keys

MAX_SEATS = 100
MAX_SERVERS = 100
MAX_BYTES = 64 << 10


class OfferedSeat(OpenSeat, frozen=True):
    redirect: bool = False  # its player would travel


class Announcement(Struct, frozen=True):
    online: bool
    name: str = ""
    url: str = ""
    seats: tuple[OfferedSeat, ...] = ()


def offer(waiter: Waiter) -> OfferedSeat:
    wish = waiter.wish
    return OfferedSeat(wish.name, wish.role, wish.rules, wish.games, wish.clock, redirect=waiter.movable)


class _Remote:
    """Holds one server's seats, by their place in its queue."""

    def __init__(self, news: Announcement) -> None:
        self.url = news.url
        self.seats = news.seats[:MAX_SEATS]
        self.claimed: set[int] = set()
        self.index: defaultdict[Hashable, list[int]] = defaultdict(list)
        for number, seat in enumerate(self.seats):
            for key in filed_under(seat, ""):
                self.index[key].append(number)


class RemoteSeats:
    def __init__(self, own_id: str, batch: Batch) -> None:
        self._batch = batch
        self._own_id = own_id
        self._heard: dict[str, _Remote] = {}

    def hear(self, server_id: str, payload: bytes) -> None:
        """Takes in an announcement. An empty one withdraws the server, and a malformed one is ignored."""
        try:
            if server_id == self._own_id or len(payload) > MAX_BYTES:
                return
            news = msgspec.json.decode(payload, type=Announcement) if payload else Announcement(False)
            if news.online:
                server_url(news.url)  # raises if it is no address
                if not news.url.startswith(("ws://", "wss://")):
                    return
        except (ValueError, RecursionError, msgspec.DecodeError, MastermindError):
            return
        self._heard.pop(server_id, None)
        if news.online and news.seats and len(self._heard) < MAX_SERVERS:
            self._heard[server_id] = _Remote(news)

    def forget(self) -> None:
        self._heard.clear()

    def release(self) -> None:
        """Offers claimed seats again, as the players sent to them may never have arrived."""
        for remote in self._heard.values():
            remote.claimed.clear()

    def claim(self, wish: OpenSeat, announced: bool) -> str | None:
        """Returns the URL of a server where someone fits. Their seat is not given to the next who asks.

        Two announced players can each see the other, and would swap places if both travelled.
        So one of those goes only to a lower server id, or to a player who will not come.
        """
        keys = fitting_keys(wish, "")
        for server_id, remote in sorted(self._heard.items()):
            fitting = {number for key in keys for number in remote.index.get(key, ())}
            for number in sorted(fitting - remote.claimed):
                if not (announced and remote.seats[number].redirect and server_id > self._own_id):
                    remote.claimed.add(number)
                    self._batch.undo.append(partial(remote.claimed.discard, number))
                    return remote.url
        return None
