"""Holds the guesses lost in each game, kept once worked out. Any of these files can be made again."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from . import files


class Loss(msgspec.Struct, frozen=True):
    version: Literal[1]
    lost: Annotated[float, msgspec.Meta(ge=0, le=1000)]


def recall(game: str) -> float | None:
    with suppress(OSError, ValueError, msgspec.DecodeError):
        return msgspec.json.decode(_path(game).read_bytes(), type=Loss).lost
    return None


def remember(game: str, lost: float) -> None:
    with suppress(OSError):
        files.write(_path(game), Loss(1, lost))


def _path(game: str) -> Path:
    return files.folder("reviews") / f"{game}.json"
