"""Reads the server's settings, from flags and from MASTERMIND_* variables."""

import argparse
import os
import socket
from collections.abc import Callable, Sequence
from pathlib import Path
from urllib.parse import unquote, urlsplit

from msgspec import Struct

from mastermind_shared.address import server_url
from mastermind_shared.command import Parser, home
from mastermind_shared.errors import UsageError
from mastermind_shared.protocol import PORT
from mastermind_shared.rules import PRESETS, Rules
from mastermind_shared.text import MAX_LABEL, label

from .limits import Limits
from .storage.schema import FILE_NAME

EXAMPLES = """\
Each flag is also a variable: MASTERMIND_PORT, MASTERMIND_RATE_LIMIT and so on.

examples:
  mastermind-server                              host for the LAN
  mastermind-server --port 8000 --name Dojo
  mastermind-server --mqtt mqtt://broker.local   publish games and share one lobby
  mastermind-server export --output games.xlsx   finished games; or --format csv or jsonl
  mastermind-server backup monday.sqlite3        a whole copy, even while it runs
  mastermind-server restore monday.sqlite3       go back to that copy
  mastermind-server remove NAME                  take a name out of the challenges' standings
  mastermind-server rename OLD NEW               mend a name in them
"""


class Broker(Struct, frozen=True):
    host: str
    port: int
    tls: bool
    username: str | None
    password: str | None

    def __repr__(self) -> str:
        return f"{self.host}:{self.port}"


class Settings(Struct, frozen=True):
    store: Path
    host: str = "127.0.0.1"
    port: int = 0
    name: str = "Mastermind"
    grace: float = 120
    limits: Limits = Limits()
    advertise: bool = False
    mqtt: Broker | None = None
    public_url: str | None = None
    coach: bool = False
    daily: Rules | None = None


def _broker(url: str) -> Broker:
    try:
        parts = urlsplit(url)
        tls = parts.scheme == "mqtts"
        if (
            parts.scheme not in ("mqtt", "mqtts")
            or not parts.hostname
            or parts.path.strip("/") + parts.fragment
        ):
            raise ValueError
        username, password = (part and unquote(part) for part in (parts.username, parts.password))
        return Broker(parts.hostname, parts.port or (8883 if tls else 1883), tls, username, password)
    except ValueError:
        # The URL is not repeated, since it may hold a password.
        raise UsageError("--mqtt takes mqtt[s]://[user:password@]host[:port], percent-encoded") from None


def _daily(text: str) -> Rules | None:
    if (choice := text.strip().lower()) not in (*PRESETS, "off"):
        raise argparse.ArgumentTypeError(f"choose from {', '.join(PRESETS)} or off, not {text!r}")
    return PRESETS.get(choice)


def _between(kind: Callable[[str], float], low: int, high: int) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not low <= (value := kind(text)) <= high:
            raise argparse.ArgumentTypeError(f"{text} is not between {low} and {high}")
        return value

    return number


def _flag(
    parser: Parser, name: str, kind: Callable[[str], object], default: object, metavar: str, about: str
) -> None:
    parser.add_argument(
        f"--{name}", type=kind, default=_variable(name) or default, metavar=metavar, help=about
    )


def _switch(parser: Parser, name: str, about: str) -> None:
    on = _variable(name).lower() not in ("", "0", "no", "false", "off")
    parser.add_argument(f"--{name}", action="store_true", default=on, help=about)


def _variable(flag: str) -> str:
    return os.environ.get("MASTERMIND_" + flag.upper().replace("-", "_"), "")


def path(text: str) -> Path:
    return Path(os.path.expanduser(text))


def add_data_flag(parser: Parser) -> None:
    about = "the folder for the store (default: server/ in the user data folder)"
    _flag(parser, "data", path, None, "DIR", about)


def store_in(data: Path | None) -> Path:
    """Returns the store's path. The home folder is looked up only if needed, as a service may have none."""
    if data and data.is_file():
        raise UsageError(f"--data takes a folder; to use {data}, run mastermind-server restore on it")
    try:
        return (data or home() / "server") / FILE_NAME
    except RuntimeError:
        raise UsageError("this account has no home folder; name a folder for the store with --data") from None


def read_settings(arguments: Sequence[str]) -> Settings:
    parser = Parser("mastermind-server", "Pairs Mastermind players and marks their guesses.", EXAMPLES)
    many = 10**9
    _flag(parser, "host", str, "0.0.0.0", "HOST", "the address to listen on (default: 0.0.0.0)")
    _flag(parser, "port", _between(int, 0, 65535), PORT, "PORT", f"default: {PORT}; 0 picks a free one")
    _flag(parser, "name", str, socket.gethostname()[:MAX_LABEL], "NAME", "what players see when they choose")
    add_data_flag(parser)
    _flag(
        parser, "grace", _between(float, 0, many), 120, "SECONDS", "wait for an absent player (default: 120)"
    )
    _flag(
        parser,
        "rate-limit",
        _between(int, 0, many),
        1000,
        "N",
        "messages a second each (default: 1000; 0: any)",
    )
    _flag(parser, "max-connections", _between(int, 1, many), 20_000, "N", "default: 20000")
    _switch(parser, "no-advertise", "stay out of LAN discovery")
    _switch(parser, "no-coach", "give no hints, reviews, puzzles or debriefs, as for a contest")
    _flag(parser, "daily", _daily, "classic", "PRESET|off", "the daily code's rules (default: classic)")
    _flag(parser, "mqtt", _broker, None, "URL", "mqtt[s]://[user:password@]host[:port]")
    _flag(parser, "public-url", server_url, None, "URL", "where players reach this server: ws://host:port/ws")
    given = parser.parse_args(arguments)
    return Settings(
        store=store_in(given.data),
        host=given.host,
        port=given.port,
        name=label(given.name, "name") or "Mastermind",
        grace=given.grace,
        limits=Limits(given.rate_limit, given.max_connections),
        advertise=not given.no_advertise,
        mqtt=given.mqtt,
        public_url=given.public_url,
        coach=not given.no_coach,
        daily=given.daily,
    )
