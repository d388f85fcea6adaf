"""Starts the servers and commands that are measured."""

import os
import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import psutil

Row = tuple[str, str, str]  # what was measured, the result and the target


BIN = Path(sys.executable).parent
CORES = sorted(os.sched_getaffinity(0))
SERVER_CORE = CORES[0]
LOAD_CORE = CORES[-1]


def environment(home: str) -> dict[str, str]:
    own = {key: value for key, value in os.environ.items() if not key.startswith("MASTERMIND_")}
    return own | {"MASTERMIND_HOME": home, "MASTERMIND_HOST": "127.0.0.1", "MASTERMIND_DISCOVERY": "off"}


class Run(NamedTuple):
    seconds: float
    peak: int  # bytes resident
    output: bytes


# Linux counts a child's peak as at least its parent's, so a small process stands in between.
STOPWATCH = """
import os, sys, time
begun = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(time.perf_counter() - begun, usage.ru_maxrss, file=sys.stderr)
sys.exit(os.waitstatus_to_exitcode(status))
"""


def timed(*command: str | Path) -> Run:
    done = subprocess.run([sys.executable, "-S", "-c", STOPWATCH, *command], capture_output=True)
    assert done.returncode == 0, done.stderr
    seconds, kibibytes = done.stderr.split()[-2:]
    return Run(float(seconds), int(kibibytes) * 1024, done.stdout)


def spread(delays: list[float]) -> str:
    return f"p99 {p99(delays) * 1e3:.1f} ms; worst {max(delays) * 1e3:.0f} ms"


def median_and_range(ratios: list[float]) -> str:
    return f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"


def p99(delays: list[float]) -> float:
    return statistics.quantiles(delays, n=100)[98]


class Server:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        assert process.stdout
        ready = re.search(r":(\d+)/ws", process.stdout.readline())
        assert ready, "the server did not start"
        self.port = int(ready[1])
        self.pid = process.pid

    def cpu(self) -> float:
        """Returns its seconds on a processor, to the nanosecond."""
        tasks = Path(f"/proc/{self.pid}/task").iterdir()
        return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9

    def memory(self) -> int:
        return int(psutil.Process(self.pid).memory_info().rss)


@contextmanager
def started(command: list[str | Path], home: str | None = None) -> Iterator[Server]:
    """Runs a server on its own core."""
    with tempfile.TemporaryDirectory() as scratch, open(Path(scratch, "log"), "w") as log:
        pinned = ["taskset", "-c", str(SERVER_CORE), *map(str, command)]
        env = environment(home or scratch)
        process = subprocess.Popen(pinned, env=env, stdout=subprocess.PIPE, stderr=log, text=True)
        try:
            yield Server(process)
        finally:
            process.terminate()
            process.communicate(timeout=30)


GAME: list[str | Path] = [BIN / "mastermind-server", "--port", "0"]
UNLIMITED: list[str | Path] = [*GAME, "--rate-limit", "0"]
ECHO: list[str | Path] = [sys.executable, Path(__file__).with_name("echo.py")]
