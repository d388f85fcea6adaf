"""Knows the people of this device, and asks which of them is playing. A person is a name."""

import datetime
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from mastermind_shared import MastermindError
from mastermind_shared import protocol as p
from mastermind_shared.errors import UsageError
from mastermind_shared.text import fold, label

from ..net.link import ask_once
from ..plan import Plan
from ..storage import history, preferences
from ..storage.seats import SeatFile, all_seats, challenge_seats
from ..text import words
from .ui import FrontEnd

MOST_OFFERED = 8  # Anyone else types their name, and is still known by it.


def distinct(names: Iterable[str]) -> list[str]:
    """Returns each name or room once, as it is first spelt."""
    found: dict[str, str] = {}
    for name in filter(None, names):
        found.setdefault(fold(name), name)
    return list(found.values())


def known() -> list[str]:
    """Returns this device's people, with the one who played last first."""
    return distinct([preferences.name(), *(file.saved.plan.name for file in all_seats())])


def owned_by(name: str, files: Iterable[SeatFile]) -> list[SeatFile]:
    return [file for file in files if fold(file.saved.plan.name) == fold(name)]


async def ask_who(
    ui: FrontEnd,
    about: str,
    *,
    usual: str = "",
    seats: Sequence[SeatFile] = (),
    date: datetime.date | None = None,
    offers: Sequence[str] = (),
    besides: str = "",
    or_nobody: str = "",
) -> str | None:
    """Returns the name of whoever is playing, and remembers it.

    `seats` are those that wait for their people here, and `offers` are names that others already know.
    `date` is that of the daily code that is asked about.
    """
    owners = [file.saved.plan.name for file in seats]
    names = [name for name in distinct([*known(), *owners]) if fold(name) != fold(besides)]
    names = distinct([*names[:MOST_OFFERED], *(name for name in names if owned_by(name, seats))])
    question = "What name will the others know you by?"
    if names:
        options = [*(_described(name, seats, date) for name in names), "Someone else"]
        choice = await ui.choose(f"{about} Who is playing?", [*options, or_nobody] if or_nobody else options)
        if choice is None or choice == len(options):
            return None
        if choice < len(names):
            preferences.remember_name(names[choice])
            return names[choice]
        usual = ""
    offers = distinct([*offers, *known()])
    read = partial(read_name, spellings=offers)
    name = await ui.ask(f"{about}\n{question}", read, usual=usual, offers=offers)
    if name:
        preferences.remember_name(name)
    return name


def _described(name: str, seats: Sequence[SeatFile], date: datetime.date | None) -> str:
    own = owned_by(name, seats)
    if not own:
        return f"Play as {name}"
    saved = own[0].saved
    if saved.plan.kind == "opener":
        return f"{name}, who set this code"
    if saved.out:
        return f"{name}, who has played"
    if not saved.terms:  # The server never seated them.
        return f"Play as {name}"
    if saved.date and saved.date != date:
        return f"{name}, to finish the code of {words.day(saved.date)}"
    return f"Go on as {name}"


def read_name(typed: str, spellings: Sequence[str] = ()) -> str:
    if not (name := label(typed, "name")):
        raise UsageError("type a name, since that is how players are told apart")
    return next((each for each in spellings if fold(each) == fold(name)), name)


async def follow_renames(url: str, room: str) -> dict[str, str]:
    """Takes over the names that the server has had put right. Returns each by its old name, folded."""
    here = [
        file
        for file in challenge_seats()
        if file.saved.url == url and fold(file.saved.plan.room) == fold(room)
    ]
    tries = [file for file in here if file.saved.terms and file.saved.plan.challenge]
    renamed = {}
    for old in distinct(file.saved.plan.name for file in tries)[:MOST_OFFERED]:
        latest = owned_by(old, tries)[0].saved
        with suppress(MastermindError):
            you = (await ask_once(url, p.Results(latest.plan.challenge, token=latest.token), p.Standings)).you
            if you and you.name != old:
                _rename(owned_by(old, here), you.name)
                renamed[fold(old)] = you.name
    if usual := renamed.get(fold(preferences.name())):
        preferences.remember_name(usual)
    return renamed


def _rename(files: list[SeatFile], name: str) -> None:
    for file in files:
        file.change(plan=replace(file.saved.plan, name=name))
        seen = file.saved.seen
        if seen and (record := history.find(seen.game, "breaker")):
            with suppress(OSError):  # Then the try is still listed under the old name.
                history.add(replace(record, name=name))


def playing_as(plan: Plan, name: str) -> Plan:
    return replace(plan, name=name, name_given=True)
