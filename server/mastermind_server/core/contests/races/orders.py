"""Carries out the orders of a race's host. One that has been carried out already is only answered."""

from msgspec.structs import replace

from mastermind_shared.errors import NotAllowed, Removed
from mastermind_shared.protocol import Error, Lock, Order, Remove, Start, Stop

from ...part import Context, Part
from ...peer import Peer
from .live_race import LiveRace
from .races import REMOVED, Races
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
    target = live.roster.find(order.entrant)
    return target is not None and target.entrant.presence == "removed"


class Orders(Part):
    def __init__(self, context: Context, races: Races) -> None:
        super().__init__(context)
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
            else:
                self._remove(live, member, order)
            races.announcer.announce(live, peer, live.roster.members[member.key])

    def _remove(self, live: LiveRace, host: Member, order: Remove) -> None:
        target = live.roster.find(order.entrant)
        if live.race.opener != host.entrant.entrant_id:
            raise NotAllowed("only the one who opened this race can remove anyone")
        if target is None or target is host:
            raise NotAllowed("you cannot remove yourself" if target else "there is no such entrant")
        if target.peer:
            self._batch.send(target.peer, Error(Removed.code, REMOVED))
        target = live.roster.save(self._races.unseat(live, target), presence="removed")
        self._races.rounds.strike_out(live, target)
        self._races.rounds.end_if_all_done(live)
        live.roster.forget_excess_outsiders()
