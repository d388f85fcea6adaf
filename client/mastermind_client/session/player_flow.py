"""Holds what the flows of someone with a token have in common: sitting down, and coming back.

What is written here is right for a match. A flow overrides whatever differs for its own kind of seat.
"""

from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any

from msgspec.structs import replace

from mastermind_shared import MastermindError
from mastermind_shared import protocol as p
from mastermind_shared.errors import NotAllowed
from mastermind_shared.game import other

from ..events import Event
from ..incoming import Dropped, Incoming
from ..net.exchange import Greeting, Refused
from ..net.link import Unreachable
from ..storage.seats import Saved, SeatFile
from ..tasks import until_first
from ..text import results, saved_games, words
from . import private_links
from .game_flow import GameFlow
from .keeper import Keeper
from .seat import Seat

Job = Coroutine[Any, Any, object]
NOT_IN_THE_STORE = "unknown_token", "internal"  # the errors for a seat whose game cannot be had


class SeatLost(MastermindError):
    """A saved seat's game cannot be had from its server."""


class PlayerFlow(GameFlow):
    async def sit(self, file: SeatFile, *, arrived: Callable[[], None], patience: float | None) -> None:
        """Plays in one seat until it is hung up. `arrived` is called at the server's first answer."""
        keeper = Keeper(file, self.ui.note)
        seat = Seat(keeper, arrived=arrived, heard=self.hear)
        self.seat = seat
        if not keeper.on_disk:
            keeper.save()
        try:
            async with self.server_of(keeper) as url:
                sitting = seat.run(url, self.greeting(file.saved), patience)
                await until_first(sitting, *self._jobs_beside(keeper, url))
        except Unreachable:
            raise
        except MastermindError as error:
            self.seat = Seat()  # Nobody must be told that this seat is held.
            if isinstance(error, Refused):
                self.explain(error, keeper)
            raise
        finally:
            self._close(keeper)

    async def _play_in_new_seats(self) -> None:
        while not self.left:
            file = SeatFile.new(self.plan, url=None if self.servers.hosting else self.url or None)
            await self.sit(file, arrived=self._welcome, patience=self.patience)

    def greeting(self, saved: Saved) -> Greeting:
        return p.Resume(saved.token) if saved.terms else self._request_seat(saved)

    def _request_seat(self, saved: Saved) -> Greeting:
        raise NotImplementedError

    @asynccontextmanager
    async def server_of(self, keeper: Keeper) -> AsyncIterator[str]:
        """Yields the URL of a seat's server. A seat with none is at the server that this client hosts."""
        url = keeper.saved.url or self.url
        await self.servers.learn_public_url(url)
        yield url

    def _jobs_beside(self, keeper: Keeper, url: str) -> list[Job]:
        """Returns what else runs for as long as a sitting does. The end of any of them ends the sitting."""
        return []

    def _welcome(self) -> None:
        """Greets the player in a new seat."""

    def hear(self, message: Incoming, events: list[Event]) -> None:
        # Only a saved seat is tried again before its server has ever answered.
        first_failure = isinstance(message, Dropped) and events and not self.seat.placed
        if first_failure and self.seat.keeper:
            self.seat.keeper.mark_lost(refused=False)
            from_start_screen = self.launch.chosen is not None
            self.ui.note(saved_games.no_answer(self.seat.url, from_start_screen), lasts="until news")
        super().hear(message, events)

    def explain(self, refusal: Refused, keeper: Keeper) -> None:
        """Notes in the seat what a refusal means, and raises `SeatLost` if it means that."""
        if keeper.saved.terms and refusal.code in NOT_IN_THE_STORE:
            keeper.mark_lost(refused=True)
            raise SeatLost(
                "the server no longer knows your saved seat; it may have been started with another --data."
                " The seat is kept until you give it up, and resumes once the right store is back"
            )

    @property
    def can_rematch(self) -> bool:
        """The server's computer, which has no tally, is played again in a new seat."""
        state = self.game.state
        return state is not None and state.tally is not None and state.players[other(state.role)].connected

    def _close(self, keeper: Keeper) -> None:
        keeper.close()

    # Coming back, as `saved` asks

    def fits(self, saved: Saved) -> bool:
        """Says whether the plan asks for this saved seat."""
        return self._is_the_same_seat(saved) and self.plan.accepts(saved.terms or saved.plan.terms)

    def _is_the_same_seat(self, saved: Saved) -> bool:
        as_found = replace(saved.plan, server=saved.url)
        return self.plan.continues(saved.plan) or self.plan.continues(as_found)

    def welcome_back(self) -> bool:
        """Greets the player in a saved seat, and returns whether there is anything to stay for."""
        state = self.game.state
        if state and state.match.over and not self.launch.chosen:
            self.ui.note(results.of_a_saved_game(self.game.games, giving_up=False))
            return False
        if state and not state.match.over:
            way_out = "" if self.launch.chosen else " (--new would give it up.)"
            player = state.players[state.role]
            who = "" if player.anonymous else f", as {player.name}"
            self.ui.note(f"Resuming your saved game{who}.{way_out}", lasts="a moment")
        return True

    def give_up(self, seat: Seat, keeper: Keeper) -> None:
        """Takes the next step in giving up a saved seat. It is called for each message until it hangs up."""
        state = seat.game.state
        if seat.game.waiting:
            seat.hang_up()
        elif state and state.match.over:
            keeper.record_all(seat.game)
            self.ui.note(results.of_a_saved_game(seat.game.games, giving_up=True))
            seat.hang_up()
        elif state and not seat.sending:
            seat.send(p.Leave())

    # Stepping away

    def check_elsewhere(self) -> Saved:
        keeper = self.seat.keeper
        if not keeper or not (self.game.playing or self.game.race):
            raise NotAllowed("only a game that is under way, or a place in a race, can go on elsewhere")
        return keeper.saved

    async def go_on_elsewhere(self) -> None:
        await self.ui.hand_over(private_links.link_to(self.check_elsewhere(), self.public_url))

    @property
    def seat_held(self) -> str:
        keeper = self.seat.keeper
        saved = keeper and keeper.on_disk and not keeper.saved.out
        return self._how_it_is_held() if saved else ""

    def _how_it_is_held(self) -> str:
        state = self.game.state
        if not state or not self.game.playing:
            return ""
        if self.plan.serve:
            return "Your game is saved, and your seat is held while the server is stopped."
        held = f"Your seat is held for {words.duration(self.game.grace)} from when your move is needed."
        return f"{held} The clock keeps running." if state.clock else held

    @property
    def parting_words(self) -> str:
        if self.seat_held:
            return f"{self.seat_held} {self._way_back()}"
        if self.game.playing and not self.forfeited:
            return "Your seat could not be saved, so this game cannot be resumed."
        return ""

    def _way_back(self) -> str:
        flag = "" if self.ui.interactive else " with --resume"
        return f"Run the same command{flag} to come back."
