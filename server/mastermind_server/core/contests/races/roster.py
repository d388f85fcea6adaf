"""Keeps who is in a race, counted and in order, so that no entry or guess has to look at all of them.

`members` is the truth. The counts, the ranking and the index of names all follow from it, and `_set` alone
keeps them in step: it takes a member's old share out of each, and puts the new one in. A change is undone
by setting the old member again.
"""

from bisect import bisect_left, insort
from collections import defaultdict
from functools import partial
from heapq import nsmallest
from operator import attrgetter
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from mastermind_shared.protocol import Line
from mastermind_shared.text import MAX_LABEL, likeness

from ....model.race import Entrant, Heat, Presence, Race
from ...part import Context, Part
from ...peer import Peer

MAX_OUTSIDERS = 1000  # who are not in the race, and whose tokens are still known

# What the ranking and the indexes depend on, besides `playing` and `entrant_id`, which never change.
_listed_fields = attrgetter("name", "presence", "points", "millis")


class Member(Struct, frozen=True):
    """Adds to a stored entrant their game and their connection."""

    key: int  # their row in the store, which also gives the order of entry
    entrant: Entrant
    heat: Heat | None = None  # their game in the latest round
    peer: Peer | None = None
    away_since: float = 0


class BuiltLine(NamedTuple):
    """Is a member's line in the standings, with all that it was built from."""

    line: Line
    member: Member
    race: Race
    anyone_scored: bool


def _rank(member: Member) -> tuple[int, int, int]:
    """Returns what the standings are sorted by: most points, then least time, then first to enter."""
    return -member.entrant.points, member.entrant.millis, member.key


def _numbered(name: str, number: int) -> str:
    ending = f" {number}"
    return name[: MAX_LABEL - len(ending)].rstrip() + ending


class Roster(Part):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.members: dict[int, Member] = {}
        self.inside = 0  # entrants who are in the race, screens included
        self.players = 0  # those of them who play
        self.guessing = 0  # games of this round that are still going on
        self.finished = 0  # players whose game of this round is over
        self.built_lines: dict[int, BuiltLine] = {}  # kept for `standings`, until a member is forgotten
        self._keys_by_id: dict[str, int] = {}
        self._keys_by_likeness: defaultdict[str, set[int]] = defaultdict(set)  # of names in the standings
        self._ranking: list[tuple[int, int, int]] = []

    # Reading

    @property
    def ranked(self) -> int:
        return len(self._ranking)

    def find(self, entrant_id: str | None) -> Member | None:
        key = self._keys_by_id.get(entrant_id) if entrant_id else None
        return None if key is None else self.members[key]

    def leaders(self, count: int) -> list[Member]:
        return [self.members[key] for _, _, key in self._ranking[:count]]

    def place(self, member: Member) -> int:
        """Returns one more than the number who are ahead, so that equal points and times share a place."""
        points_and_time = _rank(member)[:2]
        return bisect_left(self._ranking, points_and_time) + 1

    def namesakes(self, name: str, own_key: int) -> list[Member]:
        """Returns the others in the standings whose name looks like this one."""
        keys = self._keys_by_likeness.get(likeness(name), set())
        return [self.members[key] for key in keys if key != own_key]

    def free_name(self, name: str, own_key: int, *, absent_keep_names: bool) -> str:
        """Returns that name or, if someone else in the standings has it, the same with a number.

        A class of bots may all have one name, and trying 2, 3, 4 and so on would then take long. Numbers
        are given out in order, so a binary search finds the first free one. Where someone has left a gap,
        it may find a later free number, which does as well.
        """

        def is_free(candidate: str) -> bool:
            return not any(absent_keep_names or other.peer for other in self.namesakes(candidate, own_key))

        if is_free(name):
            return name
        numbers = range(2, self.ranked + 2)
        number = numbers.start + bisect_left(numbers, True, key=lambda each: is_free(_numbered(name, each)))
        while not is_free(_numbered(name, number)):  # The search can run off the end of its range.
            number += 1
        return _numbered(name, number)

    # Changing

    def put(self, member: Member) -> Member:
        """Adds or replaces a member, in memory only."""
        self._batch.undo.append(partial(self._set, member.key, self.members.get(member.key)))
        self._set(member.key, member)
        return member

    def save(self, member: Member, **changes: Any) -> Member:
        """Does the work of `put`, with these changes to the stored entrant."""
        entrant = replace(member.entrant, **changes)
        if entrant != member.entrant:
            self._store.races.save_entrant(member.key, entrant)
            member = replace(member, entrant=entrant)
        return self.put(member)

    def begin_again(self, member: Member, presence: Presence) -> None:
        """Clears what a member did in the room's last race."""
        fresh = replace(member, heat=None)
        self.save(fresh, presence=presence, points=0, millis=0, played=0, first_round=1, too_late=False)

    def forget(self, member: Member) -> None:
        self._store.races.delete_entrant(member.key)
        self._batch.undo.append(partial(self._set, member.key, self.members[member.key]))
        self._set(member.key, None)

    def forget_excess_outsiders(self) -> None:
        """Forgets those past the limit: the ones with the fewest points, and of them the earliest."""
        excess = len(self.members) - self.inside - MAX_OUTSIDERS
        if excess > 0:
            outsiders = [member for member in self.members.values() if member.entrant.presence != "in"]
            for member in nsmallest(excess, outsiders, key=lambda member: member.entrant.points):
                self.forget(member)

    def _set(self, key: int, new: Member | None) -> None:
        old = self.members.get(key)
        # Most changes are guesses, which move nobody in the standings.
        stays_in_place = old and new and _listed_fields(old.entrant) == _listed_fields(new.entrant)
        if old:
            self._count(old, -1)
            if not stays_in_place:
                self._unlist(old)
        if new:
            self._count(new, +1)
            if not stays_in_place:
                self._list(new)
            self.members[key] = new
        else:
            del self.members[key]
            self.built_lines.pop(key, None)

    def _count(self, member: Member, change: int) -> None:
        entrant = member.entrant
        if entrant.presence == "in":
            self.inside += change
        if entrant.racing:
            self.players += change
        if member.heat and member.heat.game.outcome is None:
            self.guessing += change
        elif member.heat and entrant.racing:
            self.finished += change

    def _list(self, member: Member) -> None:
        entrant = member.entrant
        self._keys_by_id[entrant.entrant_id] = member.key
        if entrant.in_standings:
            insort(self._ranking, _rank(member))
            self._keys_by_likeness[likeness(entrant.name)].add(member.key)

    def _unlist(self, member: Member) -> None:
        entrant = member.entrant
        del self._keys_by_id[entrant.entrant_id]
        if entrant.in_standings:
            del self._ranking[bisect_left(self._ranking, _rank(member))]
            looks = likeness(entrant.name)
            self._keys_by_likeness[looks].remove(member.key)
            if not self._keys_by_likeness[looks]:
                del self._keys_by_likeness[looks]
