"""Asks the server's coach about a round that has ended. A server with no coach has nothing to say."""

from contextlib import suppress
from functools import partial
from itertools import accumulate
from typing import NamedTuple
from urllib.parse import urlencode

import msgspec

from mastermind_shared.address import page_url
from mastermind_shared.protocol import Line, RaceState
from mastermind_shared.wire import harmless
from mastermind_solver.results import Debrief

from ..events import DebriefReady
from ..tasks import in_thread
from ..text import verdicts
from .game_flow import GameFlow

LONGEST_QUERY = 7000  # characters; the server takes a request line of 8 KiB


class _Round(NamedTuple):
    race: str
    number: int
    players: frozenset[str]  # The host may remove one after the round has ended.


def _who_played(race: RaceState) -> list[Line]:
    return [line for line in race.standings if line.status in ("broken", "out") and line.codes]


def _round_of(race: RaceState) -> _Round:
    return _Round(race.race, race.round, frozenset(line.entrant for line in _who_played(race)))


class RoundDebrief(NamedTuple):
    round: _Round
    debrief: Debrief
    best: list[str]  # entrants

    def honour(self, race: RaceState) -> str:
        return verdicts.honour([line.name for line in race.standings if line.entrant in self.best])


class Debriefs:
    """Asks about each round as it ends, if this is the host or a screen."""

    def __init__(self, flow: GameFlow) -> None:
        self._flow = flow
        self._asked: _Round | None = None
        self._latest: RoundDebrief | None = None

    @property
    def current(self) -> RoundDebrief | None:
        return self._latest if self._latest and self._latest.round == self._ended_round else None

    @property
    def _ended_round(self) -> _Round | None:
        race = self._flow.game.race
        if not race or not race.secret:
            return None
        faces_the_room = race.hosting or not race.you
        return _round_of(race) if faces_the_room else None

    async def follow(self, url: str) -> None:
        flow = self._flow
        while True:
            await flow.until(lambda: self._ended_round not in (None, self._asked))
            assert flow.game.race
            self._asked = self._ended_round
            self._latest = await in_thread(partial(_fetch, url, flow.game.race))
            flow.announce([DebriefReady()] if self.current else [])


def _fetch(url: str, race: RaceState) -> RoundDebrief | None:
    # Only a host or a screen needs these, so they stay out of the client's start-up.
    from http.client import HTTPException
    from urllib.request import ProxyHandler, build_opener

    played = _who_played(race)
    games = [".".join(line.codes or ()) for line in played]
    if not games:
        return None
    lengths = accumulate(len(f"&game={game}") for game in games)
    how_many_fit = sum(length <= LONGEST_QUERY for length in lengths)
    fields = {**msgspec.to_builtins(race.rules), "secret": race.secret, "game": games[:how_many_fit]}
    question = f"{page_url(url)}coach/debrief?{urlencode(fields, doseq=True)}"
    is_on_the_lan = url.startswith("ws://")  # An office's proxy cannot reach its LAN.
    opener = build_opener(ProxyHandler({})) if is_on_the_lan else build_opener()
    with suppress(OSError, HTTPException, msgspec.DecodeError, IndexError):
        with opener.open(question, timeout=70) as answer:
            debrief = msgspec.convert(harmless(msgspec.json.decode(answer.read())), Debrief)
        best = [played[index].entrant for index in debrief.best]
        return RoundDebrief(_round_of(race), debrief, best)
    return None
