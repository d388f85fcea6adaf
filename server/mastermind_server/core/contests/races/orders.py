"""Carries out the orders of a race's host. One that has been carried out already is only answered."""

from msgspec.structs import replace

from mastermind_shared.errors import Dismissed, NotAllowed, Removed, TooFast
from mastermind_shared.protocol import Dismiss, Error, Lock, Order, Remove, Start, Stop

from ...part import Context, Part
from ...peer import AtTable, Peer
from ...tables.referee import Referee
from .live_race import LiveRace
from .races import DISMISSED, REMOVED, Races
from .roster import Member


def _is_done(live: LiveRace, order: Order) -> bool:
    race = live.race
    match order:
        case Start():
            return 1 <= order.round <= race.round
        case Stop(last=True):
            return 1 <= order.round <= race.round and race.phase == "over"
        case Stop():
            return 1 <= order.round < race.next_playable
        case Lock():
            return order.locked == race.locked
        case Dismiss():
            return False  # It gives the race a new id, by which a repeat is known.
    target = live.roster.find(order.entrant)
    return target is not None and target.entrant.presence == "removed"


class Orders(Part):
    def __init__(self, context: Context, races: Races, referee: Referee) -> None:
        super().__init__(context)
        self._referee = referee
        self._races = races

    def obey(self, peer: Peer, order: Order) -> None:
        races = self._races
        live, member = races.addressed(peer, order.race)
        if order.race == live.race.previous_id or _is_done(live, order):
            races.announcer.tell(live, peer, member)
        elif member is None or member is not live.host:
            raise NotAllowed("only the host can do that")
        elif isinstance(order, Start):
            races.rounds.start(live, order)
        elif isinstance(order, Stop):
            if not 1 <= order.round == live.race.round:
                raise NotAllowed(f"round {order.round} is not being played")
            races.rounds.end(live, last=bool(order.last))
        else:
            if isinstance(order, Lock):
                live.save(replace(live.race, locked=order.locked))
            elif live.race.opener != member.entrant.entrant_id:
                raise NotAllowed("only the one who opened this race can send anyone away")
            elif isinstance(order, Remove):
                self._remove(live, member, order)
            else:
                self._dismiss(live, member)
            races.announcer.announce(live, peer, live.roster.members[member.key])

    def _remove(self, live: LiveRace, host: Member, order: Remove) -> None:
        target = live.roster.find(order.entrant)
        if target is None or target is host:
            raise NotAllowed("you cannot remove yourself" if target else "there is no such entrant")
        if target.peer:
            self._batch.send(target.peer, Error(Removed.code, REMOVED))
        target = live.roster.save(self._races.unseat(live, target), presence="removed")
        self._races.rounds.strike_out(live, target)
        self._races.rounds.end_if_all_done(live)
        live.roster.forget_excess_outsiders()

    def _dismiss(self, live: LiveRace, host: Member) -> None:
        """Opens the room's next race for other people. Only the host and the screens stay."""
        if live.race.phase != "over":
            raise NotAllowed("finish this race before letting the next group in")
        if live.behind:
            raise TooFast("this race is just ending; send that again")
        live.save(replace(live.race.following(self._random), locked=False))
        live.note_activity()
        for member in list(live.roster.members.values()):
            presence = member.entrant.presence
            if member.entrant.playing and member.key != host.key and presence != "removed":
                presence = "dismissed"
                if member.peer:
                    self._batch.send(member.peer, Error(Dismissed.code, DISMISSED))
                member = self._races.unseat(live, member)
            elif member.peer and isinstance(member.peer.place, AtTable):
                self._referee.detach(member.peer, member.peer.place)
            live.roster.begin_again(member, presence)
        live.roster.forget_excess_outsiders()
