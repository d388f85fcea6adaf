"""Opens a challenge, asking for whatever the plan leaves unsaid."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from mastermind_shared import MastermindError, parse_code
from mastermind_shared import protocol as p
from mastermind_shared.errors import UsageError
from mastermind_shared.rules import CHALLENGE_DAYS
from mastermind_shared.text import plural

from ..net.link import ask_lobby, ask_once
from ..plan import Plan
from ..storage.seats import SeatFile
from ..text import words
from .keeper import Keeper
from .ui import FrontEnd

DAYS_OFFERED = CHALLENGE_DAYS, 1, 3, 14, 30


class Opened(NamedTuple):
    standings: p.Standings
    file: SeatFile | None  # It holds the setter's token. A code that the server drew has no setter.


async def open_challenge(plan: Plan, url: str, ui: FrontEnd) -> Opened | None:
    """The plan's role is `setter` to choose the code, `breaker` to have it drawn, or `any` to be asked."""
    decided = await _ask_terms(plan, ui) if plan.role == "any" else plan
    if not decided:
        return None
    code = None
    if decided.role == "setter" and not (code := await _ask_code(decided, ui)):
        return None
    file = SeatFile.new(replace(decided, kind="opener", challenge=None), url)
    request = p.Challenge(
        token=file.saved.token,
        name=decided.name,
        code=code,
        rules=decided.rules,
        days=decided.days,
        room=decided.room or None,
    )
    try:
        standings = await ask_once(url, request, p.Standings)
        if not code:
            return Opened(standings, file=None)
        with suppress(MastermindError):  # The challenge is open, and must be saved even without this.
            file.saved.server = (await ask_lobby(url)).server
        file.saved.plan = replace(file.saved.plan, challenge=standings.challenge)
        Keeper(file, ui.note).step_out("finished")
        return Opened(standings, file)
    finally:
        file.release()


async def _ask_terms(plan: Plan, ui: FrontEnd) -> Plan | None:
    who = await ui.choose("Who chooses the code?", ["I do", "The computer does, and I play too"])
    if who is None:
        return None
    span = await ui.choose("How long is it open?", [plural(days, "day") for days in DAYS_OFFERED])
    if span is None:
        return None
    return replace(plan, role="setter" if who == 0 else "breaker", days=DAYS_OFFERED[span])


async def _ask_code(plan: Plan, ui: FrontEnd) -> str | None:
    rules = plan.terms.rules
    question = f"{words.rules_in_full(rules)}\nYour secret (it stays hidden):"
    code = await ui.ask(question, partial(parse_code, rules=rules), hidden=True)
    if not code and not ui.interactive:
        raise UsageError("no code was given, so no challenge was opened")
    return code
