"""Keeps how far the player has got with puzzles."""

from contextlib import suppress
from pathlib import Path

import msgspec

from mastermind_shared import Row, Rules
from mastermind_shared.command import home

from . import files

VERSION = 1
KEPT = 200  # puzzles, with their notes


class Begun(msgspec.Struct):
    rules: Rules
    rows: tuple[Row, ...]
    notes: list[str]  # the symbols that are still possible in each place
    told: int = 0  # the steps that help has got through
    solved: bool = False

    @property
    def is_over(self) -> bool:
        """Says whether it is solved, or help has gone all the way to the answer."""
        return self.solved or (self.told > 0 and all(len(each) == 1 for each in self.notes))


class Progress(msgspec.Struct):
    version: int = VERSION
    rung: int = 0
    solved: dict[str, int] = {}  # by kind of puzzle
    begun: list[Begun] = []  # the latest last
    dealt: dict[str, tuple[Row, ...]] = {}  # the latest of each kind that was not opened from a link

    def find(self, rules: Rules, rows: tuple[Row, ...] | None) -> Begun | None:
        return next((each for each in self.begun if (each.rules, each.rows) == (rules, rows)), None)

    def put(self, begun: Begun) -> None:
        earlier = self.find(begun.rules, begun.rows)
        self.begun = [*(each for each in self.begun if each is not earlier), begun][-KEPT:]


def recall() -> Progress:
    with suppress(OSError, *files.DAMAGE):
        return _read()
    return Progress()


def remember(progress: Progress) -> Path | None:
    """Returns where the earlier file is now, if it was damaged. Raises `OSError`."""
    return files.write_over(_path(), progress, _read)


def _read() -> Progress:
    return msgspec.convert(files.read(_path(), VERSION), Progress)


def _path() -> Path:
    return home() / "puzzles.json"
