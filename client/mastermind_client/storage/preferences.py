"""Remembers what was last chosen on the start screen."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from mastermind_shared.command import home

from ..plan import Plan, with_plan_upgraded
from . import files

VERSION = 2


class Preferences(msgspec.Struct):
    version: int
    plan: Plan


def recall() -> Plan | None:
    with suppress(OSError, *files.DAMAGE):
        return _read()
    return None


def remember(plan: Plan) -> None:
    with suppress(OSError):  # The form works without it, and a game says so if nothing can be saved.
        files.write_over(_path(), Preferences(VERSION, plan), _read)


def name() -> str:
    """Returns the name that was given last, or nothing."""
    plan = recall()
    return plan.name if plan else ""


def remember_name(given: str) -> None:
    if given != name():
        remember(replace(recall() or Plan("duel"), name=given))


def _read() -> Plan:
    plan = msgspec.convert(with_plan_upgraded(files.read(_path(), VERSION)), Preferences).plan
    plan.check()
    return plan


def _path() -> Path:
    return home() / "preferences.json"
