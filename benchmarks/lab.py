"""Measures how long the lab keeps a person waiting.

Each time is of the whole command, loading NumPy included.
"""

import json
import statistics
import sys
import tempfile
from collections.abc import AsyncIterator
from itertools import product
from random import Random

from mastermind_shared import Rules, mark
from mastermind_shared.codes import random_code

from .rig import BIN, Row, Run, timed

LAB = BIN / "mastermind-lab"


def row(secret: str, code: str) -> str:
    return "{}={},{}".format(code, *mark(secret, code))


def hint(rules: Rules, *rows: str) -> Run:
    return timed(LAB, "hint", "--json", "--pegs", str(rules.pegs), "--symbols", rules.symbols, *rows)


def hints_in_games(rules: Rules, games: int) -> list[Run]:
    """Times a hint at every position of games that open at random and then follow the hints."""
    random = Random(1)
    runs: dict[tuple[str, ...], Run] = {}
    for number in range(games):
        secret = random_code(rules, random)
        code = ""
        rows: tuple[str, ...] = ()
        while code != secret:
            runs[rows] = runs.get(rows) or hint(rules, *rows)
            code = (
                random_code(rules, random)
                if len(rows) < number % 3
                else json.loads(runs[rows].output)["code"]
            )
            rows += (row(secret, code),)
    return list(runs.values())


def first_rows() -> set[str]:
    """Returns every position of the classic game after one guess, up to symmetry."""
    secrets = map("".join, product("123456", repeat=4))
    openings = "1111", "1112", "1122", "1123", "1234"
    return {row(secret, code) for secret, code in product(secrets, openings) if secret != code}


def hardest_classic_hints() -> list[Run]:
    return [hint(Rules.of()), *(hint(Rules.of(), first) for first in first_rows())]


async def hints() -> AsyncIterator[Row]:
    for shape, runs, target in [
        ("4×6", hardest_classic_hints(), "at most 1.5 s"),
        ("5×8", hints_in_games(Rules.of("super"), 12), "at most 0.6 s"),
        ("6×10", hints_in_games(Rules.of(pegs=6, symbols="1234567890"), 4), "at most 2 s and 500 MB"),
    ]:
        times = [run.seconds for run in runs]
        peak = max(run.peak for run in runs)
        result = f"median {statistics.median(times):.2f} s; worst {max(times):.2f} s; {peak / 1e6:.0f} MB"
        yield f"A {shape} hint, over {len(runs)} positions", result, target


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


async def bench_and_review() -> AsyncIterator[Row]:
    added = []
    for _ in range(3):
        with tempfile.NamedTemporaryFile("r") as own:
            run = timed(LAB, "bench", "--json", "--", sys.executable, "-c", LOWEST, own.name)
            assert json.loads(run.output)["total"] == 7471
            added.append(run.seconds - sum(map(float, own)))
    yield "`bench`, beyond the bot's own time", f"{statistics.median(added):.2f} s", "under 2 s"
    rows = "1122=1,0", "1344=0,1", "3526=1,2", "1462=1,1", "3632=4,0"
    times = [timed(LAB, "review", *rows).seconds for _ in range(5)]
    yield "`review` of a classic game of five rows", f"{statistics.median(times):.2f} s", "none"


async def whole_games() -> AsyncIterator[Row]:
    for flags, target in [
        ("--rules classic", "5,625, the optimum"),
        ("--symbols 1234567 --strategy optimal", "11,228, the optimum"),
        ("--rules super", "at most 178,500"),
        ("--rules bulls", "26,274, the optimum"),
    ]:
        run = timed(LAB, "solve", "--json", *flags.split())
        yield f"`{flags}`", f"{json.loads(run.output)['total']:,} guesses in {run.seconds:.1f} s", target


async def puzzle_making() -> AsyncIterator[Row]:
    for level, count, target in ("easy", 300, 50), ("medium", 300, 50), ("hard", 100, 500):
        run = timed(LAB, "puzzle", "--json", "--seed", "1", "--level", level, "--count", str(count))
        yield f"A classic puzzle, {level}", f"{run.seconds / count * 1e3:.0f} ms", f"under {target} ms"
