"""Writes the client's own small files, each written whole or not at all."""

import os
import tempfile
import threading
from pathlib import Path

from mastermind_shared.command import home
from mastermind_shared.wire import encode


def folder(name: str) -> Path:
    """Returns a folder without making it, so that reading works in a home that cannot be written."""
    return home() / name


def make(path: Path) -> None:
    path.mkdir(mode=0o700, parents=True, exist_ok=True)


def write(path: Path, value: object) -> None:
    make(path.parent)
    draft = path.with_suffix(f".{os.getpid()}-{threading.get_ident()}.tmp")
    try:
        with open(draft, "wb") as file:
            file.write(encode(value))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def check_room(path: Path) -> None:
    """Raises `OSError` unless this folder can take a small store."""
    make(path)
    with tempfile.TemporaryFile(dir=path) as file:
        file.write(bytes(256 << 10))


def trouble(error: OSError) -> str:
    return f"{home()}: {error.strerror or error}"
