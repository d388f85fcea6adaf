"""Starts a worker on first use, asks it one question at a time, and replaces it if it dies."""

import os
import re
import subprocess
import sys
from collections import deque
from contextlib import suppress

from . import Answer

LAST_LINES = 15  # of what a worker printed, that are kept to say why it ended
_ANSWER = re.compile(rb"(\d{3}) (\{.*\})\n")


class WorkerEnded(Exception):
    """Its message says why, in the worker's own words if it left any."""


class WorkerProcess:
    def __init__(self) -> None:
        self._closed = False
        self._worker: subprocess.Popen[bytes] | None = None

    def ask(self, question: bytes) -> Answer:
        """Waits for the answer. Raises `WorkerEnded` if there will be none."""
        worker = self._running()
        assert worker.stdin and worker.stdout
        if self._closed:
            raise WorkerEnded("the server is stopping")
        with suppress(OSError):  # If it has ended already, its output says why.
            worker.stdin.write(question + b"\n")
            worker.stdin.flush()
        printed: deque[bytes] = deque(maxlen=LAST_LINES)
        for line in worker.stdout:
            if answer := _ANSWER.fullmatch(line):
                return int(answer[1]), answer[2]
            printed.append(line)
        self.end()
        errors = b"".join(printed).decode(errors="replace").strip()
        raise WorkerEnded(errors or f"it printed nothing, and its exit status was {worker.returncode}")

    def interrupt(self) -> None:
        """Ends a question from another thread, and allows no more."""
        self._closed = True
        if worker := self._worker:
            worker.kill()

    def end(self) -> None:
        worker = self._worker
        self._worker = None
        if worker:
            with suppress(OSError), worker:
                worker.kill()

    def _running(self) -> subprocess.Popen[bytes]:
        if self._worker is None or self._worker.poll() is not None:
            self.end()
            try:
                self._worker = _start()
            except OSError as error:
                raise WorkerEnded(f"it could not be started ({error})") from None
        return self._worker


def _start() -> subprocess.Popen[bytes]:
    """Starts one in a group of its own, so that Ctrl-C is the server's alone."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NEW_PROCESS_GROUP
    return subprocess.Popen(
        [sys.executable, "-P", "-m", f"{__package__}.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        process_group=0,
        creationflags=flags,
    )
