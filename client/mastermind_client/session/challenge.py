"""Takes a player through a challenge or the daily code: trying it, its standings, and opening another."""

import asyncio
from contextlib import aclosing, suppress
from typing import Literal

from msgspec.structs import replace

from mastermind_shared import MastermindError
from mastermind_shared import protocol as p
from mastermind_shared.text import fold

from ..net.exchange import Refused
from ..net.link import ask_once, keep_asking
from ..plan import Plan, choices_for
from ..storage.seats import Saved, SeatFile, challenge_seats
from ..tasks import until_first
from ..text import challenges, words
from . import awaited, moved, other_codes, people, private_links
from .attempt import Attempt
from .flow import Flow, Launch
from .opening import open_challenge
from .servers import Servers
from .tries import Code

ASK_EVERY = 3  # seconds
TURNED_AWAY = "name_taken", "closed", "race_full", "removed"  # the refusals that lead to the standings

# Where a visit can go next. None, in its place, ends the visit.
Way = Literal["standings", "play", "someone else", "challenge", "other codes"]


class Visit(Flow):
    """Goes from one way to the next. While it is `showing` the standings, the front end picks the way."""

    standings: p.Standings  # It is set before they are first shown.
    _person = ""  # who is playing, once the device has been told

    def __init__(self, launch: Launch, servers: Servers | None = None) -> None:
        super().__init__(launch, servers)
        self.showing = False
        self.connected = True
        self.notice = ""  # about what has just happened
        self.revealed: list[str] = []  # about the secrets that were awaited, and have now been shown
        self.taken = ""  # a name that was refused, whose line is shown as the player's would be
        self._file: SeatFile | None = None  # the seat whose token is sent
        self._way: Way = "standings"
        if self.plan.name_given:
            self._person = self.plan.name

    async def _run(self) -> None:
        await self._find_server(or_host="Host on this machine, with its own codes and tables")
        await self.servers.learn_public_url(self.url)
        await moved.follow_to(self.url, named=self.plan.server is not None)
        way = await self._arrive()
        while way:
            if way == "standings":
                way = await self._show_standings()
            elif way == "challenge":
                await self._open_another()
                way = "standings"
            elif way == "other codes":
                way = await self._go_to_another()
            else:
                way = await self._take_turn(someone_else=way == "someone else")

    @property
    def _code(self) -> Code:
        return Code(self.plan, self.url, self.standings)

    # Arriving

    async def _arrive(self) -> Way | None:
        """Learns who is playing, and returns to their game or result if they have one."""
        await self._refresh()
        for revealed in await awaited.collect_at(self.url, also=self._code.seats()):
            self._tell(revealed)
        renamed = await people.follow_renames(self.url, self.plan.room)
        if name := renamed.get(fold(self.plan.name)):
            self.plan = replace(self.plan, name=name)
            self._person = self._person and name
            self.notice = f"Whoever runs this server has put your name right: you are now {name}."
        seats = await self._code.seats_to_offer()
        if not self._person and (self.standings.open or seats):
            await self._ask_who(or_nobody="Only see the standings")
        if not self._person:
            return "standings"
        if own := people.owned_by(self._person, seats):
            self._file = own[0]
            if not self._file.saved.out:
                return "play"
            await self._refresh()  # Its token shows more than the first answer did.
        return "play" if "play" in self.ways else "standings"

    async def _ask_who(self, about: str = "", *, besides: str = "", or_nobody: str = "") -> str | None:
        """Asks who is playing, here or at what `about` says. A pipe is whoever was here last."""
        seats = [] if about else await self._code.seats_to_offer()
        name: str | None
        if self.ui.interactive:
            name = await people.ask_who(
                self.ui,
                about or f"{challenges.title_and_room(self.standings)}.",
                usual="" if besides else self.plan.name,
                seats=seats,
                date=None if about else self.standings.date,
                offers=[] if about else challenges.names_in(self.standings),
                besides=besides,
                or_nobody=or_nobody,
            )
        else:
            name = people.read_name(seats[0].saved.plan.name if seats else self.plan.name)
        if name:
            self._person = name
            self.plan = people.playing_as(self.plan, name)
        return name

    def _tell(self, revealed: awaited.Revealed | None) -> None:
        if revealed:
            self.cheated |= revealed.cheated
            self.revealed.append(revealed.said)

    # The standings

    @property
    def public_url(self) -> str:
        return self.servers.public_url(self.url)

    @property
    def link(self) -> str:
        return challenges.link(self._plan_to_share, self.public_url)

    @property
    def _own_day(self) -> Saved | None:
        """Returns the player's seat at a room's daily code, if that was asked for by its id alone."""
        saved = self._file and self._file.saved
        return saved if saved and saved.date and saved.plan.room and self.plan.challenge else None

    @property
    def _plan_to_share(self) -> Plan:
        if day := self._own_day:
            return replace(day.plan, challenge=None, date=day.date)
        return self.plan

    def _take_in(self, standings: p.Standings) -> None:
        day = self._own_day
        self.standings = replace(standings, room=day.plan.room) if day else standings

    @property
    def own_line(self) -> p.ChallengeLine | None:
        return None if self.taken else self.standings.you

    @property
    def shared_result(self) -> str:
        line = self.own_line
        if not line or line.status == "guessing":
            return ""
        own_day = challenges.link(replace(self._plan_to_share, date=self.standings.date), self.public_url)
        return challenges.shared_result(self.standings, line, own_day)

    @property
    def news(self) -> list[str]:
        """Returns what to say above the standings."""
        line = self.own_line
        is_waiting = line and line.status == "out" and not self.standings.secret
        wait = challenges.when_revealed(self.standings) if is_waiting else ""
        return [text for text in [self.notice, wait, *self.revealed] if text]

    @property
    def can_see_codes(self) -> bool:
        return self.standings.secret is not None

    @property
    def ways(self) -> dict[Way, str]:
        """Returns where the player can go from the standings, each with its label."""
        line = self.own_line
        has_had_a_part = line is not None or self.standings.secret is not None  # as a player or the setter
        ways: dict[Way, str] = {}
        if line and line.status == "guessing":
            ways["play"] = f"Go on as {line.name}"
        elif self.standings.open and not has_had_a_part:
            ways["play"] = "Try it under another name" if self.taken else "Try it"
        if self.standings.open and has_had_a_part:
            ways["someone else"] = "Give someone else a turn"
        ways["challenge"] = "Challenge a friend"
        ways["other codes"] = "Other days and codes"
        return ways

    def take(self, way: Way) -> None:
        """Leaves the standings by that way."""
        self._way = way
        self.showing = False
        self.notice = ""
        self.revealed = []
        self.announce()

    async def _show_standings(self) -> Way:
        await self._refresh()
        self.showing = True
        self.announce()
        following = [self._follow()] if self.ui.interactive else []
        await until_first(self.until(lambda: not self.showing), *following)
        return self._way

    async def _follow(self) -> None:
        """Keeps the standings fresh until it is cancelled."""
        while True:
            with suppress(MastermindError):
                async with aclosing(keep_asking(self.url, self._question(), p.Standings, ASK_EVERY)) as each:
                    async for standings in each:
                        if standings.date != self.standings.date:  # Midnight has passed.
                            self.taken = ""
                            self.notice = ""
                        self._take_in(standings)
                        self.connected = True
                        if self._file and self._code.has(self._file.saved):
                            self._tell(awaited.collect(self._file, standings))
                        self.announce()
            self.connected = False
            self.announce()
            await asyncio.sleep(ASK_EVERY)
            with suppress(MastermindError):
                await self._refresh()

    def _question(self) -> p.Results:
        token = self._file.saved.token if self._file else None
        name = self.taken or None
        if self.plan.challenge:
            return p.Results(challenge=self.plan.challenge, token=token, name=name)
        return p.Results(daily=True, room=self.plan.room or None, date=self.plan.date, token=token, name=name)

    async def _refresh(self) -> None:
        try:
            self._take_in(await ask_once(self.url, self._question(), p.Standings))
        except Refused as refusal:
            if refusal.code != "removed" or not self._file:
                raise
            self._drop(self._file, refusal)
            await self._refresh()

    def _drop(self, file: SeatFile, refusal: Refused) -> None:
        file.discard()
        self._file = None
        self.notice = words.sentence(str(refusal))

    # Trying it

    async def _take_turn(self, *, someone_else: bool) -> Way | None:
        file = await self._seat_for_turn(someone_else=someone_else)
        if not file:
            return "standings"
        self._file = file
        self.taken = ""
        if file.saved.plan.kind == "opener":  # Whoever set the code has no try at it.
            return "standings"
        file.saved.url = self.url
        file.saved.out = None
        file.hold()
        attempt = Attempt(file, self.servers, after=self._code.token_before(file), news=self.revealed)
        self.revealed = []
        try:
            await self.ui.show(attempt)
        except Refused as refusal:
            is_over_a_limit = refusal.code == "too_fast" and not file.saved.terms
            if refusal.code not in TURNED_AWAY and not is_over_a_limit:
                raise
            self._drop(file, refusal)
            if is_over_a_limit and not self.ui.interactive:
                raise
            self.taken = file.saved.plan.name if refusal.code == "name_taken" else ""
            return "standings"
        if attempt.left:
            self.leave(attempt.left)
            return None
        await self._refresh()
        if not self._code.has(file.saved):  # Midnight has passed, so the daily code is another by now.
            self.plan = replace(self.plan, challenge=file.saved.plan.challenge)
        return "challenge" if attempt.next else "standings"

    async def _seat_for_turn(self, *, someone_else: bool) -> SeatFile | None:
        """Returns the seat of whoever plays next, or None if they give no name."""
        if not someone_else and self._file and not self._file.saved.out:
            return self._file
        if someone_else or self.taken or not self._person:
            last_person = self._person
            if someone_else:  # Whoever has the device now sees nothing of the last person's.
                self._file = None
                self._person = ""
            if not await self._ask_who(besides=last_person):
                return None
        if own := people.owned_by(self._person, self._code.seats()):
            return own[0]
        file = SeatFile.new(replace(self.plan, kind="attempt", date=None), self.url)
        file.saved.date = self.standings.date
        return file

    # Going to another

    async def _go_to_another(self) -> Way | None:
        tried = [file.saved for file in challenge_seats() if file.saved.url == self.url]
        others = other_codes.listed(replace(self.plan, name=self._person), self.standings, tried)
        labels = [label for label, _ in others]
        if self._file:
            labels.append("Go on elsewhere: a private link to this one")
        choice = await self.ui.choose("Where to?", labels)
        if choice is None:
            return "standings"
        if self._file and choice == len(others):
            await self.ui.hand_over(private_links.link_to(self._file.saved, self.public_url))
            return "standings"
        before = self.plan, self._file
        self.plan = replace(others[choice][1], name=self.plan.name)
        self._file = None
        self.taken = ""
        try:
            await self._arrive()  # A try begins only from the standings, since they may just want to look.
        except Refused as refusal:
            self.plan, self._file = before
            self.notice = words.sentence(str(refusal))
        return "standings"

    # Opening one

    async def _open_another(self) -> None:
        try:
            await self._open(replace(self.plan, role="any", rules=choices_for(self.standings.rules)))
        except Refused as refusal:
            self.notice = words.sentence(str(refusal))

    async def _open(self, plan: Plan) -> bool:
        """Returns whether a challenge was opened. If so, the visit is to that one from now on."""
        name = self._person or await self._ask_who("A new challenge.")
        opened = await open_challenge(replace(plan, name=name), self.url, self.ui) if name else None
        if not opened:
            return False
        self.standings = opened.standings
        self.plan = replace(self.plan, kind="attempt", challenge=opened.standings.challenge)
        self._file = opened.file
        self.taken = ""
        self.notice = "Your challenge is open."
        return True


class Opener(Visit):
    """Begins by opening a challenge."""

    async def _arrive(self) -> Way | None:
        return "standings" if await self._open(self.plan) else None


class Wall(Visit):
    """Only shows the standings, and never a code, since anyone may be looking."""

    async def _arrive(self) -> Way:
        return "standings"

    @property
    def can_see_codes(self) -> bool:
        return False

    @property
    def ways(self) -> dict[Way, str]:
        return {}
