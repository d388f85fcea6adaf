"""Holds the terminal client and the lab. `Bot` is this package's whole public API."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .bot import Bot

__all__ = ["Bot"]


def __getattr__(name: str) -> object:
    """Loads `Bot` on first use, so that the lab starts without websockets."""
    if name != "Bot":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .bot import Bot

    return Bot
