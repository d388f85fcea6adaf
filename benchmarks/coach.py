"""Whether the coach slows play."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from itertools import product

from mastermind_server.coach.desk import QUEUE

from .rig import GAME, Row, spread, started
from .server import guess_steadily, hang_up, seat_pairs


async def coach() -> AsyncIterator[Row]:
    """The worker inherits the server's core. No question is asked twice, so the cache is no help."""
    with started(GAME) as server:
        clients, breakers = await seat_pairs(server, 1000)
        questions, statuses = product(product("12345678", repeat=5), range(3)), Counter[bytes]()

        async def keep_asking() -> None:
            for code, exact in questions:
                reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
                path = f"/coach/review?preset=super&row={''.join(code)}={exact},0"
                writer.write(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
                try:
                    statuses[status := (await reader.read())[9:12]] += 1
                finally:
                    writer.close()
                if status == b"429":
                    await asyncio.sleep(0.1)

        askers = [asyncio.create_task(keep_asking()) for _ in range(QUEUE + 10)]
        delays = await guess_steadily(breakers)
        for asker in askers:
            asker.cancel()
        hang_up(clients)
    served = f"{statuses[b'200']:,} reviews given and {statuses[b'429']:,} refused"
    yield "Marks in 1,000 games beside a full queue", f"{spread(delays)}; {served}", "p99 under 25 ms"
