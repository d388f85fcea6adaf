"""Keeping other people's text harmless."""

import re
import unicodedata

from .errors import BadMessage

MAX_LABEL = 32
# C0 and C1 controls, line separators, marks that reorder a line, and halves of surrogate pairs.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# What copying from a chat or a contact brings along unseen. Joiners stay, since they shape letters and emoji.
_UNSEEN = re.compile("[\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
# Characters that a keyboard or its autocorrection puts for one another.
_ALIKE = {
    **dict.fromkeys(map(ord, "‘’‚‛ʼ`´′"), "'"),
    **dict.fromkeys(map(ord, "“”„‟"), '"'),
    **dict.fromkeys(map(ord, "‐‑‒–—―−"), "-"),
    **dict.fromkeys(map(ord, "\u200c\u200d\ufe0e\ufe0f")),
}


def printable(text: str) -> str:
    return _CONTROLS.sub("?", text)


def label(text: str, kind: str) -> str:
    """A name or a room, checked and trimmed."""
    trimmed = unicodedata.normalize("NFC", _UNSEEN.sub("", text)).strip()
    if len(trimmed) > MAX_LABEL or _CONTROLS.search(trimmed):
        raise BadMessage(f"a {kind} is at most {MAX_LABEL} characters, with no control characters")
    return trimmed


def fold(text: str) -> str:
    """Equal for words that a person would call the same."""
    plain = unicodedata.normalize("NFKC", _UNSEEN.sub("", text).translate(_ALIKE)).casefold()
    return " ".join(unicodedata.normalize("NFKC", plain).translate(_ALIKE).split())


def room_key(room: str | None) -> str:
    """What rooms are compared by. The public room is the empty one."""
    return fold(label(room, "room")) if room else ""


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "es" if noun.endswith("s") else "s")
