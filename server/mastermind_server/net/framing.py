"""Short cuts for the one kind of WebSocket frame that play is made of (RFC 6455, section 5.2).

The library's general parser and serializer cost about as much as marking and storing a guess.
"""

TEXT = 0x81  # a whole message of text


def text_frame(payload: bytes) -> bytes:
    size = len(payload)
    if size < 126:
        return b"%c%c%b" % (TEXT, size, payload)
    length = b"\x7e" + size.to_bytes(2) if size < 1 << 16 else b"\x7f" + size.to_bytes(8)
    return b"%c%b%b" % (TEXT, length, payload)


def is_one_frame(data: bytes) -> bool:
    """Whether this is exactly one frame from a client, of under 64 KiB."""
    if len(data) < 6 or data[1] == 0xFF:
        return False
    return len(data) == (8 + int.from_bytes(data[2:4]) if data[1] == 0xFE else 6 + data[1] - 0x80)


def short_text(frame: bytes) -> bytes | None:
    """The payload of one frame, if it is a whole text message of under 126 bytes."""
    size = frame[1] - 0x80
    if frame[0] != TEXT or size > 125:
        return None
    return (int.from_bytes(frame[6:]) ^ int.from_bytes((frame[2:6] * 32)[:size])).to_bytes(size)
