"""A connection with no socket, held to the websockets library and to its share of the loop."""

from random import Random
from types import SimpleNamespace

import pytest
from websockets.frames import Close, Frame, Opcode
from websockets.server import ServerProtocol

from mastermind_server.limits import FLOOD, TURN, Limits
from mastermind_server.net import websocket
from mastermind_server.net.framing import short_text, text_frame
from mastermind_shared.wire import MAX_FRAME
from tests.support.frames import HANDSHAKE, frame

LIST = b'{"type":"list"}'


class Wire:
    """Stands in for all that a connection touches: its transport, the loop and the engine."""

    def __init__(self, rate=0):
        self.messages, self.written, self.reading = [], b"", True
        self.now, self.soon, self.rests = 0, [], []
        listener = SimpleNamespace(
            engine=self,
            loop=self,
            limits=Limits(rate=rate, backlog=1),
            routes=SimpleNamespace(answer=lambda request, address: None),
            connections=set(),
            opening_or_closing={},
        )
        self.connection = websocket.Connection(listener)
        self.connection.connection_made(self)

    def read(self, data):
        """One read, and every turn that it needs."""
        assert self.reading
        self.connection.data_received(data)
        while self.soon or self.rests:
            assert not self.reading
            (self.soon or self.rests).pop()()

    def submit(self, step):
        self.messages.append(("text", step[1]))

    def refuse(self, peer, message, error):
        self.messages.append((error.code, message))

    def write(self, data):
        self.written += data

    def pause_reading(self):
        self.reading = False

    def resume_reading(self):
        self.reading = True

    def time(self):
        return self.now

    def call_soon(self, action):
        self.soon.append(action)

    def call_later(self, seconds, action):
        if seconds == 1:
            self.rests.append(action)
        return self

    def nothing(self, *_):
        return 0

    cancel = disconnect = get_extra_info = set_write_buffer_limits = is_closing = write_eof = nothing


def by_the_library(stream):
    """The messages in a stream, and the frames sent back. Fed a byte at a time, it never runs ahead."""
    ws, messages, parts = ServerProtocol(max_size=MAX_FRAME), [], []
    ws.receive_data(HANDSHAKE)
    ws.send_response(ws.accept(*ws.events_received()))
    ws.data_to_send()
    for index in range(len(stream)):
        ws.receive_data(stream[index : index + 1])
        for event in ws.events_received():
            if event.opcode in (Opcode.TEXT, Opcode.BINARY, Opcode.CONT):
                parts.append(event)
                if event.fin:
                    binary, whole = parts[0].opcode is Opcode.BINARY, b"".join(part.data for part in parts)
                    parts = []
                    if binary or whole.decode(errors="ignore").encode() == whole:
                        messages.append(("bad_message" if binary else "text", whole))
                    else:
                        ws.fail(1007, "a text message must be UTF-8")
        if ws.eof_sent:
            break
    return messages, b"".join(ws.data_to_send())


def some_pieces(random):
    """Mostly legal frames, in the pieces most likely to fool the short cut."""

    def text():
        size = random.choice([0, 1, 15, 15, 40, 124, 125, 126, 127, 300])
        return random.choice([bytes(random.choices(range(128), k=size))] * 3 + ["é€😀".encode()])

    def one(opcode, payload, **more):
        return frame(opcode, payload, key=random.randbytes(4), **more)

    inner, whole = one(1, LIST), text()
    cut = random.randint(0, len(whole))
    between = random.choices([one(9, b"hi"), inner, b""], [4, 1, 4])
    bent = bytearray(inner)
    bent[random.randrange(2)] ^= 1 << random.randrange(8)
    weighted = [
        (12, [one(1, text())]),
        (12, [inner]),
        (2, [one(2, text())]),
        (3, [one(random.choice([9, 10]), text()[:125])]),
        (3, [one(1, whole[:cut], fin=False), *between, one(0, whole[cut:])]),
        (2, [one(1, LIST, length_bytes=random.choice([2, 8]))]),
        (2, [frame(2, inner)[:6], inner]),  # a frame inside a frame
        (2, [frame(2, b"\r\n\r\n" + inner)[:10], inner]),  # after what looks like the handshake's end
        (0.2, [one(1, b" " * (MAX_FRAME + random.randrange(2)))]),
        (0.3, [one(1, random.choice([b"\xff", b"\xc3", b"\xed\xa0\x80", b"\xc0\xaf"]))]),
        (0.3, [one(8, Close(1000, "").serialize())]),
        (0.3, [text_frame(LIST + b"1234")]),  # not masked
        (1, [bytes(bent)]),
        (0.3, [random.randbytes(random.randint(1, 12))]),
    ]
    weights, choices = zip(*weighted, strict=True)
    return random.choices(choices, weights)[0]


def some_reads(random, pieces):
    """The same bytes, with some pieces joined and some cut anywhere."""
    joining, cutting, reads = random.choice([0, 0, 0.3, 0.95]), random.choice([0, 0.3, 0.7]), [b""]
    for piece in pieces:
        while piece and random.random() < cutting:
            cut = random.choice([random.randint(1, 14), random.randint(1, len(piece)), -2])
            reads[-1] += piece[:cut]
            reads.append(b"")
            piece = piece[cut:]
        reads[-1] += piece
        if random.random() >= joining:
            reads.append(b"")
    return filter(None, reads)


@pytest.mark.parametrize("seeds", [range(100), pytest.param(range(100, 3000), marks=pytest.mark.slow)])
def test_any_stream_cut_anywhere_means_what_the_library_says(seeds, monkeypatch):
    taken = []
    monkeypatch.setattr(websocket, "short_text", lambda data: taken.append(short_text(data)) or taken[-1])
    for seed in seeds:
        random, wire = Random(seed), Wire()
        pieces = [piece for _ in range(random.randint(1, 24)) for piece in some_pieces(random)]
        for data in some_reads(random, [HANDSHAKE, *pieces]):
            wire.read(data)
        answer = wire.written.partition(b"\r\n\r\n")[2]
        assert (wire.messages, answer) == by_the_library(b"".join(pieces)), seed
    assert sum(map(bool, taken)) > len(seeds), "the short cut was hardly tried"


def test_frames_are_written_as_the_library_writes_them():
    for size in *range(300), 65535, 65536, 70_000:
        assert text_frame(b"x" * size) == Frame(Opcode.TEXT, b"x" * size).serialize(mask=False)


FLOODS = {
    "pings": frame(9, b"") * 5000,
    "pongs": frame(10, b"") * 5000,
    "fragments": frame(1, b"", fin=False) + frame(0, b"", fin=False) * 5000,
    "binary": frame(2, b"") * 5000,
    "requests": frame(1, LIST) * 5000,
}


@pytest.fixture
def parsed(monkeypatch):
    frames, receive = [], ServerProtocol.recv_frame
    monkeypatch.setattr(ServerProtocol, "recv_frame", lambda ws, one: frames.append(one) or receive(ws, one))
    return frames


@pytest.mark.parametrize("kind", FLOODS)
def test_a_flood_gets_one_turn_a_tick_and_then_a_rest(kind, parsed):
    wire = Wire(rate=10)
    wire.connection.data_received(HANDSHAKE + FLOODS[kind][:16_000])
    assert len(parsed) < TURN
    while not wire.rests:
        parsed_before = len(parsed)
        wire.soon.pop()() if wire.soon else wire.connection.data_received(FLOODS[kind][16_000:])
        assert len(parsed) - parsed_before <= TURN
    assert FLOOD <= len(parsed) <= FLOOD + 10 + TURN and not wire.reading and not wire.soon


@pytest.mark.parametrize("one", [frame(9, b""), frame(1, LIST)])
def test_a_flood_of_single_frames_is_rested_too(one):
    wire = Wire(rate=10)
    wire.read(HANDSHAKE)
    for _ in range(FLOOD + 10):
        if wire.reading:
            wire.connection.data_received(one)
    assert wire.rests and not wire.reading


def test_junk_after_the_last_word_is_rested_too():
    wire = Wire()
    wire.read(HANDSHAKE + b"\0\0")
    assert b"incorrect masking" in wire.written
    wire.connection.data_received(bytes(250_000))
    assert wire.rests and not wire.reading


def test_keepalives_never_add_up_to_a_flood_nor_count_as_messages():
    wire = Wire(rate=1)
    wire.read(HANDSHAKE)
    for _ in range(2 * FLOOD):
        wire.now += 20
        wire.connection.data_received(frame(9, b"") + frame(1, LIST))
        assert wire.reading
    assert set(wire.messages) == {("text", LIST)}
