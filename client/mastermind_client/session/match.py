"""Plays another person: waiting for them, the match, and its rematches."""

import asyncio
from contextlib import suppress

from msgspec.structs import replace

from mastermind_shared import MastermindError
from mastermind_shared import protocol as p
from mastermind_shared.address import short_address
from mastermind_shared.errors import NotAllowed

from ..events import Event
from ..incoming import Incoming
from ..net.link import ask_lobby
from ..storage.seats import Saved
from ..text import invitations
from .flow import Launch
from .game_flow import Forfeit
from .keeper import Keeper
from .player_flow import Job, PlayerFlow
from .saved import fitting_seats, resume_or_give_up

FORFEIT_PATIENCE = 5  # seconds for the server to agree, before the player leaves anyway


class Match(PlayerFlow):
    async def _run(self) -> None:
        if self.plan.serve:  # Its saved seats are at the server that it hosts.
            await self._find_server()
        await resume_or_give_up(self, await fitting_seats(self))
        if await self._find_server(
            or_host="Host the game on this machine", or_else="Play solo against the computer"
        ):
            await self._play_in_new_seats()
        else:
            role: p.WishedRole = "breaker" if self.plan.role == "any" else self.plan.role
            self.go_to(Launch(replace(self.plan, kind="solo", role=role, room="")))

    def _request_seat(self, saved: Saved) -> p.Play:
        return p.Play(
            saved.plan.role,
            name=self.plan.name or None,
            rules=saved.plan.rules,
            room=saved.plan.room or None,
            games=saved.plan.games,
            clock=saved.plan.clock,
            token=saved.token,
            redirect=True,
        )

    def _jobs_beside(self, keeper: Keeper, url: str) -> list[Job]:
        return [self._mention_game_under_way(url)] if self.plan.room and self.ui.interactive else []

    async def _mention_game_under_way(self, url: str) -> None:
        """Tells someone who follows an invitation too late that its game has started. This never returns."""
        await self.until(lambda: self.game.waiting)
        with suppress(MastermindError):
            lobby = await ask_lobby(url, self.plan.room)
            if lobby.games and self.game.waiting:
                self.ui.note(invitations.under_way(lobby.games[0], self.plan), lasts="until news")
        await asyncio.Future()

    def hear(self, message: Incoming, events: list[Event]) -> None:
        keeper = self.seat.keeper
        if isinstance(message, p.Redirect) and keeper:
            is_own_server = self.servers.hosting and message.url == self.url
            keeper.saved.url = None if is_own_server else message.url
            keeper.save()
            self.ui.note(f"Moving to the server at {short_address(message.url)}.", lasts="until news")
        super().hear(message, events)

    def check_accept(self) -> p.OpenSeat:
        if not (self.game.waiting and self.game.waiting.others):
            raise NotAllowed("nobody else is waiting here")
        return self.game.waiting.others[0]

    def accept(self) -> None:
        """Goes on waiting, but on the terms of the first other player who is."""
        self.plan = self.plan.against(self.check_accept())
        if keeper := self.seat.keeper:
            keeper.saved.plan = self.plan
            keeper.save()
            self.seat.wish_for(self._request_seat(keeper.saved))

    @property
    def way_to_forfeit(self) -> Forfeit | None:
        return Forfeit("Quit this match?", "r", "Resign") if self.game.playing else None

    async def forfeit(self) -> None:
        if not self.game.playing:  # The match ended while the question was open.
            return
        with suppress(NotAllowed):  # Between games there is nothing to resign.
            self.resign()
        self.send(p.Leave())
        with suppress(TimeoutError):
            await asyncio.wait_for(self.until(lambda: not self.game.playing), FORFEIT_PATIENCE)
