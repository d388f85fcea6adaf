"""Remembers what was last chosen on the start screen."""

from contextlib import suppress
from typing import Literal

import msgspec

from mastermind_shared import MastermindError
from mastermind_shared.command import home

from ..plan import Plan, with_plan_upgraded
from . import files


class Preferences(msgspec.Struct):
    version: Literal[1, 2]
    plan: Plan


def recall() -> Plan | None:
    with suppress(OSError, ValueError, MastermindError, msgspec.DecodeError):
        stored = msgspec.json.decode((home() / "preferences.json").read_bytes(), type=dict)
        plan = msgspec.convert(with_plan_upgraded(stored), Preferences).plan
        plan.check()
        return plan
    return None


def remember(plan: Plan) -> None:
    with suppress(OSError):  # the game that follows says that nothing can be saved
        files.write(home() / "preferences.json", Preferences(2, plan))
