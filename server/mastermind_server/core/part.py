"""Gives the parts of the core the few things that they all work with."""

from collections.abc import Callable
from functools import partial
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
        self._store = context.store
        self._batch = context.batch
        self._clock = context.clock
        self._random = context.random
        self._grace = context.grace
        self._feed = context.feed
        self._submit = context.submit

    def _in_the_next_tick(self, action: Action) -> None:
        """Goes on with long work after this batch, if that is committed, so that others get a turn."""
        self._batch.afterwards.append(partial(self._submit, action))
