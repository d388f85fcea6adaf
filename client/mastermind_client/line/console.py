"""Reads and prints lines."""

import asyncio
import shutil
import sys
import textwrap
from contextlib import suppress

from mastermind_shared.command import open_input, read_line

from ..tasks import in_thread

BOM = "\N{ZERO WIDTH NO-BREAK SPACE}"


class Console:
    def __init__(self) -> None:
        self.terminal = sys.stdin.isatty()
        self._inline = self.terminal and sys.stdout.isatty()
        self._input = open_input()
        self._reading: asyncio.Future[str] | None = None
        self._prompt = ""
        self._echo = True

    def say(self, text: str) -> None:
        self.prompt("")
        if self._inline:
            text = "\n".join(_wrapped(line) for line in text.split("\n"))
        print(text, flush=True)

    def prompt(self, text: str, gist: str | None = None) -> None:
        """Shows this prompt, unless one with the same gist is showing: a clock alone prints no new one."""
        gist = text if gist is None else gist
        if gist != self._prompt:
            if self._prompt and self._inline:
                print()
            self._prompt = gist
            if text:
                print(text, end=" " if self._inline else "\n", flush=True)

    async def peek(self) -> str:
        """Waits for the next line and leaves it to be read. Cancelling this loses nothing."""
        self._reading = self._reading or in_thread(self._next_line)
        return await asyncio.shield(self._reading)

    def _next_line(self) -> str:
        """In a pipe, blank lines mean nothing, and nor do the byte-order marks of joined files."""
        line = read_line(self._input)
        while not self.terminal and line and not line.replace(BOM, "").strip():
            line = read_line(self._input)
        return line.replace(BOM, "")

    @property
    def has_line(self) -> bool:
        return self._reading is not None and self._reading.done()

    async def read(self) -> str | None:
        """Returns the next line, or None at the end of input."""
        line = await self.peek()
        self._reading = None
        if self._inline and self._prompt and not (self._echo and line):
            print()
        self._prompt = ""
        return line.strip() if line else None

    def echo(self, on: bool) -> None:
        if self.terminal and on != self._echo:
            self._echo = on
            _set_echo(on)


def _wrapped(line: str) -> str:
    """Breaks prose between words. Rows, commands and anything in colour stay whole."""
    if line.startswith(" ") or "\x1b" in line:
        return line
    return textwrap.fill(
        line, shutil.get_terminal_size().columns, break_long_words=False, break_on_hyphens=False
    )


def _set_echo(on: bool) -> None:
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(0))
        mode = ctypes.c_ulong()
        ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode))
        echo_input = 4
        ctypes.windll.kernel32.SetConsoleMode(
            handle, mode.value | echo_input if on else mode.value & ~echo_input
        )
    else:
        import termios

        with suppress(termios.error):  # the terminal may have been closed
            modes = termios.tcgetattr(0)
            modes[3] = modes[3] | termios.ECHO if on else modes[3] & ~termios.ECHO
            termios.tcsetattr(0, termios.TCSANOW, modes)
