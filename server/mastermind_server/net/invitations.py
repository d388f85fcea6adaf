"""Makes the link, and its QR code, with which another device joins."""

import re
from functools import lru_cache
from typing import get_args
from urllib.parse import parse_qsl, urlencode

from mastermind_shared.address import page_url
from mastermind_shared.errors import BadMessage
from mastermind_shared.protocol import WishedRole
from mastermind_shared.text import label
from mastermind_shared.wire import encode

# A private link ends in a token. That comes in a header, as a proxy would log it in a query.
FRAGMENT_HEADER = "Mastermind-Fragment"

_FRAGMENT = re.compile(r"(seat|set)=[0-9a-fA-F]{32,64}")
_FIELDS = "role", "room", "race", "challenge", "daily", "date"
_MAY_BE_EMPTY = "race", "daily"
_PUZZLE_QUERY = re.compile(r"puzzle&[a-z0-9=,&]{1,1000}")


def invitation(server: str | None, query: str, fragment: str) -> bytes:
    """Returns it as JSON, which is empty if no other device can reach the server."""
    query = _checked(query)
    if fragment and not _FRAGMENT.fullmatch(fragment):
        raise BadMessage(f"{FRAGMENT_HEADER} is seat=TOKEN or set=TOKEN")
    if not server:
        return b"{}"
    return _with_qr(page_url(server) + (query and f"?{query}") + (fragment and f"#{fragment}"))


def _checked(query: str) -> str:
    if _PUZZLE_QUERY.fullmatch(query):
        return query
    pairs = parse_qsl(query, keep_blank_values=True)
    fields = {name: label(value, name) for name, value in pairs if value or name in _MAY_BE_EMPTY}
    if fields.keys() - _FIELDS:
        raise BadMessage(f"an invitation takes only {', '.join(_FIELDS)}")
    if fields.get("role", "any") not in get_args(WishedRole):
        raise BadMessage(f"an invitation's role is one of {', '.join(get_args(WishedRole))}")
    return re.sub(r"\bdaily=(?=&|$)", "daily", urlencode(fields))


@lru_cache(maxsize=64)
def _with_qr(link: str) -> bytes:
    import segno

    # Trying all eight masks would hold up every game for several times as long, and any of them scans.
    modules = segno.make_qr(link, error="l", mask=2).matrix
    return encode({"url": link, "qr": ["".join(map(str, row)) for row in modules]})
