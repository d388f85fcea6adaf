"""Plays one try at a challenge or the daily code, in the seat that a `Visit` has chosen."""

from msgspec.structs import replace

from mastermind_shared import protocol as p

from ..events import Event
from ..game_state import sealed
from ..incoming import Incoming
from ..storage.seats import Promise, Saved, SeatFile
from ..text import challenges, words
from .flow import Launch
from .keeper import Keeper
from .player_flow import PlayerFlow
from .servers import Servers
from .ui import Decision


class Attempt(PlayerFlow):
    why_no_hints = "there are no hints in a challenge, or in today's code"
    why_sealed = words.SEALED

    def __init__(self, file: SeatFile, servers: Servers, *, after: str | None, news: list[str]) -> None:
        """`after` is the token with which this device has already played or set the same code."""
        super().__init__(Launch(file.saved.plan, "resume", chosen=file), servers)
        self.file = file
        self._after = after
        self._news_to_tell = news

    async def _run(self) -> None:
        for text in self._news_to_tell:
            self.ui.note(text)
        await self.sit(self.file, arrived=self._welcome, patience=self.patience)

    def greeting(self, saved: Saved) -> p.Attempt:
        """With a token that the server knows, this resumes."""
        return p.Attempt(
            challenge=saved.plan.challenge,
            daily=None if saved.plan.challenge else True,
            room=saved.plan.room or None,
            name=saved.plan.name,
            token=saved.token,
            after=self._after,
        )

    def hear(self, message: Incoming, events: list[Event]) -> None:
        keeper = self.seat.keeper
        if isinstance(message, p.State) and keeper:
            if keeper.saved.plan.challenge != message.challenge:  # A daily code's id is known only now.
                keeper.saved.plan = replace(keeper.saved.plan, challenge=message.challenge)
                keeper.save()
            if keeper.finished:
                keeper.saved.awaited = Promise(message.game, self.game.promise) if sealed(message) else None
                keeper.step_out("finished")
        super().hear(message, events)

    def before_resigning(self) -> Decision:
        question = "Resign this game? You get no points, and no second try."
        return super().before_resigning()._replace(question=question)

    def _close(self, keeper: Keeper) -> None:
        keeper.close(keep=True)  # Its token opens the standings, and shows that this person has had a try.

    def _how_it_is_held(self) -> str:
        state = self.game.state
        if not state or not self.game.playing:
            return ""
        if state.settled:
            return "Your game is saved."
        return "Your game is saved, and earns points until the challenge closes."

    def _way_back(self) -> str:
        saved = self.file.saved
        return f"To come back, run: {challenges.command(saved.plan, saved.url or '', name=saved.plan.name)}"
