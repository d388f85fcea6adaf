"""Runs several things at once."""

import asyncio
import sys
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from typing import Any, TypeVar

T = TypeVar("T")


def new_loop() -> asyncio.AbstractEventLoop:
    """Returns a loop that can host. Windows' default one stops listening after a reset, and has no MQTT."""
    if sys.platform == "win32":
        loop = asyncio.SelectorEventLoop()

        def wake() -> None:  # this loop notices Ctrl-C only when it wakes
            loop.call_later(0.2, wake)

        wake()
        return loop
    return asyncio.new_event_loop()


def in_thread(work: Callable[[], T]) -> asyncio.Future[T]:
    """Runs work in a thread that, unlike those of `asyncio.to_thread`, quitting does not wait for."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return asyncio.wrap_future(future)


async def until_first(*jobs: Coroutine[Any, Any, object]) -> None:
    """Runs jobs until one ends, lets the others clean up, and raises what any of them raised."""
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        results = await asyncio.gather(*tasks, return_exceptions=True)
    for result in results:
        if isinstance(result, Exception):
            raise result
