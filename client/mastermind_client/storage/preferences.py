"""What was last chosen on the start screen."""

from contextlib import suppress
from typing import Literal

import msgspec

from mastermind_shared import MastermindError
from mastermind_shared.command import home

from ..plan import Plan
from . import files


class Preferences(msgspec.Struct):
    version: Literal[1]
    plan: Plan


def recall() -> Plan | None:
    with suppress(OSError, ValueError, MastermindError, msgspec.DecodeError):
        plan = msgspec.json.decode((home() / "preferences.json").read_bytes(), type=Preferences).plan
        plan.check()
        return plan
    return None


def remember(plan: Plan) -> None:
    with suppress(OSError):  # the game that follows says that nothing can be saved
        files.write(home() / "preferences.json", Preferences(1, plan))
