"""Writes the client's own small files. Each is whole or absent, flushed, and private."""

import os
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from mastermind_shared import MastermindError
from mastermind_shared.command import home
from mastermind_shared.files import flush_folder, make_folder, make_private, write_whole
from mastermind_shared.wire import encode

FOLDERS = "seats", "solo", "history", "reviews", "damaged"
SINGLE_FILES = "preferences.json", "puzzles.json"
DAMAGE = ValueError, MastermindError, msgspec.DecodeError  # what reading a damaged file raises


class LaterVersion(OSError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path.name} is from a later version, so it is left alone")


def folder(name: str) -> Path:
    """Returns a folder without making it, so that reading works in a home that cannot be written."""
    return home() / name


def read(path: Path, latest_version: int) -> dict[str, Any]:
    """Returns a file's fields. Raises `OSError`, which may be `LaterVersion`, or one of `DAMAGE`."""
    fields = msgspec.json.decode(path.read_bytes(), type=dict[str, Any])
    if msgspec.convert(fields.get("version"), int) > latest_version:
        raise LaterVersion(path)
    return fields


def write(path: Path, value: object) -> None:
    make_folder(path.parent)
    write_whole(path, encode(value))


def write_over(path: Path, value: object, read_it: Callable[[], object]) -> Path | None:
    """Writes in place of a file only if `read_it` can read that file. Nothing else is ever lost.

    A damaged one is first set aside, and its new path is returned. One that is from a later version, or that
    the disk will not give up, is left alone, and raises `OSError`.
    """
    aside = None
    try:
        read_it()
    except FileNotFoundError:
        pass
    except DAMAGE:
        aside = set_aside([path])
    write(path, value)
    return aside


def set_aside(paths: list[Path]) -> Path:
    """Moves files that belong together to a new folder under `damaged`, and returns the first's new path."""
    make_folder(folder("damaged"))
    aside = Path(tempfile.mkdtemp(prefix=time.strftime("%Y-%m-%d-"), dir=folder("damaged")))
    flush_folder(aside.parent)
    for path in paths:
        path.replace(aside / path.name)
    flush_folder(aside)
    flush_folder(paths[0].parent)
    return aside / paths[0].name


def shut_others_out() -> None:
    """Makes private whatever an earlier release has left for all to read."""
    for name in *SINGLE_FILES, *FOLDERS:
        make_private(home() / name)
    for name in FOLDERS:
        with suppress(OSError), os.scandir(folder(name)) as entries:
            for entry in entries:
                if entry.stat().st_mode & 0o077:
                    make_private(Path(entry))


def check_room(path: Path) -> None:
    """Raises `OSError` unless this folder can take a small store."""
    make_folder(path)
    with tempfile.TemporaryFile(dir=path) as file:
        file.write(bytes(256 << 10))


def trouble(error: OSError) -> str:
    return f"{home()}: {error.strerror or error}"
