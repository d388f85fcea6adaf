"""Plays one try at a challenge or the daily code, in the seat that a `Visit` has chosen."""

from msgspec.structs import replace

from mastermind_shared import protocol as p

from ..events import Event
from ..incoming import Incoming
from ..storage.seats import Saved
from ..text import challenges
from .keeper import Keeper
from .player_flow import PlayerFlow


class Attempt(PlayerFlow):
    why_no_hints = "there are no hints in a challenge, or in today's code"

    async def _run(self) -> None:
        assert self.launch.chosen
        await self.sit(self.launch.chosen, arrived=self._welcome, patience=self.patience)

    def greeting(self, saved: Saved) -> p.Attempt:
        """With a token that the server knows, this resumes."""
        return p.Attempt(
            challenge=saved.plan.challenge,
            daily=None if saved.plan.challenge else True,
            room=saved.plan.room or None,
            name=saved.plan.name,
            token=saved.token,
        )

    def hear(self, message: Incoming, events: list[Event]) -> None:
        keeper = self.seat.keeper
        if isinstance(message, p.State) and keeper:
            if keeper.saved.plan.challenge != message.challenge:  # A daily code's id is known only now.
                keeper.saved.plan = replace(keeper.saved.plan, challenge=message.challenge)
                keeper.save()
            if keeper.finished:
                keeper.step_out("finished")
        super().hear(message, events)

    def _close(self, keeper: Keeper) -> None:
        keeper.close(keep=True)  # Its token opens the standings, and shows that this person has had a try.

    def _how_it_is_held(self) -> str:
        return "Your game is saved, and earns points until the challenge closes." if self.game.playing else ""

    def _way_back(self) -> str:
        assert self.launch.chosen
        saved = self.launch.chosen.saved
        return f"To come back, run: {challenges.command(saved.plan, saved.url or '')}"
