"""Reads and prints lines."""

import asyncio
import shutil
import sys
import textwrap
from contextlib import suppress

from mastermind_shared.command import open_input, read_line

from ..tasks import in_thread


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
        print("\n".join(map(_wrapped, text.split("\n"))) if self._inline else text, flush=True)

    def prompt(self, text: str, gist: str = "") -> None:
        """Shows this prompt, unless one with the same gist is showing: a clock alone prints no new one."""
        if gist != self._prompt:
            if self._prompt and self._inline:
                print()
            self._prompt = gist
            if text:
                print(text, end=" " if self._inline else "\n", flush=True)

    async def peek(self) -> str:
        """Waits for the next line and leaves it to be read. Cancelling this loses nothing."""
        self._reading = self._reading or in_thread(lambda: read_line(self._input))
        return await asyncio.shield(self._reading)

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

        handle, mode = ctypes.c_void_p(msvcrt.get_osfhandle(0)), ctypes.c_ulong()
        ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode))
        ctypes.windll.kernel32.SetConsoleMode(handle, mode.value | 4 if on else mode.value & ~4)
    else:
        import termios

        with suppress(termios.error):  # the terminal may have been closed
            modes = termios.tcgetattr(0)
            modes[3] = modes[3] | termios.ECHO if on else modes[3] & ~termios.ECHO
            termios.tcsetattr(0, termios.TCSANOW, modes)


def numbered(question: str, options: list[str]) -> tuple[str, str]:
    """Returns a question with its options listed, and the prompt for the answer."""
    listing = "\n".join([question, *(f"  {number}) {option}" for number, option in enumerate(options, 1))])
    return listing, f"Choose 1-{len(options)}, or q to quit:" if len(options) > 1 else "Type 1, or q to quit:"
