"""Holds what the three commands share. Here, only this and `files` touch the outside world."""

import argparse
import io
import os
import re
import shlex
import sys
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import NoReturn, TextIO

from .errors import BadCode, BadMessage, BadRules, MastermindError, UsageError
from .qr import qr_lines
from .text import printable

VERSION = "1.0.0"


def home() -> Path:
    if folder := os.environ.get("MASTERMIND_HOME"):
        return Path(folder).expanduser()
    from platformdirs import user_data_path

    return user_data_path("mastermind-lan", appauthor=False)


def discovery_is_on() -> bool:
    return os.environ.get("MASTERMIND_DISCOVERY", "").lower() not in ("off", "0", "no", "false")


def can_print(text: str) -> bool:
    # Not sys.stdout: under the board, that is Textual's stand-in, which has no encoding.
    encoding = sys.__stdout__.encoding if sys.__stdout__ else "ascii"
    try:
        text.encode(encoding)
    except UnicodeError:
        return False
    return True


def colour_is_on() -> bool:
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return wanted and sys.stdout.isatty() and _switch_on_escapes()


@cache
def _switch_on_escapes() -> bool:
    """Returns whether the terminal obeys escape codes, which the classic Windows console does if asked."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        kernel = ctypes.windll.kernel32
        virtual_terminal = 4
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(1))
        mode = ctypes.c_ulong()
        kernel.GetConsoleMode(handle, ctypes.byref(mode))
        return bool(kernel.SetConsoleMode(handle, mode.value | virtual_terminal))
    return True


def shell_join(words: Iterable[str]) -> str:
    """Quotes a command so that sh, cmd and PowerShell all take it, wherever one spelling can suit them.

    >>> shell_join(["--server", "[::1]:80", "--room", "Ann's", "--name", "Zoë"])
    '--server "[::1]:80" --room "Ann\\'s" --name Zoë'
    """

    def quoted(word: str) -> str:
        if re.fullmatch(r"[\w:./=+-]+", word):
            return word
        if sys.platform != "win32" and re.search(r'["$`\\!]', word):
            return shlex.quote(word)
        return '"{}"'.format(word.replace('"', '""'))

    return " ".join(map(quoted, words))


def open_input() -> TextIO:
    """Opens standard input for `read_line`. Python cannot exit cleanly while a thread waits on sys.stdin."""
    # At a terminal, a stray byte is a slip of the keyboard, and should cost only its line.
    return open(0, encoding="utf-8-sig", errors="replace" if os.isatty(0) else "strict", closefd=False)


def read_line(stream: TextIO) -> str:
    try:
        return stream.readline()
    except UnicodeDecodeError:
        raise MastermindError("the input is not UTF-8; save it or pipe it in that encoding") from None


def qr_to_print(url: str) -> list[str]:
    """Returns a QR code's lines, or none where standard output is not a terminal that can show them."""
    if not (sys.stdout.isatty() and can_print("▀▄█")):
        return []
    return [f"  \x1b[30;107m{line}\x1b[0m" if colour_is_on() else f"  {line}" for line in qr_lines(url)]


class Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str, epilog: str | None = None, **_: object) -> None:
        """Ignores the further arguments that argparse passes for a subcommand, which vary with Python."""
        super().__init__(
            prog,
            description=description,
            epilog=epilog,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,  # an abbreviation would break on the day that a flag is added
        )
        self.add_argument("--version", action="version", version=f"{prog.split()[0]} {VERSION}")

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see {self.prog} --help)")


def _open_closed_streams() -> None:
    """Opens any closed standard stream, or the next file or socket to be opened would become one."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115


def run(name: str, command: Callable[[], int], needs_output: bool = False) -> int:
    """Runs a command, and turns whatever goes wrong into one line and an exit status."""
    _open_closed_streams()
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        if needs_output and sys.__stdout__ is None:
            raise MastermindError("standard output is closed, so there is nowhere to write")
        status = command()
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # Python flushes once more at exit, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception as error:
        if os.environ.get("MASTERMIND_DEBUG"):
            raise
        expected = isinstance(error, MastermindError | OSError)
        reason = str(error) if expected else f"unexpected {error!r}; MASTERMIND_DEBUG=1 shows where"
        print(f"{name}: {printable(reason)}", file=sys.stderr)
        return 2 if isinstance(error, UsageError | BadCode | BadRules | BadMessage) else 1
    return status
