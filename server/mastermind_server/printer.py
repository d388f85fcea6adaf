"""Prints in the background, so that a paused terminal or a full pipe holds up no game."""

import io
import sys
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from itertools import groupby
from typing import TextIO, cast

BACKLOG = 1 << 20  # characters; past that, text is dropped
PAUSE = 0.05  # seconds between writes, since waking a thread for each line would cost as much as a guess
LAST_WORDS = 1  # seconds that the exit waits for what is left


@contextmanager
def printing_in_background() -> Iterator[None]:
    printer = _Printer()
    out, errors = (cast(TextIO, _Stream(printer, real)) for real in (sys.stdout, sys.stderr))
    printer.start()
    try:
        with redirect_stdout(out), redirect_stderr(errors):
            yield
    finally:
        printer.finish()


class _Printer(threading.Thread):
    """Writes both streams, so that they stay in order."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self._texts: deque[tuple[TextIO, str]] = deque()
        self._size = 0
        self._dropped: dict[TextIO, int] = {}
        self._lock = threading.Lock()
        self._work, self._finishing = threading.Event(), threading.Event()

    def add(self, file: TextIO, text: str) -> None:
        with self._lock:
            if self._size > BACKLOG:
                self._dropped[file] = self._dropped.get(file, 0) + text.count("\n")
                return
            self._texts.append((file, text))
            self._size += len(text)
        if not self._work.is_set():
            self._work.set()

    def finish(self) -> None:
        self._finishing.set()
        self._work.set()
        self.join(LAST_WORDS)

    def run(self) -> None:
        last = False
        while not last:
            self._work.wait()
            last = self._finishing.wait(PAUSE)
            if not last:
                self._work.clear()
                last = self._finishing.is_set()  # `finish` may have come just before the clearing
            for file, texts in groupby(self._take(), key=lambda pair: pair[0]):
                with suppress(OSError):  # nobody reads it any more, and the games matter more
                    file.write("".join(text for _, text in texts))
                    file.flush()

    def _take(self) -> deque[tuple[TextIO, str]]:
        with self._lock:
            texts, self._texts, self._size = self._texts, deque(), 0
            dropped, self._dropped = self._dropped, {}
        for file, count in dropped.items():
            texts.append((file, f"({count} lines were dropped while nothing read this output)\n"))
        return texts


class _Stream(io.TextIOBase):
    def __init__(self, printer: _Printer, real: TextIO) -> None:
        self._printer = printer
        # Not `real` itself: Python flushes that at exit, and would wait for a write that is stuck in it.
        self._file = open(real.fileno(), "w", encoding=real.encoding, errors="replace", closefd=False)  # noqa: SIM115

    def write(self, text: str) -> int:
        self._printer.add(self._file, text)
        return len(text)

    def fileno(self) -> int:
        return self._file.fileno()

    def isatty(self) -> bool:
        return self._file.isatty()
