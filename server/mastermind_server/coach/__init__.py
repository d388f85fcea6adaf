"""Hints and reviews for the page, worked out in another process so that they never slow play."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from typing import Literal

Topic = Literal["hint", "review"]
Answer = tuple[int, bytes]  # an HTTP status, and JSON
Ask = Callable[[Topic, str], Awaitable[Answer]]  # with a URL's query


@contextmanager
def coach_on_call() -> Iterator[Ask]:
    """Nothing more of the coach is loaded until the first question."""

    @cache
    def desk() -> Ask:
        from .desk import Coach

        return stack.enter_context(closing(Coach())).ask

    with ExitStack() as stack:
        yield lambda topic, query: desk()(topic, query)
