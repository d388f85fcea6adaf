"""Keeps who is in a race, counted and in order, so that no entry or guess has to look at all of them."""

from bisect import bisect_left, insort
from functools import partial
from heapq import nsmallest
from operator import attrgetter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from mastermind_shared.protocol import Line
from mastermind_shared.text import MAX_LABEL, likeness

from ....model.race import Entrant, Heat, Race
from ...part import Context, Part
from ...peer import Peer

MAX_OUTSIDERS = 1000  # who have left, are dormant or were removed, and whose tokens are still known
_INDEXED = attrgetter("name", "presence", "points", "millis")


class Member(Struct, frozen=True):
    """Adds to a stored entrant their game and their connection."""

    key: int
    entrant: Entrant
    heat: Heat | None = None  # of the latest round
    peer: Peer | None = None
    away_since: float = 0


def _rank(member: Member) -> tuple[int, int, int]:
    return -member.entrant.points, member.entrant.millis, member.key


def _indexed_alike(old: Entrant, new: Entrant) -> bool:
    """Says whether the counts, the names and the ranking can stay as they are."""
    return old is new or _INDEXED(old) == _INDEXED(new)


class Roster(Part):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.members: dict[int, Member] = {}
        self.inside = self.players = self.finished = self.guessing = 0
        self.lines: dict[int, tuple[Member, Race, bool, Line]] = {}  # each as last built, and from what
        self._keys: dict[str, int] = {}
        self._ranking: list[tuple[int, int, int]] = []
        self._names: dict[str, set[int]] = {}  # the keys of those in the standings, by what they look like

    @property
    def ranked(self) -> int:
        return len(self._ranking)

    def find(self, entrant_id: str | None) -> Member | None:
        return self.members.get(self._keys.get(entrant_id or "", 0))

    def put(self, member: Member) -> Member:
        self._batch.undo.append(partial(self._set, member.key, self.members.get(member.key)))
        self._set(member.key, member)
        return member

    def save(self, member: Member, **changes: Any) -> Member:
        """Does the work of `put`, with these changes to the stored entrant."""
        if (entrant := replace(member.entrant, **changes)) != member.entrant:
            self._store.races.save_entrant(member.key, entrant)
            member = replace(member, entrant=entrant)
        return self.put(member)

    def forget(self, member: Member) -> None:
        self._store.races.delete_entrant(member.key)
        self._batch.undo.append(partial(self._set, member.key, self.members[member.key]))
        self._set(member.key, None)

    def trim(self) -> None:
        """Forgets the outsiders past the limit: those with the fewest points, and of them the earliest."""
        if (excess := len(self.members) - self.inside - MAX_OUTSIDERS) > 0:
            outsiders = [member for member in self.members.values() if member.entrant.presence != "in"]
            for member in nsmallest(excess, outsiders, key=lambda member: member.entrant.points):
                self.forget(member)

    def leaders(self, count: int) -> list[Member]:
        return [self.members[key] for *_, key in self._ranking[:count]]

    def place(self, member: Member) -> int:
        return bisect_left(self._ranking, (-member.entrant.points, member.entrant.millis)) + 1

    def free_name(self, name: str, own_key: int, absent_count: bool) -> str:
        """Returns that name or, if someone else in the standings has it, the same with a number."""

        def numbered(number: int) -> str:
            return f"{name[: MAX_LABEL - 1 - len(str(number))].rstrip()} {number}"

        def free(candidate: str) -> bool:
            others = self._names.get(likeness(candidate), set()) - {own_key}
            return not any(absent_count or self.members[key].peer for key in others)

        if free(name):
            return name
        # Whatever gaps there are, halving ends on a free number, or just past the range.
        number = 2 + bisect_left(range(2, self.ranked + 2), True, key=lambda number: free(numbered(number)))
        while not free(numbered(number)):
            number += 1
        return numbered(number)

    def _set(self, key: int, member: Member | None) -> None:
        old = self.members.get(key)
        same_entrant = old and member and _indexed_alike(old.entrant, member.entrant)
        for each, step in (old, -1), (member, 1):
            if each and each.heat:
                if each.heat.game.outcome is None:
                    self.guessing += step
                elif each.entrant.racing:
                    self.finished += step
            if each and not same_entrant:
                self._index(each, step)
        if member:
            self.members[key] = member
        else:
            del self.members[key]
            self.lines.pop(key, None)

    def _index(self, member: Member, step: int) -> None:
        entrant, looks = member.entrant, likeness(member.entrant.name)
        if entrant.presence == "in":
            self.inside += step
            self.players += step if entrant.playing else 0
        if step > 0:
            self._keys[entrant.entrant_id] = member.key
        else:
            del self._keys[entrant.entrant_id]
        if entrant.in_standings and step > 0:
            self._names.setdefault(looks, set()).add(member.key)
            insort(self._ranking, _rank(member))
        elif entrant.in_standings:
            self._names[looks].remove(member.key)
            if not self._names[looks]:
                del self._names[looks]
            del self._ranking[bisect_left(self._ranking, _rank(member))]
