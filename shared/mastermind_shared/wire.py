"""Turns frames into messages, and back."""

from typing import Any, get_args

import msgspec

from .errors import BadMessage, BadRules
from .protocol import ClientMessage, RequestId, ServerMessage
from .text import printable

MAX_FRAME = 4096
MAX_DEPTH = 16

encode = msgspec.json.Encoder().encode
_decode_request = msgspec.json.Decoder[ClientMessage](ClientMessage).decode
_SERVER_TYPES = [kind.__struct_config__.tag for kind in get_args(ServerMessage)]
_BRACKET, _BRACE = b"[{"
_UNREADABLE = (ValueError, RecursionError, msgspec.DecodeError)


def decode_request(frame: bytes) -> ClientMessage:
    """Returns a client's message, or raises a `BadMessage` or `BadRules` that says why it is not one."""
    try:
        if _BRACKET in frame or _BRACE in frame[1:]:  # most requests are flat, and this is quick to say so
            _check_depth(frame)
        return _decode_request(frame)
    except RecursionError:
        raise BadMessage(f"a message may nest at most {MAX_DEPTH} levels deep") from None
    except _UNREADABLE as error:
        reason = printable(str(error))
        if "`$.rules" in reason:
            raise BadRules(f"those rules cannot be read: {reason}") from None
        raise BadMessage(f"that is not a request: {reason}") from None


def _check_depth(frame: bytes) -> None:
    if frame.count(_BRACKET) + frame.count(_BRACE) > MAX_DEPTH and _too_deep(msgspec.json.decode(frame)):
        raise RecursionError


def _too_deep(value: object, depth: int = 1) -> bool:
    if not isinstance(value, dict | list):
        return False
    children = value.values() if isinstance(value, dict) else value
    return depth > MAX_DEPTH or any(_too_deep(child, depth + 1) for child in children)


class _Identified(msgspec.Struct):
    id: RequestId = None


def request_id(frame: bytes) -> RequestId:
    """Returns the `id` in a frame that may be wrong in every other way."""
    try:
        return msgspec.json.decode(frame, type=_Identified).id
    except _UNREADABLE:
        return None


def decode_reply(frame: str | bytes) -> ServerMessage | None:
    """Returns a server's message with all its text safe to print, or None for a type from a later version."""
    try:
        fields = harmless(msgspec.json.decode(frame, type=dict))
        if fields.get("type") not in _SERVER_TYPES:
            return None
        message: ServerMessage = msgspec.convert(fields, ServerMessage)
    except _UNREADABLE as error:
        raise BadMessage(f"the server sent something unreadable: {printable(str(error))}") from None
    return message


def harmless(value: Any) -> Any:
    """Returns decoded JSON with all its text safe to print."""
    match value:
        case str():
            return printable(value)
        case list():
            return [harmless(item) for item in value]
        case dict():
            return {key: harmless(item) for key, item in value.items()}
    return value
