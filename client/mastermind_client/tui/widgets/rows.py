"""Scrolls the rows of a board."""

from textual.containers import VerticalScroll
from textual.geometry import Region


class Rows(VerticalScroll, can_focus=False):
    """Keeps the current turn in view, also when its own size is only known later."""

    _current = Region()

    def follow(self, current: Region) -> None:
        self._current = current
        self.on_resize()

    def on_resize(self) -> None:
        self.call_after_refresh(self._scroll)

    def _scroll(self) -> None:
        """Scrolls to the current turn or, where that is too tall, to its end."""
        _, end = self._current.split_horizontal(max(0, self._current.height - self.size.height))
        self.scroll_to_region(end, animate=False, force=True)
