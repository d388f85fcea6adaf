"""Keeping other people's text harmless."""

import re

from .errors import BadMessage

MAX_LABEL = 32
# C0 and C1 controls, line separators, marks that reorder a line, and halves of surrogate pairs.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _CONTROLS.sub("?", text)


def label(text: str, kind: str) -> str:
    """A name or a room, checked and trimmed."""
    trimmed = text.strip()
    if len(trimmed) > MAX_LABEL or _CONTROLS.search(text):
        raise BadMessage(f"a {kind} is at most {MAX_LABEL} characters, with no control characters")
    return trimmed


def room_key(room: str | None) -> str:
    """What rooms are compared by. The public room is the empty one."""
    return label(room, "room").casefold() if room else ""


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "es" if noun.endswith("s") else "s")
