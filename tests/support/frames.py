"""What a WebSocket client sends, byte by byte."""

from websockets.utils import apply_mask

HANDSHAKE = (
    b"GET /ws HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def frame(opcode, payload, fin=True, key=b"\0\0\0\0", length_bytes=0):
    size = len(payload)
    if length_bytes == 8:
        length = b"\xff" + size.to_bytes(8)
    else:
        length = b"\xfe" + size.to_bytes(2) if length_bytes or size > 125 else bytes([0x80 + size])
    return bytes([fin << 7 | opcode]) + length + key + apply_mask(payload, key)
