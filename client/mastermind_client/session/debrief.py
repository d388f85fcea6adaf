"""Asks the server's coach about a round that has ended. A server with no coach has nothing to say."""

from contextlib import suppress
from http.client import HTTPException
from itertools import accumulate
from typing import NamedTuple
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

import msgspec

from mastermind_shared.address import page_url
from mastermind_shared.protocol import RaceState
from mastermind_shared.wire import harmless
from mastermind_solver.results import Debrief

from ..text import verdicts

LONGEST_QUERY = 7000  # characters; the server takes a request line of 8 KiB


class RoundDebrief(NamedTuple):
    round: tuple[str, int]  # the race's id, and the round
    debrief: Debrief
    best: list[str]  # entrants

    def honour(self, race: RaceState) -> str:
        return verdicts.honour([line.name for line in race.standings if line.entrant in self.best])


def fetch(url: str, race: RaceState) -> RoundDebrief | None:
    played = [line for line in race.standings if line.status in ("broken", "out")]
    games = [".".join(line.codes or ()) for line in played]
    fit = sum(size <= LONGEST_QUERY for size in accumulate(len(f"&game={game}") for game in games))
    fields = {**msgspec.to_builtins(race.rules), "secret": race.secret, "game": games[:fit]}
    opener = build_opener(*([ProxyHandler({})] if url.startswith("ws://") else []))
    with suppress(OSError, HTTPException, msgspec.DecodeError, IndexError):
        with opener.open(
            f"{page_url(url)}coach/debrief?{urlencode(fields, doseq=True)}", timeout=70
        ) as answer:
            debrief = msgspec.convert(harmless(msgspec.json.decode(answer.read())), Debrief)
        best = [played[index].entrant for index in debrief.best]
        return RoundDebrief((race.race, race.round), debrief, best) if any(games) else None
    return None
