"""How long the client and the lab keep a person waiting."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from pathlib import Path
from random import Random

from mastermind_shared import Row as Marked
from mastermind_shared import Rules, mark
from mastermind_shared.codes import random_code
from mastermind_solver.advice import hint
from mastermind_solver.space import space_of

from .rig import BIN, Row, environment


def time_until(command: list[str | Path], text: bytes) -> float:
    with tempfile.TemporaryDirectory() as home:
        begun = time.perf_counter()
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment(home)
        ) as child:
            assert child.stdout and any(text in line for line in child.stdout)
            took = time.perf_counter() - begun
            child.communicate()
    return took


async def first_prompt() -> AsyncIterator[Row]:
    solo, bare = [], []
    for _ in range(21):
        solo.append(time_until([BIN / "mastermind-client", "--solo"], b"Your guess"))
        begun = time.perf_counter()
        subprocess.run(
            [sys.executable, "-c", "import asyncio, sqlite3, websockets.asyncio.client"], check=True
        )
        bare.append(time.perf_counter() - begun)
    ours, theirs = statistics.median(solo), statistics.median(bare)
    yield "Solo to its first prompt, to bare imports", f"{ours / theirs:.2f} ({ours * 1e3:.0f} ms)", "2"


def positions(rules: Rules, games: int) -> list[list[Marked]]:
    """Every position in some games that open with up to two random guesses and then follow the hints."""
    random, found = Random(1), []
    for number in range(games):
        secret, rows = random_code(rules, random), list[Marked]()
        while not rows or rows[-1].code != secret:
            found.append(list(rows))
            code = random_code(rules, random) if len(rows) < number % 3 else hint(rules, rows).code
            rows.append(Marked(code, *mark(secret, code)))
    return [list(rows) for rows in dict.fromkeys(map(tuple, found))]


def classic_openings() -> list[list[Marked]]:
    """The hardest classic positions: the start, and every one after one guess."""
    space = space_of(Rules.of())
    secrets = [space.text(code) for code in space.all]
    rows = {
        Marked(code, *mark(secret, code))
        for code in ("1111", "1112", "1122", "1123", "1234")
        for secret in secrets
    }
    return [[], *([row] for row in rows)]


async def hints() -> AsyncIterator[Row]:
    """The whole `mastermind-lab hint` command, starting Python and NumPy included."""
    million = Rules.of(pegs=6, symbols="1234567890")
    for rules, cases, target in [
        (Rules.of(), classic_openings(), "1.5"),
        (Rules.of("super"), positions(Rules.of("super"), 12), "0.6"),
        (million, positions(million, 4), "2; 500"),
    ]:
        times, peak = [], 0
        for rows in cases:
            command = [
                str(BIN / "mastermind-lab"),
                "hint",
                "--pegs",
                str(rules.pegs),
                "--symbols",
                rules.symbols,
            ]
            command += [f"{row.code}={row.exact},{row.misplaced}" for row in rows]
            begun = time.perf_counter()
            with subprocess.Popen(command, stdout=subprocess.DEVNULL) as child:
                _, status, usage = os.wait4(child.pid, 0)
            assert status == 0
            times.append(time.perf_counter() - begun)
            peak = max(peak, usage.ru_maxrss)
        memory = f"; {peak / 1000:.0f} MB" if rules is million else ""
        what = f"{rules.pegs}×{len(rules.symbols)} hint, {len(cases)} positions: median; worst"
        yield what, f"{statistics.median(times):.2f} s; {max(times):.2f} s{memory}", target


# Plays the lowest code still possible, and notes how long each run took from its first line to its last.
LOWEST = """
import itertools, sys, time
begun = time.perf_counter()
codes = ["".join(pegs) for pegs in itertools.product("123456", repeat=4)]
def fits(code, row):
    exact = sum(map(str.__eq__, code, row))
    return row[5:] == f"{exact},{sum(min(code.count(c), row[:4].count(c)) for c in set(code)) - exact}"
for line in sys.stdin:
    print(next(code for code in codes if all(fits(code, row) for row in line.split())))
print(time.perf_counter() - begun, file=open(sys.argv[1], "a"))
"""


async def lab() -> AsyncIterator[Row]:
    added = []
    for _ in range(3):
        with tempfile.NamedTemporaryFile("r") as own:
            command: list[str | Path] = [BIN / "mastermind-lab", "bench", "--", sys.executable, "-c", LOWEST]
            took = time_until([*command, own.name], b"Next")
            added.append(took - sum(map(float, own)))
    yield "Lab bench, beyond the program's own time", f"{statistics.median(added):.2f} s", "2"
    rows = "1122=1,0", "1344=0,1", "3526=1,2", "1462=1,1", "3632=4,0"
    times = [time_until([BIN / "mastermind-lab", "review", *rows], b"Luck") for _ in range(5)]
    yield "Lab review of a classic game of five rows", f"{statistics.median(times):.2f} s", ""
