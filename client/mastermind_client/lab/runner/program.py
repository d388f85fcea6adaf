"""Runs someone's program on lines of input, however badly it behaves."""

import os
import re
import tempfile
import time
from collections.abc import Callable, Sequence
from subprocess import Popen
from threading import Thread
from typing import IO, Literal, NamedTuple

from mastermind_shared.text import printable

from .processes import running

Ending = Literal["finished", "crashed", "hung", "flooded"]
_FRAME = re.compile(r"\s+at |\s*\.\.\. \d+ more")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
MAX_TIMEOUT = 3600
ERROR_BYTES = 1 << 18  # enough for the head of the deepest stack trace


class Run(NamedTuple):
    ending: Ending
    lines: list[str]
    status: int | None
    errors: list[str]  # the end of its standard error
    read_input: bool


class _Stream(Thread):
    """Collects what comes down a pipe: the first `room` bytes or so, or else the last."""

    def __init__(self, pipe: IO[bytes] | None, *, room: int, keep_last: bool = False) -> None:
        super().__init__(daemon=True)
        self.data = bytearray()
        self.lines = 0
        self._pipe = pipe
        self._room = room
        self._keep_last = keep_last
        self.start()

    @property
    def full(self) -> bool:
        return len(self.data) > self._room

    def run(self) -> None:
        assert self._pipe
        with self._pipe:
            while not self.full and (chunk := self._pipe.read(1 << 16)):
                self.data += chunk
                if self._keep_last:
                    del self.data[: -self._room]
                self.lines += chunk.count(b"\n")

    def text(self) -> list[str]:
        text = _COLOUR.sub("", bytes(self.data).decode("utf-8-sig", errors="replace"))
        lines = text.removesuffix("\n").split("\n") if text else []
        return [printable(line.rstrip().expandtabs(4)) for line in lines]


class Program(NamedTuple):
    command: list[str]
    timeout: float  # seconds without a line of output
    env: dict[str, str] | None = None

    def ask(self, questions: Sequence[str], on_progress: Callable[[int], object] = lambda _: None) -> Run:
        """Runs the program once. All its input is there from the start, so it may buffer its output."""
        with tempfile.TemporaryFile(buffering=0) as stdin:
            stdin.write("".join(f"{question}\n" for question in questions).encode())
            stdin.seek(0)
            with running(self.command, stdin, self.env or {}) as process:
                output = _Stream(process.stdout, room=100_000 + 400 * len(questions))
                errors = _Stream(process.stderr, room=ERROR_BYTES, keep_last=True)
                ending = self._wait(process, output, len(questions), on_progress)
                status = process.returncode
            for stream in output, errors:
                stream.join(self.timeout)
            read_input = os.lseek(stdin.fileno(), 0, os.SEEK_CUR) > 0  # the program shares our position
        return Run(
            ending="flooded" if output.full else ending,
            lines=output.text(),
            status=status,
            errors=_own_lines(errors.text()),
            read_input=read_input,
        )

    def _wait(
        self, process: Popen[bytes], output: _Stream, asked: int, on_progress: Callable[[int], object]
    ) -> Ending:
        seen = 0
        heard_at = time.monotonic()
        while True:
            exited = process.poll() is not None
            if output.full or output.lines > 100 + 20 * asked:
                return "flooded"
            if output.lines > seen:
                seen = output.lines
                heard_at = time.monotonic()
                on_progress(min(seen, asked))
            silent = time.monotonic() - heard_at > self.timeout
            # Something that it started may still hold the pipe, with or without answers to give.
            no_more_to_come = silent or seen >= asked or not output.is_alive()
            if exited and process.returncode != 0:
                return "crashed"
            if exited and no_more_to_come:
                return "finished"
            if silent:
                return "hung"
            time.sleep(0.005)


def _own_lines(lines: list[str]) -> list[str]:
    """Keeps what an error says and where, without the rest of a Java or JavaScript stack."""
    lines = [line for line in lines if line and not line.startswith("Node.js v")]
    kept = [
        line
        for before, line in zip(["", *lines], lines, strict=False)
        if not (_FRAME.match(line) and _FRAME.match(before))
    ]
    return [line[:200] for line in kept[-10:]]
