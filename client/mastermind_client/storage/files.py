"""The client's own small files, each written whole or not at all."""

import os
from pathlib import Path

from mastermind_shared.command import home
from mastermind_shared.wire import encode


def folder(name: str) -> Path:
    path = home() / name
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


def write(path: Path, value: object) -> None:
    draft = path.with_suffix(f".{os.getpid()}.tmp")
    try:
        with open(draft, "wb") as file:
            file.write(encode(value))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
