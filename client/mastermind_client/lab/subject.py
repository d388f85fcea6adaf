"""Running someone's program on lines of input, however badly it behaves."""

import os
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from queue import Empty, Queue
from threading import Thread
from typing import IO

from mastermind_shared import MastermindError
from mastermind_shared.text import printable


def answers_of(command: list[str], questions: list[str], timeout: float) -> tuple[list[str], str | None]:
    """The lines that it printed and, if they are too few or it failed, what went wrong.

    All the input is there from the start and then ends, so a program that buffers its output works too.
    """
    with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as stderr:
        stdin.write("".join(f"{question}\n" for question in questions).encode())
        stdin.seek(0)
        try:
            process = subprocess.Popen(
                command, stdin=stdin, stdout=subprocess.PIPE, stderr=stderr, start_new_session=True
            )
        except OSError as error:
            raise MastermindError(f"cannot run {command[0]}: {error.strerror}") from None
        lines: Queue[str | None] = Queue()
        Thread(target=_read, args=(process.stdout, lines, len(questions) + 1), daemon=True).start()
        answers: list[str] = []
        try:
            while (line := lines.get(timeout=timeout)) is not None:
                answers.append(line)
            if len(answers) > len(questions):
                return answers, "printed more lines than it was asked for"
            if status := process.wait(timeout):
                stderr.seek(max(0, stderr.seek(0, os.SEEK_END) - 300))
                last = stderr.read().decode(errors="replace").strip().rpartition("\n")[2]
                return answers, f"crashed with exit status {status}" + (
                    f" ({printable(last)})" if last else ""
                )
            return answers, None if len(answers) == len(questions) else "stopped early"
        except (Empty, subprocess.TimeoutExpired):
            return answers, f"hangs: it did nothing for {timeout:g} seconds"
        finally:
            _kill(process)


def _read(stdout: IO[bytes], lines: Queue[str | None], most: int) -> None:
    with stdout:
        for _ in range(most):
            if not (line := stdout.readline(1000)):
                break
            lines.put(printable(line.decode("utf-8-sig", errors="replace").strip()))
    lines.put(None)


def _kill(process: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        process.kill()
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)  # its children too
    process.wait()
