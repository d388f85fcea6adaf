"""Starts someone's program so that it, and whatever it starts, can be ended."""

import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

from mastermind_shared import MastermindError

# Python would otherwise write to a pipe in a Windows code page, and hold its answers back.
_ENVIRONMENT = {"PYTHONIOENCODING": "utf-8", "PYTHONUNBUFFERED": "1"}
_INTERPRETERS = {".py": "python", ".js": "node", ".mjs": "node", ".java": "java", ".rb": "ruby", ".sh": "sh"}


@contextmanager
def running(command: list[str], stdin: IO[bytes], env: dict[str, str]) -> Iterator[subprocess.Popen[bytes]]:
    # It has a session of its own, so a signal that ends us would not reach it.
    with _exit_on_signals(), _started(command, stdin, env) as process:
        yield process


@contextmanager
def _exit_on_signals() -> Iterator[None]:
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGQUIT") if hasattr(signal, name)]
    handlers = [signal.signal(number, lambda number, _: sys.exit(128 + number)) for number in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, handlers, strict=True):
            signal.signal(number, handler)


@contextmanager
def _started(command: list[str], stdin: IO[bytes], env: dict[str, str]) -> Iterator[subprocess.Popen[bytes]]:
    # Left to itself, Windows looks beside our own Python before it looks in PATH, and finds no .cmd.
    program = shutil.which(command[0]) or command[0]
    try:
        process = subprocess.Popen(
            [program, *command[1:]],
            bufsize=0,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=os.environ | _ENVIRONMENT | env,
            start_new_session=True,
        )
    except OSError as error:
        # The system's "no such file" may mean only that it is not in PATH, or that its #! line is wrong.
        why = "that file is not a command by itself" if os.path.isfile(command[0]) else error.strerror
        raise MastermindError(f"cannot run {command[0]}: {why}{_advice(command[0])}") from None
    try:
        with _ending_descendants(process):
            yield process
    finally:
        process.kill()
        process.wait()


def _advice(program: str) -> str:
    if " " in program and not os.path.exists(program):
        return "; write the command after -- with no quotes around it"
    if interpreter := _INTERPRETERS.get(os.path.splitext(program)[1]):
        return f"; try -- {interpreter} {program}"
    if program == "python" and shutil.which("python3"):
        return "; try python3"
    if not os.path.isfile(program):
        return ""
    if not os.access(program, os.X_OK):
        return "; make it executable, or put its interpreter before it"
    return "; put its interpreter before it" if os.path.dirname(program) else f"; try ./{program}"


if sys.platform == "win32":
    import ctypes

    @contextmanager
    def _ending_descendants(process: subprocess.Popen[bytes]) -> Iterator[None]:
        """Puts the process in a Windows job, which also holds all that it starts, and ends that job."""
        kernel = ctypes.WinDLL("kernel32")
        handle = ctypes.c_void_p
        set_quota_and_terminate = 0x0101
        kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = handle
        job = handle(kernel.CreateJobObjectW(None, None))
        child = handle(kernel.OpenProcess(set_quota_and_terminate, False, process.pid))
        kernel.AssignProcessToJobObject(job, child)
        kernel.CloseHandle(child)
        try:
            yield
        finally:
            kernel.TerminateJobObject(job, 1)
            kernel.CloseHandle(job)

else:

    @contextmanager
    def _ending_descendants(process: subprocess.Popen[bytes]) -> Iterator[None]:
        try:
            yield
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
