"""Takes keys that arrive in a burst, as over a slow link, one at a time.

Textual sends each key to the widget that has the focus when it arrives, but acts on a Tab or an arrow only
later. So the text after a Tab would reach the field before it.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress

from textual.app import App
from textual.dom import DOMNode
from textual.events import Event

PATIENCE = 0.5  # seconds; a widget that is being removed never answers


class KeyQueue:
    def __init__(self, app: App[None]) -> None:
        self._app = app
        self._keys: deque[Event] = deque()
        self._arrived = asyncio.Event()

    @property
    def busy(self) -> bool:
        return bool(self._keys)

    def put(self, key: Event) -> None:
        self._keys.append(key)
        self._arrived.set()

    async def deliver(self, take: Callable[[Event], Awaitable[None]]) -> None:
        while await self._arrived.wait():
            self._arrived.clear()
            while self._keys:
                path = (self._app.focused or self._app.screen).ancestors_with_self
                await take(self._keys[0])
                for node in path * 2:  # the key bubbles up, and then whatever message it causes
                    await _caught_up(node)
                self._keys.popleft()


async def _caught_up(node: DOMNode) -> None:
    done = asyncio.Event()
    if node.call_later(done.set):
        with suppress(TimeoutError):
            await asyncio.wait_for(done.wait(), PATIENCE)
