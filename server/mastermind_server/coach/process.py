"""Starts a worker on first use, asks it one question at a time, and replaces it if it dies."""

import os
import subprocess
import sys
from contextlib import suppress


class WorkerProcess:
    def __init__(self) -> None:
        self.closed = False
        self._worker: subprocess.Popen[bytes] | None = None

    def exchange(self, line: bytes) -> bytes | None:
        """Waits for the answer to a line, and returns it, or None if the worker ended first."""
        with suppress(OSError):
            if self._worker is None or self._worker.poll() is not None:
                self.dismiss()
                self._worker = _start()
            assert self._worker.stdin and self._worker.stdout
            if not self.closed:
                self._worker.stdin.write(line + b"\n")
                self._worker.stdin.flush()
                if (answer := self._worker.stdout.readline()).endswith(b"\n"):
                    return answer
        self.dismiss()
        return None

    def interrupt(self) -> None:
        """Ends an exchange from another thread, and allows no more."""
        self.closed = True
        if worker := self._worker:
            worker.kill()

    def dismiss(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            with suppress(OSError), worker:
                worker.kill()


def _start() -> subprocess.Popen[bytes]:
    """Starts one in a group of its own, so that Ctrl-C is the server's alone."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NEW_PROCESS_GROUP
    return subprocess.Popen(
        [sys.executable, "-P", "-m", f"{__package__}.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        process_group=0,
        creationflags=flags,
    )
