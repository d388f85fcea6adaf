"""Gets a seat and holds it: finds the server, returns to saved seats, and takes in what arrives."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack, suppress
from typing import TYPE_CHECKING, Literal, NoReturn

from msgspec.structs import replace

from mastermind_shared import MastermindError
from mastermind_shared import protocol as p
from mastermind_shared.address import short_address

from ..events import Event
from ..game_state import GameState
from ..net.discovery import url_for_others
from ..net.exchange import Greeting, Refused
from ..net.link import Dropped, Incoming, Link, Unreachable, ask_lobby
from ..plan import Plan
from ..storage.seats import SeatFile, free_seats
from ..tasks import until_first
from ..text import races, results, words
from .actions import Stage
from .computer import greeting, has_own_computer, oppose
from .debrief import Debriefs, RoundDebrief
from .keeper import Keeper, SeatLost
from .pickers import FrontEnd, NothingToDo, next_game, pick_game, pick_server

if TYPE_CHECKING:
    from ..net.embedded import Running

# What to do with a saved seat that fits.
IfSaved = Literal["resume", "give up", "ignore"]

PIPE_PATIENCE = 120  # seconds of reconnecting, after which a script gets its failure
COMPUTER_PAUSE = 0.7
GAME_GONE = "the server no longer has the game that you were watching"
RETRYING = {
    "storage": "The server cannot save right now. Trying again each second...",
    "too_fast": "The server is busy. Trying again each second...",
}
LINGER = 4  # seconds for a spectator to read a result, before the next game is looked for


class Seating:
    def __init__(
        self, plan: Plan, if_saved: IfSaved, front: FrontEnd, chosen: SeatFile | None = None
    ) -> None:
        """`if_saved` applies to the `chosen` seat, or else to those that fit the plan."""
        self.plan = plan
        self.stage = Stage.IDLE
        self.game = GameState()
        self.own_server: Running | None = None  # under --serve
        self.url = plan.server
        self.cheated = False
        self.opened_race = False  # whether this run did, perhaps by mistyping a word
        self._if_saved = if_saved
        self._front = front
        self._chosen = chosen
        self._link: Link | None = None
        self._keeper: Keeper | None = None  # of the latest seat
        self._for_others: dict[str, str] = {}  # URLs
        self._played_on = False  # in a saved seat
        self._removed: str | None = None  # the token of a place in this race that its host took away
        self._debriefs = Debriefs(lambda: self.game.race)
        self._news = asyncio.Event()
        self._last_error: p.Error | None = None
        self._last_guess: p.Guess | None = None  # until it is marked

    async def run(self) -> None:
        """Plays match after match until cancelled."""
        if self._chosen and self.plan.kind == "attempt":  # which is one game, at a server already found
            self.stage = Stage.JOINING
            return await self._sit(self._chosen)
        async with AsyncExitStack() as stack:
            stack.enter_context(suppress(NothingToDo))
            if self.plan.serve:
                await self._serve(stack)
            if self.plan.kind == "watch":
                await self._watch()
            await self._return_to_saved()
            if self.plan.kind != "solo" and not self.url:
                await self._find_server(stack)
            while True:
                self.stage = Stage.JOINING
                await self._sit(SeatFile.new(self.plan, None if self.own_server else self.url))

    async def _find_server(self, stack: AsyncExitStack) -> None:
        """Finds a server. Where there is none, the player may host a race, or else play the computer."""
        racing = self.plan.in_race
        self.url = await pick_server(
            self._front, "Host the race on this machine" if racing else "Play solo against the computer"
        )
        if not self.url and racing:
            self.plan = replace(self.plan, serve=True)
            await self._serve(stack)
        elif not self.url:
            role: p.WishedRole = "setter" if self.plan.role == "setter" else "breaker"
            self.plan = replace(self.plan, kind="solo", role=role, room="")

    async def _serve(self, stack: AsyncExitStack) -> None:
        from . import own_server

        self.own_server = await own_server.for_lan(stack, self._front.note)
        self.url = self.own_server.local_url

    def announce(self, events: Sequence[Event] = ()) -> None:
        """Has the front end, and whatever waits in `until`, look again."""
        self._news.set()
        self._front.changed(events)

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self._news.clear()
            await self._news.wait()

    def _hang_up(self) -> None:
        if self._link:
            self._link.stop()
        self._link, self.stage, self.game = None, Stage.IDLE, GameState()
        self.announce()

    # Watching

    async def _watch(self) -> NoReturn:
        url = self.url or await pick_server(self._front)
        assert url
        game = self.plan.game or await pick_game(self._front, url, self.plan.room)

        async def move_on() -> None:
            nonlocal game
            while True:
                await self.until(lambda: self.game.deserted and not self.plan.game)
                await asyncio.sleep(LINGER)
                if found := await next_game(url, self.plan.room, lambda: self.game.deserted):
                    game = found
                    return

        self.stage = Stage.WATCHING
        while True:
            try:
                await until_first(self._connect(url, p.Watch(game, self.plan.room or None)).run(), move_on())
            except Refused as refusal:
                if refusal.code != "unknown_game" or (self.plan.game and not self.game.state):
                    raise
                if self.plan.game:
                    raise MastermindError(GAME_GONE) from None
                self.game = GameState()
                self.announce()
                self._front.note(words.sentence(GAME_GONE))
                game = await pick_game(self._front, url, self.plan.room)

    # Holding a seat

    async def _return_to_saved(self) -> None:
        seats = [self._chosen] if self._chosen else [seat for seat in free_seats() if self._fits(seat)]
        self._removed = next((seat.saved.token for seat in seats if seat.saved.out == "removed"), None)
        # A place that was left is taken up again, unless --new says that this is someone else.
        wanted = {"resume": (None, "left"), "give up": (None,), "ignore": ()}[self._if_saved]
        seats = [seat for seat in seats if seat.saved.out in wanted]
        if not seats and self._if_saved == "resume" and not self._front.interactive:
            self._front.note("There is no saved game to resume, so this is a new one.")
        for seat in seats:
            if seat.hold():
                await self._return_to(seat)
                if self._played_on or (self._if_saved == "give up" and not seat.saved.refused):
                    break
        if self._chosen and not self._played_on:
            raise NothingToDo

    def _fits(self, seat: SeatFile) -> bool:
        saved = seat.saved
        if self.plan.in_race:  # its own terms override any that are asked for
            return self.plan.continues(saved.plan) or self.plan.continues(
                replace(saved.plan, server=saved.url)
            )
        return self.plan.continues(saved.plan) and self.plan.accepts(saved.terms or saved.plan.terms)

    async def _return_to(self, seat: SeatFile) -> None:
        self.stage = Stage.GIVING_UP if self._if_saved == "give up" else Stage.RETURNING
        known = (seat.saved.refused or seat.saved.out) and not self._chosen and self.stage is Stage.RETURNING
        try:
            await self._sit(seat)
        except SeatLost as error:
            if self._played_on:
                raise
            if not known:
                self._front.note(words.sentence(str(error)))
        except Unreachable:
            if self._played_on or (seat.saved.terms and self.stage is Stage.RETURNING and not known):
                raise
            if seat.saved.terms and not known:
                seat.discard()
                self._front.note("The server of your saved game cannot be reached, so that seat is dropped.")
        self._hang_up()

    async def _sit(self, seat: SeatFile) -> None:
        keeper = self._keeper = Keeper(seat, self._front.note)
        saved = seat.saved
        if not keeper.on_disk:
            keeper.save()
        try:
            async with AsyncExitStack() as stack:
                url = saved.url or (self.own_server and self.own_server.local_url)
                if not url:
                    from . import own_server

                    url = (await own_server.for_solo(keeper, stack, self._front.note)).local_url
                if self.plan.kind != "solo" and not self.own_server and url not in self._for_others:
                    self._for_others[url] = await url_for_others(url)
                jobs = [self._connect(url, greeting(saved, self.plan.name, self._removed)).run()]
                if has_own_computer(saved.plan):
                    jobs.append(oppose(saved, url, COMPUTER_PAUSE if self._front.interactive else 0))
                elif saved.plan.in_race and self._front.interactive:
                    jobs.append(self._debriefs.follow(url, self.until, self.announce))
                elif saved.plan.kind == "duel" and saved.plan.room and self._front.interactive:
                    jobs.append(self._mention_game_under_way(url))
                await until_first(*jobs)
        except Unreachable:
            raise
        except MastermindError as error:
            giving_up = self.stage is Stage.GIVING_UP
            self.game = GameState()  # so that nobody is told that the seat is held
            raise keeper.explain(error, giving_up) from None
        finally:
            self._link = None
            # A person who comes back to the podium finds their own line there.
            on_podium = keeper.finished and self.game.race is not None and self._front.interactive
            if on_podium and not self.stays_host:
                keeper.step_out("left")
            keeper.close(keep=on_podium or self.stays_host)

    @property
    def stays_host(self) -> bool:
        """Says whether stepping away keeps the race for this player, even once it is over."""
        return self.game.hosting and self._front.interactive and self.stage is not Stage.LEAVING

    @property
    def debrief(self) -> RoundDebrief | None:
        """Returns the coach's word on the round that has just ended, for a host or a screen."""
        return self._debriefs.current

    async def _mention_game_under_way(self, url: str) -> None:
        """Tells someone who follows an invitation too late that its game has started. This never returns."""
        await self.until(lambda: self.stage is Stage.WAITING)
        with suppress(MastermindError):
            games = (await ask_lobby(url, self.plan.room)).games
            if games and self.stage is Stage.WAITING:
                self._front.progress(words.under_way(games[0], self.plan))
        await asyncio.Future()

    def _connect(self, url: str, greeting: Greeting) -> Link:
        doubtful = self.stage.returning and self._keeper and self._keeper.saved.refused and not self._chosen
        hurried = self.stage is Stage.GIVING_UP or doubtful
        patience = 0.5 if hurried else None if self._front.interactive else PIPE_PATIENCE
        self._link = Link(url, greeting, self._receive, patience)
        return self._link

    def _receive(self, message: Incoming) -> None:
        link, keeper = self._link, self._keeper
        if link is None or self.stage is Stage.LEAVING:
            return
        events = self.game.apply(message)
        self.cheated |= self.game.fraud is not None
        placed = self.game.state or self.game.waiting or self.game.race
        link.farewell = placed is not None and not self.game.playing and not self.stays_host
        if isinstance(message, p.Error) and message != self._last_error:
            self._last_error = message
            self._front.progress(RETRYING.get(message.code) or words.sentence(message.message))
        elif isinstance(message, p.Redirect) and keeper:
            keeper.saved.url = (
                None if self.own_server and message.url == self.own_server.local_url else message.url
            )
            keeper.save()
            self._front.progress(f"Moving to the server at {short_address(message.url)}.")
        elif isinstance(message, Dropped) and events and keeper and self.stage is Stage.RETURNING:
            keeper.mark_lost(refused=False)
            self._front.progress(words.no_answer(link.url, from_start_screen=self._chosen is not None))
        elif isinstance(message, p.Waiting):
            self._played_on |= self.stage.returning
            self.stage = Stage.WAITING
        elif isinstance(message, p.RaceState) and keeper:
            keeper.see_race(self.game.race or message, self.game.state)
            if self.stage is not Stage.SEATED and not self._greet_race(message):
                return
            self.stage = Stage.SEATED
        elif isinstance(message, p.Marked) and keeper and self.game.state:
            keeper.see_rows(self.game.state)
            self._last_guess = None
        elif isinstance(message, p.State) and keeper:
            keeper.see(message, self.game.race, giving_up=self.stage is Stage.GIVING_UP)
            if self.stage.returning and not self._greet_old_seat(link, message):
                return
            self.stage = Stage.SEATED
        self.announce(events)
        if isinstance(message, p.State):
            self._account_for_guess(message)

    def _account_for_guess(self, state: p.State) -> None:
        """Says so if the latest guess was still on its way when its game ended."""
        if (guess := self._last_guess) and (state.game != guess.game or state.phase == "over"):
            self._last_guess = None
            if state.game != guess.game or len(state.rows) < guess.turn:
                self._front.note(results.too_late(guess.code, state.outcome))

    def _greet_race(self, race: p.RaceState) -> bool:
        """Greets the player in a race, and returns whether to stay in it."""
        if self.stage is Stage.GIVING_UP:
            self._leave_race()
            self._front.note("You have left your saved race.")
            self._hang_up()
            return False
        if self.stage is Stage.RETURNING:
            self._played_on = True
            who = f" as {race.you.name}. (--new would enter someone else.)" if race.you else "."
            self._front.remark(f"You are back in your race{who}")
        else:
            self.opened_race = race.phase == "gathering" and race.hosting and race.players == bool(race.you)
            if not self.plan.accepts(races.terms_of(race)):
                self._front.note("This race was open already, so its terms override yours.")
        return True

    def _leave_race(self) -> None:
        """Has `leave` sent with the hanging up. Nobody waits for an entrant, so it needs no answer."""
        if self._link and self._keeper:
            self.stage, self._link.farewell = Stage.LEAVING, True
            self._keeper.step_out("left")

    def _greet_old_seat(self, link: Link, state: p.State) -> bool:
        """Returns whether to stay in a seat from an earlier run."""
        giving_up = self.stage is Stage.GIVING_UP
        if state.match.over and (giving_up or not self._chosen):
            self._front.note(results.of_a_saved_game(state, giving_up))
            self._hang_up()
        elif giving_up:
            if not link.unanswered:
                link.send(p.Leave())
        else:
            self._played_on = True
            if not state.match.over:
                way_out = "" if self._chosen else " (--new would give it up.)"
                self._front.remark(f"Resuming your saved game.{way_out}")
            return True
        return False
