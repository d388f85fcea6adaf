"""Puts the web page together as one document, so that it is one request and is never half upgraded.

Its teaching screens have a second script and style sheet, which the page fetches on first use.
"""

import gzip
from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path
from string import Template
from typing import NamedTuple, Self

from mastermind_shared.rules import CLOCKS, PRESETS, RANGES
from mastermind_shared.wire import encode
from mastermind_solver.puzzles import ENOUGH, LADDER, ON_A_SHEET, SUMMIT

WEB = Path(__file__).parents[1] / "web"


class File(NamedTuple):
    content_type: str
    body: bytes
    gzipped: bytes
    version: str

    @classmethod
    def of(cls, content_type: str, body: bytes, version: str = "") -> Self:
        return cls(content_type, body, gzip.compress(body, 6, mtime=0), version or _digest(body))


def _digest(content: bytes) -> str:
    return b64encode(sha256(content).digest()).decode()


@cache
def _source(name: str) -> str:
    return (WEB / name).read_text(encoding="utf-8")


def _hashes(*built: str) -> str:
    digests = (_digest(_source(f"built/{name}").encode()) for name in built)
    return " ".join(f"'sha256-{digest}'" for digest in digests)


@cache
def policy() -> str:
    """Returns a content security policy that allows only the page's own scripts and styles."""
    scripts = _hashes("app.js", "teaching.js")
    styles = _hashes("app.css", "teaching.css")
    return (
        f"default-src 'none'; script-src {scripts}; style-src {styles}; img-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; connect-src 'self'"
    )


@cache
def files(coach: bool) -> dict[str, File]:
    """Returns all that can be fetched, by path. A request's path is only ever a key, never a file name."""
    presets = list(PRESETS.values())
    ranges = {option: list(values) for option, values in RANGES.items()}
    setup = {
        "presets": presets,
        "ranges": ranges | {"clock": CLOCKS},
        "coach": coach,
        "ladder": [rung._asdict() for rung in LADDER],
        "summit": SUMMIT._asdict(),
        "enough": ENOUGH,
        "on_a_sheet": ON_A_SHEET,
    }
    version = _digest(encode([setup, policy(), _source("index.html")]))
    page = Template(_source("index.html")).substitute(
        style=_source("built/app.css"),
        script=_source("built/app.js"),
        setup=encode(setup | {"version": version}).decode(),
    )
    return {
        "/": File.of("text/html; charset=utf-8", page.encode(), version),
        "/teaching.js": File.of("text/javascript; charset=utf-8", _source("built/teaching.js").encode()),
        "/teaching.css": File.of("text/css; charset=utf-8", _source("built/teaching.css").encode()),
        "/icon.svg": File.of("image/svg+xml", _source("icon.svg").encode()),
        "/presets.json": File.of("application/json", encode(presets)),
    }
