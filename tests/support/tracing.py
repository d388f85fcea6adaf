"""Follows a real process's system calls, and makes them fail, with strace."""

import re
import signal
from contextlib import closing, contextmanager
from typing import NamedTuple

from .processes import Process, command, eventually, program, run, unavailable

FLUSHES = "fsync", "fdatasync"


class Call(NamedTuple):
    name: str
    target: str  # the file or the socket of its first argument, if that is one
    text: str


def _flags(log, calls):
    return program("strace"), "-f", "-y", "-s", 100_000, "-o", log, "-e", f"trace={','.join(calls)}"


def _read(log):
    found = re.findall(r"^\d+ +(\w+)\((?:\d+<(.*?)>)?(.*)$", log.read_text(errors="replace"), re.MULTILINE)
    return [Call(*parts) for parts in found]


@contextmanager
def tracing(process, log, calls, *flags):
    """Lends a list, which holds the calls once the block has ended."""
    made = []
    with closing(Process(*_flags(log, calls), *flags, "-p", process.popen.pid)) as tracer:
        if "attached" not in eventually(lambda: tracer.output):
            unavailable(f"strace may not attach here: {tracer.output}")
        yield made
        tracer.finish(signal.SIGINT)
    made += _read(log)


def calls_of(log, calls, *args):
    assert run(*_flags(log, calls), *command(*args)).returncode == 0
    return _read(log)
