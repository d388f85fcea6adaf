"""Plays the computer, with the coach's help on hand.

A solo seat has a store and a server of its own, unless the plan names a server.
"""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial

from mastermind_shared import protocol as p
from mastermind_shared.errors import NotAllowed

from .. import coach
from ..net.exchange import Refused
from ..storage.seats import Saved
from ..tasks import in_thread
from .computer import ComputerSeat, meeting_room, needs_own_computer
from .game_flow import UNANSWERED
from .keeper import Keeper
from .player_flow import NOT_IN_THE_STORE, Job, PlayerFlow, SeatLost
from .saved import fitting_seats, resume_or_give_up
from .servers import solo_server
from .stages import Help, Stages


class Solo(PlayerFlow):
    has_company = False
    _help: tuple[object, Stages] | None = None  # the turn that help was last asked in, and that help

    async def _run(self) -> None:
        await resume_or_give_up(self, await fitting_seats(self))
        await self._play_in_new_seats()

    def _request_seat(self, saved: Saved) -> p.Play:
        plan = saved.plan
        own_computer = needs_own_computer(plan)
        return p.Play(
            plan.role,
            opponent=None if own_computer else "computer",
            name=self.plan.name or None,
            rules=plan.rules,
            room=meeting_room(saved) if own_computer else plan.room or None,
            games=plan.games,
            clock=plan.clock,
            token=saved.token,
        )

    @asynccontextmanager
    async def server_of(self, keeper: Keeper) -> AsyncIterator[str]:
        if keeper.saved.url:
            yield keeper.saved.url
            return
        from ..net.embedded import DamagedStore

        try:
            async with solo_server(keeper, self.ui) as url:
                yield url
        except DamagedStore:
            raise _set_aside(keeper) from None
        except Refused as refusal:
            if keeper.saved.terms and refusal.code in NOT_IN_THE_STORE:
                raise _set_aside(keeper) from None
            raise

    def _jobs_beside(self, keeper: Keeper, url: str) -> list[Job]:
        if not needs_own_computer(keeper.saved.plan):
            return []
        return [ComputerSeat(keeper.saved, url, for_a_person=self.ui.interactive).play()]

    def _how_it_is_held(self) -> str:
        is_on_this_machine = not self.plan.server
        is_the_servers_computer = not needs_own_computer(self.plan)
        if self.game.playing and (is_on_this_machine or is_the_servers_computer):
            return "Your game is saved, and the computer will wait."
        return super()._how_it_is_held()

    def check_elsewhere(self) -> Saved:
        saved = super().check_elsewhere()
        if not saved.url or needs_own_computer(saved.plan):
            raise NotAllowed("the computer that you are playing is on this machine, so this game stays here")
        return saved

    def drop_if_untouched(self) -> bool:
        """Forgets a game with no move in it, once the flow has ended, and returns whether it did."""
        state = self.game.state
        keeper = self.seat.keeper
        if not (state and keeper and keeper.file.has_store):
            return False
        is_first = state.tally.played == 0 if state.tally else state.phase != "over"
        untouched = is_first and not any(game.rows or game.secret for game in self.game.games)
        if untouched:
            keeper.file.discard()
        return untouched

    # The coach

    def check_hint(self) -> p.State:
        if self.seat.held_up:
            raise NotAllowed(UNANSWERED)
        if self.seat.need != "guess" or not self.game.state:
            raise NotAllowed("hints are for when it is your turn to guess")
        return self.game.state

    async def hint(self) -> str:
        """Returns the coach's guess at once, in words."""
        state = self.check_hint()
        keeper = self.seat.keeper
        advice = await in_thread(partial(coach.advice, state.rules, state.rows))
        if keeper and keeper is self.seat.keeper:
            keeper.note_help(state, advice.code)
        return str(advice)

    async def help(self, pegs: Callable[[], str]) -> Help | None:
        """Returns the next stage of help for the row being filled, or None if the game has gone on."""
        state = self.check_hint()
        turn = self._turn
        if not self._help or self._help[0] != turn:
            hint, in_words = await in_thread(partial(coach.advice_in_stages, state.rules, state.rows))
            self._help = turn, Stages(state.rows, hint, in_words)
        if self._turn != turn or not self.seat.keeper:
            return None
        given = self._help[1].next(pegs())
        self.seat.keeper.note_help(state, given.code)
        return given

    @property
    def _turn(self) -> object:
        """Returns what tells this turn from any other, or None while it is not the player's turn to guess."""
        state = self.game.state
        return (state.game, state.rows) if state and self.seat.need == "guess" else None


def _set_aside(keeper: Keeper) -> SeatLost:
    aside = keeper.file.set_aside()
    keeper.finished = True
    return SeatLost(f"your saved game is damaged, so it is set aside as {aside}")
