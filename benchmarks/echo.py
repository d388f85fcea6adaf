"""Runs the yardstick, a bare websockets echo on uvloop, with no compression."""

import asyncio

import uvloop
from websockets.asyncio.server import ServerConnection, serve


async def echo(websocket: ServerConnection) -> None:
    async for message in websocket:
        await websocket.send(message)


async def main() -> None:
    async with serve(echo, "127.0.0.1", 0, compression=None) as server:
        print(f"ready at ws://127.0.0.1:{next(iter(server.sockets)).getsockname()[1]}/ws", flush=True)
        await asyncio.sleep(600)


if __name__ == "__main__":
    uvloop.run(main())
