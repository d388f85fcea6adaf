"""Takes a player through a challenge or the daily code: opening one, trying it, and its standings."""

import asyncio
import time
from collections.abc import Callable
from contextlib import AsyncExitStack, aclosing, suppress
from functools import partial
from typing import Literal, Protocol

from msgspec.structs import replace

from mastermind_shared import MastermindError, parse_code
from mastermind_shared import protocol as p
from mastermind_shared.errors import UsageError
from mastermind_shared.rules import CHALLENGE_DAYS
from mastermind_shared.text import fold, label, plural

from ..net.discovery import url_for_others
from ..net.exchange import Refused
from ..net.link import ask_once, keep_asking
from ..plan import Plan, choices_for
from ..storage import preferences
from ..storage.seats import Saved, SeatFile, challenge_seats
from ..text import challenges, words
from .keeper import Keeper
from .pickers import Asker, NothingToDo, pick_server

ASK_EVERY = 3  # seconds
STILL_AT_IT = 3600  # seconds for which --daily returns to an unfinished game, even after midnight
DAYS_OFFERED = CHALLENGE_DAYS, 1, 3, 14, 30

Step = Literal["standings", "play", "someone else", "challenge"]


class Guide(Asker, Protocol):
    """Offers what a visit needs from line mode or the full screen. None always means that the player quit."""

    async def ask(
        self, question: str, read: Callable[[str], str], usual: str = "", hidden: bool = False
    ) -> str | None:
        """Returns the first answer that `read` takes without raising."""

    async def play(self, seat: SeatFile) -> Step | None: ...

    async def show(self) -> Step | None:
        """Shows the visit's standings until the player chooses a step."""


def _name(typed: str) -> str:
    if not (name := label(typed, "name")):
        raise UsageError("a challenge needs a name, since that is how its players are told apart")
    return name


class Visit:
    standings: p.Standings

    def __init__(self, plan: Plan, guide: Guide) -> None:
        self.plan = plan
        self.public_url = ""
        self.notice = ""  # about the latest step
        self.taken = ""  # a name that was refused, whose line is shown as the player's would be
        self._url = plan.server or ""
        self._guide = guide
        self._seat: SeatFile | None = None  # whose token is sent

    async def run(self) -> None:
        async with AsyncExitStack() as stack:
            stack.enter_context(suppress(NothingToDo))
            await self._find_server(stack)
            step: Step | None = "challenge" if self.plan.kind == "opener" else await self._arrive()
            while step:
                if step == "standings":
                    await self._refresh()
                    step, self.notice = await self._guide.show(), ""
                else:
                    step = await (self._open() if step == "challenge" else self._take_turn(step))

    @property
    def link(self) -> str:
        return challenges.link(self.plan, self.public_url)

    @property
    def own_line(self) -> p.ChallengeLine | None:
        return None if self.taken else self.standings.you

    @property
    def shared_result(self) -> str:
        line = self.own_line
        return (
            challenges.shared_result(self.standings, line, self.link)
            if line and line.status != "guessing"
            else ""
        )

    @property
    def steps(self) -> dict[Step, str]:
        """Returns what the player can do from the standings, each with its label."""
        if self.plan.kind == "wall":
            return {}
        line, found = self.own_line, dict[Step, str]()
        if line and line.status == "guessing":
            found["play"] = f"Go on as {line.name}"
        elif self.standings.open and not (line or self.standings.secret):
            found["play"] = "Try it under another name" if self.taken else "Try it"
        if self.standings.open and (line or self.standings.secret):
            found["someone else"] = "Give someone else a turn"
        return found | {"challenge": "Challenge a friend"}

    async def follow(self, changed: Callable[[bool], None]) -> None:
        """Keeps the standings fresh until cancelled, and tells `changed` whether the server answers."""
        while True:
            with suppress(MastermindError):
                async with aclosing(keep_asking(self._url, self._question(), p.Standings, ASK_EVERY)) as each:
                    async for standings in each:
                        if standings.date != self.standings.date:  # Midnight has passed.
                            self.taken = self.notice = ""
                        self.standings = standings
                        changed(True)
            changed(False)
            await asyncio.sleep(ASK_EVERY)
            with suppress(MastermindError):
                await self._refresh()

    # Arriving

    async def _find_server(self, stack: AsyncExitStack) -> None:
        if not self._url and not self.plan.serve:
            self._url = (
                await pick_server(self._guide, "Host on this machine, with its own codes and tables") or ""
            )
        if self._url:
            self.public_url = await url_for_others(self._url)
            return
        from .own_server import for_lan

        server = await for_lan(stack, self._guide.note)
        self.plan, self._url, self.public_url = (
            replace(self.plan, serve=True),
            server.local_url,
            server.urls[0],
        )

    async def _arrive(self) -> Step:
        """Returns to this user's game or result, if they have one."""
        plan = self.plan
        if plan.kind == "wall":
            return "standings"
        await self._refresh()
        own = [seat for seat in challenge_seats() if not plan.name_given or self._is_named(seat, plan.name)]
        self._seat = next(
            (seat for seat in own if self._is_here(seat.saved) or self._is_under_way(seat.saved)), None
        )
        if self._seat and not self._seat.saved.out:
            return "play"
        if self._seat:  # Its token shows more than the first answer did.
            await self._refresh()
        return "play" if "play" in self.steps else "standings"

    def _is_here(self, saved: Saved) -> bool:
        if saved.plan.challenge:
            return saved.plan.challenge == self.standings.challenge
        return saved.date == self.standings.date and self._is_daily(saved)  # The server never answered it.

    def _is_under_way(self, saved: Saved) -> bool:
        recent = time.time() - saved.played < STILL_AT_IT and saved.url == self._url
        return self._is_daily(saved) and recent and not saved.out

    def _is_daily(self, saved: Saved) -> bool:
        return bool(saved.date) and not self.plan.challenge and fold(saved.plan.room) == fold(self.plan.room)

    def _is_named(self, seat: SeatFile, name: str) -> bool:
        return fold(seat.saved.plan.name) == fold(name)

    def _question(self) -> p.Results:
        plan, token = self.plan, self._seat.saved.token if self._seat else None
        daily, room = (None, None) if plan.challenge else (True, plan.room or None)
        return p.Results(plan.challenge, daily, room, None, token, self.taken or None)

    async def _refresh(self) -> None:
        try:
            self.standings = await ask_once(self._url, self._question(), p.Standings)
        except Refused as refusal:
            if refusal.code != "removed" or not self._seat:
                raise
            self._seat.discard()
            self._seat, self.notice = None, words.sentence(str(refusal))
            await self._refresh()

    # Trying it

    async def _own_name(self) -> str | None:
        """Returns the player's name, which they confirm unless they have used it in a challenge before."""
        name, seats = self.plan.name, challenge_seats()
        if name and (self.plan.name_given or any(self._is_named(seat, name) for seat in seats)):
            return name
        if not self._guide.interactive:
            return _name(name)
        usual = next((seat.saved.plan.name for seat in seats), name)
        confirmed = await self._guide.ask("What name will the others know you by?", _name, usual)
        if confirmed:
            self.plan = replace(self.plan, name=confirmed, name_given=True)
            preferences.remember(replace(preferences.recall() or Plan("duel"), name=confirmed))
        return confirmed

    async def _take_turn(self, step: Step) -> Step | None:
        seat = self._seat
        if step != "play" or not seat or seat.saved.out:
            anew = step != "play" or self.taken
            name = await (
                self._guide.ask("Whose turn is it? Type their name:", _name) if anew else self._own_name()
            )
            if not name:
                return "standings"
            seats = (
                seat for seat in challenge_seats() if self._is_here(seat.saved) and self._is_named(seat, name)
            )
            seat = next(seats, None) or self._new_seat(replace(self.plan, kind="attempt", name=name))
        self._seat, self.taken = seat, ""
        if seat.saved.plan.kind == "opener":
            return "standings"
        seat.saved.url, seat.saved.out = self._url, None
        seat.hold()
        try:
            next_step = await self._guide.play(seat)
        except Refused as refusal:
            return self._turned_away(seat, refusal)
        if not next_step:
            return None
        await self._refresh()
        if not self._is_here(seat.saved):  # Midnight has passed.
            self.plan = replace(self.plan, challenge=seat.saved.plan.challenge)
        return next_step

    def _new_seat(self, plan: Plan) -> SeatFile:
        seat = SeatFile.new(plan, self._url)
        seat.saved.date = self.standings.date if plan.kind == "attempt" else None
        return seat

    def _turned_away(self, seat: SeatFile, refusal: Refused) -> Step:
        if refusal.code not in ("name_taken", "closed", "race_full", "removed"):
            raise refusal
        seat.discard()
        self._seat, self.notice = None, words.sentence(str(refusal))
        self.taken = seat.saved.plan.name if refusal.code == "name_taken" else ""
        return "standings"

    # Opening one

    async def _open(self) -> Step | None:
        first = self.plan.kind == "opener" and not self.plan.challenge
        plan = self.plan if first else replace(self.plan, role="any", rules=choices_for(self.standings.rules))
        name = await self._own_name()
        terms = name and await self._terms(plan)
        if not (name and terms):
            return None if first else "standings"
        days, code = terms
        seat = self._new_seat(replace(plan, kind="opener", name=name, challenge=None))
        request = p.Challenge(seat.saved.token, name, code, plan.rules, days, plan.room or None)
        self.standings = await ask_once(self._url, request, p.Standings)
        self.plan = replace(self.plan, kind="attempt", challenge=self.standings.challenge)
        self._seat, self.taken, self.notice = seat if code else None, "", "Your challenge is open."
        if code:
            seat.saved.plan = replace(seat.saved.plan, challenge=self.standings.challenge)
            Keeper(seat, self._guide.note).step_out("finished")
        seat.release()
        return "standings"

    async def _terms(self, plan: Plan) -> tuple[int | None, str | None] | None:
        """Returns the days and the code, which is None if the server is to draw it."""
        guide, days, drawn, rules = self._guide, plan.days, plan.role == "breaker", plan.terms.rules
        if plan.role == "any":
            who = await guide.choose("Who chooses the code?", ["I do", "The computer does, and I play too"])
            spans = [plural(days, "day") for days in DAYS_OFFERED]
            span = None if who is None else await guide.choose("How long is it open?", spans)
            if span is None:
                return None
            days, drawn = DAYS_OFFERED[span], bool(who)
        if drawn:
            return days, None
        question = f"{words.rules_in_full(rules)}\nYour secret (it stays hidden):"
        code = await guide.ask(question, partial(parse_code, rules=rules), hidden=True)
        return (days, code) if code else None
