"""Who is in a race, kept in order, so that no entry or guess has to look at all of them."""

from bisect import bisect_left, insort
from functools import partial

from msgspec import Struct

from mastermind_shared.text import MAX_LABEL, fold

from ...model.race import Entrant, Heat
from ..batch import Batch
from ..peer import Peer


class Member(Struct, frozen=True):
    """An entrant in memory."""

    key: int
    entrant: Entrant
    heat: Heat | None = None  # of the latest round
    peer: Peer | None = None
    away_since: float = 0

    @property
    def guessing(self) -> bool:
        return self.heat is not None and self.heat.game.outcome is None


def _rank(member: Member) -> tuple[int, int, int]:
    return -member.entrant.points, member.entrant.millis, member.key


class Roster:
    def __init__(self, batch: Batch) -> None:
        self.members: dict[int, Member] = {}
        self.held = self.players = self.finished = self.guessing = 0
        self._batch = batch
        self._keys: dict[str, int] = {}
        self._ranking: list[tuple[int, int, int]] = []
        self._names: set[str] = set()

    def find(self, entrant_id: str | None) -> Member | None:
        return self.members.get(self._keys.get(entrant_id or "", 0))

    def put(self, member: Member) -> Member:
        self._batch.undo.append(partial(self._set, member.key, self.members.get(member.key)))
        self._set(member.key, member)
        return member

    def drop(self, member: Member) -> None:
        self._batch.undo.append(partial(self._set, member.key, self.members[member.key]))
        self._set(member.key, None)

    def leaders(self, count: int) -> list[Member]:
        return [self.members[key] for *_, key in self._ranking[:count]]

    def place(self, member: Member) -> int:
        return bisect_left(self._ranking, _rank(member)[:2]) + 1

    def free_name(self, name: str) -> str:
        """That name, or the same with a number that tells it apart."""

        def numbered(number: int) -> str:
            return f"{name[: MAX_LABEL - 1 - len(str(number))].rstrip()} {number}"

        def free(candidate: str) -> bool:
            return fold(candidate) not in self._names

        if free(name):
            return name
        # Whatever gaps there are, halving ends on a free number, or just past the range.
        number = 2 + bisect_left(range(2, self.held + 2), True, key=lambda number: free(numbered(number)))
        while not free(numbered(number)):
            number += 1
        return numbered(number)

    def _set(self, key: int, member: Member | None) -> None:
        old = self.members.get(key)
        same_entrant = old and member and old.entrant is member.entrant
        for each, step in (old, -1), (member, 1):
            if each:
                self.guessing += step * each.guessing
                self.finished += step * (each.entrant.racing and bool(each.heat) and not each.guessing)
                if not same_entrant:
                    self._index(each, step)
        if member:
            self.members[key] = member
        else:
            del self.members[key]

    def _index(self, member: Member, step: int) -> None:
        entrant = member.entrant
        self.held += step * (entrant.presence != "removed")
        self.players += step * entrant.racing
        if step > 0:
            self._keys[entrant.entrant_id] = member.key
        else:
            del self._keys[entrant.entrant_id]
        if not entrant.ranked:
            return
        if step > 0:
            self._names.add(fold(entrant.name))
            insort(self._ranking, _rank(member))
        else:
            self._names.discard(fold(entrant.name))
            del self._ranking[bisect_left(self._ranking, _rank(member))]
