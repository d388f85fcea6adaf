"""Keeps other people's text harmless, and compares names and rooms as people would."""

import re
import unicodedata
from functools import lru_cache

from .errors import BadMessage

MAX_LABEL = 32
# C0 and C1 controls, line separators, marks that reorder a line, and halves of surrogate pairs.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# What copying from a chat or a contact brings along unseen. Joiners stay, since they shape letters and emoji.
_UNSEEN = re.compile(
    "[\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\u2800"
    "\u3164\ufeff\uffa0]"
)
_NO_SHAPE = "Cf", "Mn", "Me", "Zs"  # the kinds of character that show nothing on their own
# Characters that a keyboard or its autocorrection puts for one another.
_ALIKE = {
    **dict.fromkeys(map(ord, "‘’‚‛ʼ`´′"), "'"),
    **dict.fromkeys(map(ord, "“”„‟"), '"'),
    **dict.fromkeys(map(ord, "‐‑‒–—―−"), "-"),
    **dict.fromkeys(map(ord, "\u200c\u200d\ufe0e\ufe0f")),
}
# In Turkish, I is the capital of ı, and İ that of i. Nothing says which language a name is in.
_DOTLESS = {"ı": "i", "i\u0307": "i"}
# Cyrillic and Greek letters that look like Latin ones, and selectors and tags, which do not show.
_LOOK_ALIKE = {
    **str.maketrans("авекмнорстухіјѕαβεζηικμνορτυχ", "abekmhopctyxijsabezhikmnoptyx"),
    **dict.fromkeys([*range(0x180B, 0x1810), *range(0xFE00, 0xFE10), *range(0xE0000, 0xE01F0)]),
}


def printable(text: str) -> str:
    return _CONTROLS.sub("?", text)


def label(text: str, kind: str) -> str:
    """Returns a name or a room, checked and trimmed. One that would show nothing becomes empty."""
    trimmed = unicodedata.normalize("NFC", _UNSEEN.sub("", text)).strip()
    if len(trimmed) > MAX_LABEL or _CONTROLS.search(trimmed):
        raise BadMessage(f"a {kind} is at most {MAX_LABEL} characters, with no control characters")
    return trimmed if any(unicodedata.category(each) not in _NO_SHAPE for each in trimmed) else ""


def fold(text: str) -> str:
    """Returns a key that is equal for words that a person would call the same."""
    plain = unicodedata.normalize("NFKC", _UNSEEN.sub("", text).translate(_ALIKE)).casefold()
    plain = unicodedata.normalize("NFKC", plain).translate(_ALIKE)
    for letter, plain_letter in _DOTLESS.items():
        plain = plain.replace(letter, plain_letter)
    return " ".join(plain.split())


@lru_cache(maxsize=1024)
def likeness(name: str) -> str:
    """Returns a key that is equal for names that look the same, so that they can be told apart."""
    return fold(name).translate(_LOOK_ALIKE)


def room_key(room: str | None) -> str:
    """Returns what rooms are compared by. The public room is the empty one."""
    return fold(label(room, "room")) if room else ""


def plural(count: int, noun: str) -> str:
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {noun}" + ("es" if noun.endswith("s") else "s")
