"""Prints the tables of docs/performance.md. Needs Linux, two cores and 11,000 open files."""

import argparse
import os

import uvloop

from mastermind_server.limits import make_room_for

from .challenges import stored_challenges, watched_daily
from .client import first_prompt
from .coach import answers, coach
from .flood import flood
from .lab import bench_and_review, hints, puzzle_making, whole_games
from .page import page
from .race import race, round_flood
from .rig import CORES, LOAD_CORE
from .server import cpu_per_guess, crowd, growth, memory, requeue

WITH_A_SERVER = {  # which gets one core, and the load another
    "cpu": cpu_per_guess,
    "memory": memory,
    "crowd": crowd,
    "growth": growth,
    "requeue": requeue,
    "flood": flood,
    "race": race,
    "rounds": round_flood,
    "challenges": stored_challenges,
    "daily": watched_daily,
    "coach": coach,
    "answers": answers,
}
BENCHMARKS = WITH_A_SERVER | {
    "page": page,
    "client": first_prompt,
    "hints": hints,
    "lab": bench_and_review,
    "puzzles": puzzle_making,
    "solve": whole_games,
}


async def run(names: list[str]) -> None:
    make_room_for(10_000)
    print("| Name | Measure | Result | Target |\n|---|---|---|---|")
    for name in names:
        os.sched_setaffinity(0, {LOAD_CORE} if name in WITH_A_SERVER else CORES)
        async for what, result, target in BENCHMARKS[name]():
            print(f"| `{name}` | {what} | {result} | {target} |", flush=True)


parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(BENCHMARKS)}; default: all")
chosen = parser.parse_args().names or list(BENCHMARKS)
if unknown := [name for name in chosen if name not in BENCHMARKS]:
    parser.error(f"there is no benchmark called {unknown[0]!r}; choose from {', '.join(BENCHMARKS)}")
uvloop.run(run(chosen))
