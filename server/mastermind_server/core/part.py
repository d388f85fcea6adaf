"""Gives the parts of the core the few things that they all work with."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from ..storage.store import Store
from .batch import Action, Batch
from .clock import Clock
from .feed import Feed


class Context(NamedTuple):
    store: Store
    batch: Batch
    clock: Clock
    random: Random
    grace: float  # seconds for which an absent player is awaited
    feed: Feed | None
    submit: Callable[[Action], None]  # runs an action in the next batch


class Part:
    def __init__(self, context: Context) -> None:
        self._store, self._batch, self._clock, self._random, self._grace, self._feed, self._submit = context
