"""Takes short cuts for the one kind of WebSocket frame that play is made of (RFC 6455, section 5.2).

The library's general parser and serializer cost about as much as marking and storing a guess.
"""

from websockets.frames import apply_mask  # type: ignore[attr-defined]  # in C where there is a wheel

TEXT = 0x81  # a whole message of text
_SHORT_HEADERS = [bytes([TEXT, size]) for size in range(126)]


def text_frame(payload: bytes) -> bytes:
    size = len(payload)
    if size < 126:
        return _SHORT_HEADERS[size] + payload
    length = b"\x7e" + size.to_bytes(2) if size < 1 << 16 else b"\x7f" + size.to_bytes(8)
    return b"%c%b%b" % (TEXT, length, payload)


def short_text(data: bytes) -> bytes | None:
    """Returns the payload, if this is exactly one frame from a client: a whole message of up to 125 ASCII
    bytes.
    """
    size = len(data) - 6
    if not 0 <= size < 126 or data[0] != TEXT or data[1] != 0x80 + size:
        return None
    payload = apply_mask(data[6:], data[2:6])
    return payload if payload.isascii() else None


def frame_end(data: bytearray) -> int:
    """Returns where a client's first frame ends. That is past the end of `data` until all of it has come."""
    match size := int.from_bytes(data[1:2]) & 0x7F:
        case 126:
            return 8 + int.from_bytes(data[2:4])
        case 127:
            return 14 + int.from_bytes(data[2:10])
    return 6 + size
