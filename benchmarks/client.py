"""Measures how long the client keeps a person waiting."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator

from .rig import BIN, Row, environment, timed


def time_to_prompt() -> float:
    with tempfile.TemporaryDirectory() as home:
        begun = time.perf_counter()
        with subprocess.Popen(
            [BIN / "mastermind-client", "--solo"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment(home),
        ) as child:
            assert child.stdout and any(b"Your guess" in line for line in child.stdout)
            took = time.perf_counter() - begun
            child.communicate()
    return took


async def first_prompt() -> AsyncIterator[Row]:
    solo = []
    bare = []
    for _ in range(21):
        solo.append(time_to_prompt())
        bare.append(timed(sys.executable, "-c", "import asyncio, sqlite3, websockets.asyncio.client").seconds)
    ours = statistics.median(solo)
    result = f"{ours / statistics.median(bare):.2f} ({ours * 1e3:.0f} ms)"
    yield "`--solo` to its first prompt, against bare imports", result, "at most 2"
