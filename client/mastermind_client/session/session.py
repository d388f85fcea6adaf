"""One run of the client: finding a server, holding a seat, and the player's moves."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace

from mastermind_shared import parse_code
from mastermind_shared import protocol as p
from mastermind_shared.address import short_address
from mastermind_shared.errors import NotAllowed
from mastermind_shared.game import other

from ..events import Event
from ..game_state import GameState, Need
from ..net.exchange import Greeting, Refused, Repeatable
from ..net.link import Incoming, Link, Unreachable
from ..plan import Plan, Terms
from ..storage import history
from ..storage.seats import SeatFile
from ..tasks import in_thread, until_first
from ..text import words
from .actions import Action, Stage, refusal
from .computer import meeting_room, oppose
from .pickers import FrontEnd, NothingToDo, pick_game, pick_server

if TYPE_CHECKING:
    from mastermind_solver.advice import Hint

    from ..net.embedded import Running

# What to do with a saved seat that fits.
IfSaved = Literal["resume", "give up", "ignore"]

PIPE_PATIENCE = 120  # seconds of reconnecting, after which a script gets its failure
COMPUTER_PAUSE = 0.7


class Session:
    def __init__(self, plan: Plan, if_saved: IfSaved, front: FrontEnd) -> None:
        self.plan = plan
        self.stage = Stage.IDLE
        self.game = GameState()
        self.host: Running | None = None  # under --serve
        self.url = plan.server
        self.cheated = False
        self._if_saved = if_saved
        self._front = front
        self._link: Link | None = None
        self._seat: SeatFile | None = None
        self._news = asyncio.Event()
        self._recorded = False
        self._last_error: p.Error | None = None

    async def run(self) -> None:
        """Play match after match until cancelled."""
        async with AsyncExitStack() as stack:
            stack.enter_context(suppress(NothingToDo))
            if self.plan.mode == "serve":
                from ..net.embedded import host_for_lan

                self.host = await stack.enter_async_context(host_for_lan())
                self.url = self.host.local_url
            if self.plan.mode == "watch":
                await self._watch()
                return
            if self._if_saved != "ignore" and (seat := SeatFile.take_up(self.plan)):
                await self._return_to(seat)
            elif self._if_saved == "resume" and not self._front.interactive:
                self._front.note("There is no saved game to resume, so this is a new one.")
            if self.plan.mode == "join" and not self.url:
                self.url = await pick_server(self._front, offer_solo=True)
                if not self.url:
                    role: p.WishedRole = "setter" if self.plan.role == "setter" else "breaker"
                    self.plan = replace(self.plan, mode="solo", role=role, room="")
            while True:
                self.stage = Stage.JOINING
                await self._sit(SeatFile.new(self.plan, None if self.host else self.url))

    def announce(self, events: Sequence[Event] = ()) -> None:
        """Have the front end, and whatever waits in `until`, look again."""
        self._news.set()
        self._front.changed(events)

    # The player's moves

    @property
    def need(self) -> Need | None:
        """What the player can do now. Nothing, while a move is on its way."""
        return self.game.need if self.stage is Stage.SEATED and not self.sending else None

    @property
    def sending(self) -> bool:
        return bool(self._link and self._link.unanswered)

    def why_not(self, action: Action) -> str | None:
        return refusal(action, self.game.state, self.need, solo=self.plan.mode == "solo")

    def can(self, action: Action) -> bool:
        return self.why_not(action) is None

    def check(self, action: Action) -> p.State:
        """The state in which to take an action. Raises `NotAllowed` if it is not open."""
        if reason := self.why_not(action):
            raise NotAllowed(reason)
        assert self.game.state
        return self.game.state

    @property
    def guests(self) -> int:
        """How many other people's connections quitting would end."""
        own = self._link is not None
        return max(0, len(self.host.listener.connections) - own) if self.host else 0

    @property
    def public_url(self) -> str:
        """Where to send the other player."""
        return self.host.urls[0] if self.host else self._link.url if self._link else ""

    def play(self, text: str) -> None:
        """Send the secret or the guess that is needed. Raises `BadCode`."""
        state = self.check("play")
        code = parse_code(text, state.rules)
        setting = state.phase == "setting"
        self._send(p.Secret(state.game, code) if setting else p.Guess(state.game, len(state.rows) + 1, code))

    def resign(self) -> None:
        self._send(p.Resign(self.check("resign").game))

    def go_on(self) -> None:
        """To the match's next game, a rematch, or a new match if there is nobody to ask for one."""
        state = self.check("go_on")
        if self.game.playing or self.can_rematch:
            self._send(p.Ready(state.game))
        else:
            self._hang_up()

    @property
    def can_rematch(self) -> bool:
        state = self.game.state
        return self.plan.mode != "solo" and state is not None and state.players[other(state.role)].connected

    async def forfeit(self) -> None:
        """Give up the whole match, and wait a little for the server to agree."""
        if self.can("forfeit"):
            if self.can("resign"):
                self.resign()
            self._send(p.Leave())
            with suppress(TimeoutError):
                await asyncio.wait_for(self.until(lambda: not self.game.playing), 5)

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self._news.clear()
            await self._news.wait()

    async def hint(self) -> "Hint":
        state, seat = self.check("hint"), self._seat
        hint = await in_thread(partial(_think, state))
        if seat and seat is self._seat and state.game not in seat.saved.hinted:
            seat.saved.hinted.append(state.game)
            self._save(seat)
        return hint

    def _send(self, request: Repeatable) -> None:
        if self._link:
            self._link.send(request)
            self.announce()

    def _hang_up(self) -> None:
        if self._link:
            self._link.stop()
        self._link, self.stage, self.game = None, Stage.IDLE, GameState()
        self.announce()

    # Holding a seat

    async def _watch(self) -> None:
        self.url = self.url or await pick_server(self._front, offer_solo=False)
        assert self.url
        game = self.plan.game or await pick_game(self._front, self.url, self.plan.room)
        self.stage = Stage.WATCHING
        await self._connect(self.url, p.Watch(game, self.plan.room or None)).run()

    async def _return_to(self, seat: SeatFile) -> None:
        self.stage = Stage.GIVING_UP if self._if_saved == "give up" else Stage.RETURNING
        try:
            await self._sit(seat)
        except Refused as error:
            if error.code != "unknown_token":
                raise
            self._front.note("The server no longer knows your saved seat, so it is dropped.")
        except Unreachable:
            if not self.stage.returning or (seat.saved.terms and self.stage is Stage.RETURNING):
                raise
            if seat.saved.terms:
                seat.discard()
                self._front.note("The server of your saved game cannot be reached, so that seat is dropped.")
        self._hang_up()

    async def _sit(self, seat: SeatFile) -> None:
        saved, plan = seat.saved, seat.saved.plan
        self._seat, self._recorded, forgotten = seat, False, False
        own_computer = plan.mode == "solo" and (plan.role == "setter" or (plan.games or 1) > 1)
        greeting: p.Play | p.Resume = p.Play(
            plan.role,
            "computer" if plan.mode == "solo" and not own_computer else None,
            self.plan.name,
            plan.rules,
            meeting_room(saved) if own_computer else plan.room or None,
            plan.games,
            plan.clock,
            saved.token,
            redirect=plan.mode != "solo" or None,
        )
        try:
            async with AsyncExitStack() as stack:
                url = saved.url or (self.host and self.host.local_url)
                if not url:
                    from ..net.embedded import host_solo

                    url = (await stack.enter_async_context(host_solo(seat.store))).local_url
                jobs = [self._connect(url, p.Resume(saved.token) if saved.terms else greeting).run()]
                if own_computer:
                    jobs.append(oppose(saved, url, COMPUTER_PAUSE * self._front.interactive))
                await until_first(*jobs)
        except Refused as error:
            forgotten = error.code == "unknown_token"
            raise
        finally:
            self._seat = self._link = None
            if forgotten or self._recorded or not saved.terms:
                seat.discard()
            else:
                seat.release()

    def _connect(self, url: str, greeting: Greeting) -> Link:
        giving_up = self.stage is Stage.GIVING_UP
        patience = 0.5 if giving_up else None if self._front.interactive else PIPE_PATIENCE
        self._link = Link(url, greeting, self._receive, patience)
        return self._link

    def _receive(self, message: Incoming) -> None:
        link, seat = self._link, self._seat
        if link is None:
            return
        events = self.game.apply(message)
        self.cheated |= self.game.fraud is not None
        link.farewell = not self.game.playing and (self.game.state or self.game.waiting) is not None
        if isinstance(message, p.Error) and message != self._last_error:
            self._last_error = message
            self._front.note(words.sentence(message.message))
        elif isinstance(message, p.Redirect) and seat:
            seat.saved.url = None if self.host and message.url == self.host.local_url else message.url
            self._save(seat)
            self._front.note(f"Moving to the server at {short_address(message.url)}.")
        elif isinstance(message, p.Waiting):
            self.stage = Stage.WAITING
        elif isinstance(message, p.State) and seat:
            self._keep(seat, message)
            if self.stage.returning and not self._greet_old_seat(link, message):
                return
            self.stage = Stage.SEATED
        self.announce(events)

    def _keep(self, seat: SeatFile, state: p.State) -> None:
        if not seat.saved.terms:
            seat.saved.terms = Terms(state.rules, state.match.games, state.clock or 0)
            self._save(seat)
        self._recorded = False
        if state.phase == "over":
            try:
                history.record(state, hinted=state.game in seat.saved.hinted)
                self._recorded = state.match.over
            except OSError as error:
                self._front.note(f"This game could not be added to your history ({error}).")

    def _save(self, seat: SeatFile) -> None:
        try:
            seat.save()
        except OSError as error:  # its token is on disk already, so the game is still safe
            self._front.note(f"Your saved seat could not be updated ({error}).")

    def _greet_old_seat(self, link: Link, state: p.State) -> bool:
        """Whether to play on in a seat from an earlier run."""
        if state.match.over:
            self._front.note(words.old_result(state, given_up=self.stage is Stage.GIVING_UP))
            self._hang_up()
        elif self.stage is Stage.GIVING_UP:
            if not link.unanswered:
                link.send(p.Leave())
        else:
            self._front.note("Resuming your saved game. (--new would give it up.)")
            return True
        return False


def _think(state: p.State) -> "Hint":
    from mastermind_solver.advice import hint

    return hint(state.rules, state.rows)
