"""Asks the server's coach about a round that has ended. A server with no coach has nothing to say."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import accumulate
from typing import NamedTuple
from urllib.parse import urlencode

import msgspec

from mastermind_shared.address import page_url
from mastermind_shared.protocol import RaceState
from mastermind_shared.wire import harmless
from mastermind_solver.results import Debrief

from ..events import DebriefReady, Event
from ..tasks import in_thread
from ..text import verdicts

LONGEST_QUERY = 7000  # characters; the server takes a request line of 8 KiB


class RoundDebrief(NamedTuple):
    round: tuple[str, int]  # the race's id, and the round
    debrief: Debrief
    best: list[str]  # entrants

    def honour(self, race: RaceState) -> str:
        return verdicts.honour([line.name for line in race.standings if line.entrant in self.best])


class Debriefs:
    """Asks about each round as it ends, if this is the host or a screen."""

    def __init__(self, race: Callable[[], RaceState | None]) -> None:
        self._race = race
        self._latest: RoundDebrief | None = None

    @property
    def current(self) -> RoundDebrief | None:
        return self._latest if self._latest and self._latest.round == self._ended_round else None

    @property
    def _ended_round(self) -> tuple[str, int] | None:
        race = self._race()
        return (race.race, race.round) if race and race.secret and (race.hosting or not race.you) else None

    async def follow(
        self,
        url: str,
        until: Callable[[Callable[[], object]], Awaitable[None]],
        announce: Callable[[Sequence[Event]], None],
    ) -> None:
        asked: tuple[str, int] | None = None

        def another_has_ended() -> bool:
            return self._ended_round not in (None, asked)

        while True:
            await until(another_has_ended)
            race = self._race()
            assert race
            asked, self._latest = self._ended_round, await in_thread(partial(_fetch, url, race))
            announce([DebriefReady()] if self.current else [])


def _fetch(url: str, race: RaceState) -> RoundDebrief | None:
    # Only a host or a screen needs these, so they stay out of the client's start-up.
    from http.client import HTTPException
    from urllib.request import ProxyHandler, build_opener

    played = [line for line in race.standings if line.status in ("broken", "out")]
    games = [".".join(line.codes or ()) for line in played]
    if not any(games):
        return None
    fit = sum(size <= LONGEST_QUERY for size in accumulate(len(f"&game={game}") for game in games))
    fields = {**msgspec.to_builtins(race.rules), "secret": race.secret, "game": games[:fit]}
    opener = build_opener(*([ProxyHandler({})] if url.startswith("ws://") else []))
    with suppress(OSError, HTTPException, msgspec.DecodeError, IndexError):
        with opener.open(
            f"{page_url(url)}coach/debrief?{urlencode(fields, doseq=True)}", timeout=70
        ) as answer:
            debrief = msgspec.convert(harmless(msgspec.json.decode(answer.read())), Debrief)
        best = [played[index].entrant for index in debrief.best]
        return RoundDebrief((race.race, race.round), debrief, best)
    return None
