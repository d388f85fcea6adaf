"""Collects the secret of an attempt that failed, which is shown only once its challenge has settled."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from mastermind_shared import MastermindError
from mastermind_shared import protocol as p

from ..game_state import check_marks, check_outcome
from ..net.link import ask_once
from ..storage import history
from ..storage.seats import SeatFile, challenge_seats
from ..text import challenges, words


class Revealed(NamedTuple):
    said: str
    cheated: bool


async def collect_at(url: str, *, also: Sequence[SeatFile] = ()) -> list[Revealed]:
    """Looks for every secret that this device awaits from a server. `also` has seats known to be its own."""
    known = {file.path for file in also}
    found = []
    for file in challenge_seats():
        if file.saved.awaited and (file.saved.url == url or file.path in known):
            with suppress(MastermindError):
                standings = await ask_once(url, p.Results(file.saved.plan.challenge), p.Standings)
                found.append(collect(file, standings))
    return [revealed for revealed in found if revealed]


def collect(file: SeatFile, standings: p.Standings) -> Revealed | None:
    """Checks the game and completes its record, if these standings show its secret to everyone."""
    awaited = file.saved.awaited
    # Until it has settled, a secret in the standings is someone else's on this device to see.
    if not awaited or not standings.secret or not standings.has_settled:
        return None
    secret = standings.secret
    record = history.find(awaited.game, "breaker")
    rows = record.rows if record else ()
    fraud = check_marks(rows, secret=secret, salt=standings.salt, promise=awaited.commitment)
    fraud = fraud or check_outcome(rows, secret, outcome=None)
    with suppress(OSError):  # Then it is still awaited, and is collected on the next visit.
        if record and not fraud:
            history.add(replace(record, secret=secret))
        file.saved.awaited = None
        file.save()
    said = challenges.revealed(standings, file.saved.plan.name)
    return Revealed(f"{said} {words.warning(fraud)}" if fraud else said, cheated=fraud is not None)
