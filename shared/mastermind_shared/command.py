"""What the three commands have in common. The only module here that touches the outside world."""

import argparse
import io
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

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
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def qr_to_print(url: str) -> list[str]:
    """No lines where standard output is not a terminal that can show them."""
    if not (sys.stdout.isatty() and can_print("▀▄█")):
        return []
    return [f"  \x1b[30;107m{line}\x1b[0m" if colour_is_on() else f"  {line}" for line in qr_lines(url)]


class Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str, epilog: str | None = None, **_: object) -> None:
        """For a subcommand, argparse passes further arguments that vary with the version of Python."""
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


def run(name: str, command: Callable[[], int]) -> int:
    """Run a command and turn whatever goes wrong into one line and an exit status."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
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
