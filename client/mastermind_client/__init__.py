"""The terminal client and the lab. `Bot` is this package's whole public API."""

from .bot import Bot

__all__ = ["Bot"]
