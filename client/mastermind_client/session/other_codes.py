"""Lists the days, groups and challenges that can be reached from a challenge's standings."""

import datetime
from collections.abc import Iterable

from msgspec.structs import replace

from mastermind_shared import protocol as p
from mastermind_shared.text import fold

from ..plan import Plan
from ..storage.seats import Saved
from ..text import challenges, words
from .people import distinct


def groups(tried: Iterable[Saved]) -> list[str]:
    """Returns the words of the groups whose daily code has been tried."""
    return distinct(saved.plan.room for saved in tried if saved.date)


def listed(plan: Plan, standings: p.Standings, tried: list[Saved]) -> list[tuple[str, Plan]]:
    """Returns a label and a plan for each. `tried` has this device's seats at this server."""
    plan = replace(plan, kind="attempt", challenge=None, date=None)
    found = []
    if standings.date:
        before = standings.date - datetime.timedelta(days=1)
        label = "Yesterday" if standings.open else "The day before"
        found.append((f"{label}, {words.day(before)}", replace(plan, date=before)))
    for room in ["", *distinct([plan.room, *groups(tried)])]:
        is_on_show = standings.date and standings.open and fold(room) == fold(plan.room)
        if not is_on_show:
            found.append((challenges.todays_code(room), replace(plan, room=room)))
    today = standings.date if standings.open and standings.date else datetime.date.today()
    days_listed = {(each.date or today, fold(each.room)) for _, each in found}
    for saved in tried:
        is_own = fold(saved.plan.name) == fold(plan.name)
        is_another = saved.plan.challenge not in (None, standings.challenge)
        is_listed = saved.date and (saved.date, fold(saved.plan.room)) in days_listed
        # A try that is unfinished keeps its own line, which says so.
        if is_own and is_another and not (is_listed and saved.out):
            there = replace(plan, room=saved.plan.room, challenge=saved.plan.challenge)
            found.append((challenges.remembered(saved), there))
    return found
