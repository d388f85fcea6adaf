"""Answers the page's questions in other processes, so that hints, reviews and puzzles never slow play."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from typing import Literal

Topic = Literal["hint", "review", "puzzle", "explain", "debrief"]
Answer = tuple[int, bytes]  # an HTTP status, and JSON
Ask = Callable[[Topic, str, str], Awaitable[Answer]]  # with a URL's query, and the asker's address


@contextmanager
def coach_on_call() -> Iterator[Ask]:
    """Lends a way to ask the coach, of which nothing more is loaded until the first question."""

    @cache
    def desk() -> Ask:
        from .desk import Coach

        return stack.enter_context(closing(Coach())).ask

    with ExitStack() as stack:
        yield lambda topic, query, address: desk()(topic, query, address)
