"""Describes the seats that earlier runs have saved."""

import datetime
import time

from mastermind_shared.address import short_address
from mastermind_shared.text import printable

from ..storage.seats import Saved
from .words import duration, race_name, rules_name, which_code

JUST_NOW = 120  # seconds


def title(saved: Saved) -> str:
    plan = saved.plan
    age = time.time() - saved.played
    when = f"{duration(age)} ago" if age >= JUST_NOW else "just now"
    if plan.in_challenge:
        room = f" in {printable(plan.room)}" if saved.date and plan.room else ""
        closed = saved.date and saved.date < datetime.date.today()
        return (
            f"{printable(plan.name)}'s try at {which_code(saved.date)}{room}, {'closed' if closed else when}"
        )
    if plan.in_race:
        whose = "The screen of" if plan.kind == "screen" else "Your place in"
        return f"{whose} {race_name(printable(plan.room))}, {when}"
    opponent = "the computer" if plan.kind == "solo" else printable(saved.opponent or "someone")
    trouble = ", unknown to its server" if saved.refused else ""
    return f"Against {opponent}, {when}{trouble}"


def detail(saved: Saved) -> str:
    """Describes a saved game enough to tell it from another against the same opponent."""
    rules = rules_name((saved.terms or saved.plan.terms).rules)
    seen = saved.seen
    if not seen or saved.plan.in_race:
        return rules
    if seen.over:
        return f"{rules}; {'your own game is over' if saved.plan.role == 'both' else 'between games'}"
    side = "setting" if seen.setting else "breaking"
    if saved.plan.role == "both":
        side = "head to head"
    progress = f"guess {seen.rows} was {printable(seen.last_guess)}" if seen.rows else "no guess yet"
    return f"{rules}; {side}, {progress}"


def no_answer(url: str, from_start_screen: bool) -> str:
    way = "press Esc; Delete there gives it up" if from_start_screen else "quit, and add --new to the command"
    return f"The server of your saved game, {short_address(url)}, does not answer. To start afresh, {way}."
