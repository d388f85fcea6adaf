"""Keeps how far the player has got with puzzles."""

from contextlib import suppress
from typing import Literal

import msgspec

from mastermind_shared import Row, Rules
from mastermind_shared.command import home

from . import files


class Begun(msgspec.Struct):
    rules: Rules
    rows: tuple[Row, ...]
    notes: list[str]  # the symbols that are still possible in each place
    told: int = 0  # the steps that help has got through
    solved: bool = False


class Progress(msgspec.Struct):
    version: Literal[1] = 1
    rung: int = 0
    solved: dict[str, int] = {}  # by kind of puzzle
    begun: dict[str, Begun] = {}  # the latest of each kind


def recall() -> Progress:
    with suppress(OSError, ValueError, msgspec.DecodeError):
        return msgspec.json.decode((home() / "puzzles.json").read_bytes(), type=Progress)
    return Progress()


def remember(progress: Progress) -> None:
    """Raises `OSError`."""
    files.write(home() / "puzzles.json", progress)
