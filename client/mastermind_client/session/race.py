"""Enters a race, as a player or as its screen. What a host can do is in `orders`."""

import secrets

from msgspec.structs import replace

from mastermind_shared import MastermindError
from mastermind_shared import protocol as p
from mastermind_shared.errors import NotAllowed
from mastermind_solver import MAX_CODES
from mastermind_solver.results import Debrief

from ..events import Event
from ..game_state import sealed
from ..incoming import Incoming
from ..net.exchange import Refused
from ..plan import Terms
from ..storage.seats import Saved, SeatFile
from ..text import races
from .debrief import Debriefs, RoundDebrief
from .flow import Launch
from .game_flow import Forfeit
from .keeper import Keeper
from .player_flow import Job, PlayerFlow, SeatLost
from .saved import fitting_seats, resume_or_give_up
from .seat import Seat
from .servers import Servers
from .ui import NothingToDo


class Dismissed(MastermindError):
    """The host has opened the race for the next class."""

    def __init__(self, file: SeatFile) -> None:
        said = "Your race is over, and the host has opened it for the next class."
        super().__init__(f"{said} {file.saved.result}".strip())
        self.file = file


class Race(PlayerFlow):
    why_no_hints = "there are no hints in a race"

    def __init__(self, launch: Launch, servers: Servers | None = None) -> None:
        super().__init__(launch, servers)
        self.opened_it = False  # whether this run opened the race, perhaps by mistyping a word
        self._removed_token: str | None = None  # of this device's place in the race, if the host took it away
        self.chosen_terms: dict[str, Terms] = {}  # what the host has chosen, by the race's id
        self._debriefs = Debriefs(self)

    async def _run(self) -> None:
        if self.plan.serve:  # Its saved seats are at the server that it hosts.
            await self._find_server()
        files = await fitting_seats(self)
        self._removed_token = next((file.saved.token for file in files if file.saved.out == "removed"), None)
        while True:
            try:
                await resume_or_give_up(self, files)
                await self._find_server(or_host="Host the race on this machine")
                await self._play_in_new_seats()
                return
            except Dismissed as dismissed:
                await self._ask_to_join_again(dismissed)
                self.launch = Launch(self.plan)

    async def _ask_to_join_again(self, dismissed: Dismissed) -> None:
        if not self.ui.interactive:
            raise dismissed
        self.announce()
        choice = await self.ui.choose(str(dismissed), ["Leave", "Join the next race, as a newcomer"])
        if choice != 1:
            raise NothingToDo
        dismissed.file.discard()

    # The seat

    def _request_seat(self, saved: Saved) -> p.Enter:
        return p.Enter(
            room=saved.plan.room or None,
            name=self.plan.name or None,
            token=saved.token,
            playing=False if self.is_screen else None,
            rules=saved.plan.rules,
            rounds=saved.plan.rounds,
            clock=saved.plan.clock,
            replaces=self._removed_token,
        )

    @property
    def is_screen(self) -> bool:
        return self.plan.kind == "screen"

    def _jobs_beside(self, keeper: Keeper, url: str) -> list[Job]:
        return [self._debriefs.follow(url)] if self.ui.interactive else []

    def _welcome(self) -> None:
        race = self.check_entered()
        self.opened_it = race.phase == "gathering" and race.hosting and races.is_alone(race)
        if not self.plan.accepts(races.terms_of(race)):
            self.ui.note("This race was open already, so its terms override yours.")

    def fits(self, saved: Saved) -> bool:
        """A race's own terms override any that are asked for, so they do not count."""
        return self._is_the_same_seat(saved)

    def welcome_back(self) -> bool:
        you = self.check_entered().you
        who = f" as {you.name}. (--new would enter someone else.)" if you else "."
        self.ui.note(f"You are back in your race{who}", lasts="a moment")
        return True

    def give_up(self, seat: Seat, keeper: Keeper) -> None:
        if seat.game.race:
            _leave(seat, keeper)
            self.ui.note("You have left your saved race.")

    def hear(self, message: Incoming, events: list[Event]) -> None:
        if self.game.race and self.seat.keeper:
            self._keep(self.game.race, self.seat.keeper)
        if self._stays_host:
            self.seat.leave_on_hanging_up(False)
        super().hear(message, events)

    def _keep(self, race: p.RaceState, keeper: Keeper) -> None:
        saved = keeper.saved
        is_news = saved.out or saved.lost or not saved.terms or saved.terms.rules != race.rules
        if is_news:
            saved.out = None
            keeper.see_terms(Terms(race.rules, race.rounds, race.clock))
        # The standings may come before a game's end, or after it.
        state = self.game.state
        if state and state.phase == "over" and not sealed(state):
            standing = races.standing(state, race)
            if standing and not keeper.records[state.game].standing:
                keeper.record(state, standing)
        keeper.finished = race.phase == "over"
        if keeper.finished:
            saved.result = races.in_short(race)

    def explain(self, refusal: Refused, keeper: Keeper) -> None:
        if refusal.code == "removed":
            keeper.step_out("removed")
        if refusal.code in ("dismissed", "race_locked"):
            keeper.finished = False  # The token is kept, so that coming back is not taken for a newcomer.
        if refusal.code == "dismissed":
            keeper.step_out("left")
            raise Dismissed(keeper.file)
        if refusal.code != "unknown_token":
            return
        if refusal.unasked:
            keeper.finished = True
            raise SeatLost("this race has closed, since nobody played in it for an hour")
        if keeper.finished or keeper.saved.out:
            keeper.finished = True
            raise SeatLost("that race has closed")
        keeper.mark_lost(refused=True)
        raise SeatLost("your race has closed, or its server was started with another --data")

    @property
    def _stays_host(self) -> bool:
        """Says whether stepping away keeps the race for this player, even once it is over."""
        keeper = self.seat.keeper
        has_left = keeper is None or keeper.saved.out is not None
        return self.game.hosting and self.ui.interactive and not has_left

    def _close(self, keeper: Keeper) -> None:
        # A person who comes back to the podium finds their own line there.
        on_podium = keeper.finished and self.game.race is not None and self.ui.interactive
        if on_podium and not self._stays_host:
            keeper.step_out("left")
        keeper.close(keep=on_podium)

    def _how_it_is_held(self) -> str:
        if not self.game.playing:
            return "You are still the host, for as long as the race is open." if self._stays_host else ""
        held = "Your place is held while the race is open."
        misses_the_round = self.game.need == "guess" and not self.plan.serve
        return f"{held} The round goes on without you." if misses_the_round else held

    @property
    def way_to_forfeit(self) -> Forfeit | None:
        has_a_part = self.game.playing or (self.game.hosting and self.ui.interactive)
        if not has_a_part or self.guests:  # A race stops with its server, so its host has nothing to leave.
            return None
        question = f"Quit this race? {races.HOST_LEAVING}" if self.game.hosting else "Quit this race?"
        return Forfeit(question, "l", "Leave the race")

    async def forfeit(self) -> None:
        if self.seat.keeper:
            _leave(self.seat, self.seat.keeper)

    # What everyone can see

    def check_entered(self) -> p.RaceState:
        if not self.game.race:
            raise NotAllowed("the server has not answered yet")
        return self.game.race

    @property
    def moment(self) -> object:
        race = self.game.race
        return race and (race.race, race.round)

    @property
    def terms(self) -> Terms:
        """Returns the race's terms. A host who has chosen others gets those, which the next start brings."""
        race = self.check_entered()
        can_choose = race.hosting and race.phase in ("gathering", "over")
        chosen = self.chosen_terms.get(race.race) if can_choose else None
        return chosen or races.terms_of(race)

    @property
    def debrief(self) -> RoundDebrief | None:
        """Returns the coach's word on the round that has just ended, for a host or a screen."""
        return self._debriefs.current

    def check_debrief(self) -> Debrief:
        if self.game.race and self.game.race.rules.size > MAX_CODES:
            raise NotAllowed("there is no debrief, as these rules have over a million codes")
        if not self.debrief:
            raise NotAllowed(
                "a debrief is for a host or a screen after a round, and needs the server's coach"
            )
        return self.debrief.debrief

    def start_afresh(self) -> None:
        """Leaves this race, and opens one under a new word."""
        if self.seat.keeper:
            _leave(self.seat, self.seat.keeper)
        self.plan = replace(self.plan, room=secrets.token_hex(3))
        self.hang_up()


def _leave(seat: Seat, keeper: Keeper) -> None:
    """Leaves for good. Nobody waits for an entrant, so the server's answer is not waited for."""
    keeper.step_out("left")
    seat.leave_on_hanging_up(True)
    seat.hang_up()
