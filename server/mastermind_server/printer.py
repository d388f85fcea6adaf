"""Prints in the background, so that a paused terminal or a full pipe holds up no game.

This is not logging's `QueueListener`, which carries no `print`, wakes for every line, and waits without limit
at the exit.
"""

import io
import sys
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from itertools import groupby
from typing import TextIO, cast

BACKLOG = 1 << 20  # characters; past that, text is dropped
PAUSE = 0.05  # seconds between writes, since waking a thread for each line would cost as much as a guess
EXIT_WAIT = 1  # seconds that the exit waits for what is left


@contextmanager
def printing_in_background() -> Iterator[None]:
    printer = _Printer()
    out = cast(TextIO, _Stream(printer, sys.stdout))
    errors = cast(TextIO, _Stream(printer, sys.stderr))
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
        self._texts: list[tuple[TextIO, str]] = []
        self._size = 0
        self._lines_dropped = Counter[TextIO]()
        self._lock = threading.Lock()
        self._has_work = threading.Event()
        self._finishing = threading.Event()

    def add(self, file: TextIO, text: str) -> None:
        with self._lock:
            if self._size > BACKLOG:
                self._lines_dropped[file] += text.count("\n")
                return
            self._texts.append((file, text))
            self._size += len(text)
        if not self._has_work.is_set():
            self._has_work.set()

    def finish(self) -> None:
        self._finishing.set()
        self._has_work.set()
        self.join(EXIT_WAIT)

    def run(self) -> None:
        while not self._finishing.is_set():
            self._has_work.wait()
            self._finishing.wait(PAUSE)
            self._has_work.clear()
            self._write_backlog()
        self._write_backlog()

    def _write_backlog(self) -> None:
        for file, texts in groupby(self._take_backlog(), key=lambda pair: pair[0]):
            with suppress(OSError):  # Nobody reads it any more, and the games matter more.
                file.write("".join(text for _, text in texts))
                file.flush()

    def _take_backlog(self) -> list[tuple[TextIO, str]]:
        with self._lock:
            texts = self._texts
            for file, count in self._lines_dropped.items():
                texts.append((file, f"({count} lines were dropped while nothing read this output)\n"))
            self._texts = []
            self._size = 0
            self._lines_dropped.clear()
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
