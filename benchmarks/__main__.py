"""Prints the table of docs/performance.md. Needs Linux, two cores, strace, Chromium and 11,000 open files."""

import argparse
import os
from pathlib import Path

import uvloop

from mastermind_server.limits import make_room_for

from .challenges import stored_challenges, watched_daily
from .client import first_prompt
from .coach import answers, coach
from .disk import slow_disk
from .flood import flood
from .head_to_head import head_to_head
from .lab import bench_and_review, hints, puzzle_making, whole_games
from .old_store import closed_challenges, ten_years
from .page import page
from .race import race, round_flood
from .rig import CORES, LOAD_CORE
from .server import cpu_per_guess, crowd, growth, memory, requeue

PAGE = Path(__file__).parents[1] / "docs/performance.md"
WITH_A_SERVER = {  # which gets one core, and the load another
    "cpu": cpu_per_guess,
    "both": head_to_head,
    "memory": memory,
    "crowd": crowd,
    "disk": slow_disk,
    "growth": growth,
    "requeue": requeue,
    "flood": flood,
    "race": race,
    "rounds": round_flood,
    "challenges": stored_challenges,
    "daily": watched_daily,
    "closed": closed_challenges,
    "years": ten_years,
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


def write_rows(name: str, rows: list[str]) -> None:
    """Puts a benchmark's rows in the page's first table, in the place of those that it has there."""
    results, heading, method = PAGE.read_text(encoding="utf-8").partition("\n## Method")
    lines = results.split("\n")
    old = [index for index, line in enumerate(lines) if line.startswith(f"| `{name}` |")]
    assert old, f"give {name} a row in {PAGE} first"
    lines[old[0] : old[-1] + 1] = rows
    PAGE.write_text("\n".join(lines) + heading + method, encoding="utf-8")


async def run(names: list[str], *, write: bool) -> None:
    make_room_for(10_000)
    print("| Name | Measure | Result | Target |\n|---|---|---|---|")
    for name in names:
        os.sched_setaffinity(0, {LOAD_CORE} if name in WITH_A_SERVER else CORES)
        rows = []
        async for what, result, target in BENCHMARKS[name]():
            rows.append(f"| `{name}` | {what} | {result} | {target} |")
            print(rows[-1], flush=True)
        if write:
            write_rows(name, rows)


parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(BENCHMARKS)}; default: all")
parser.add_argument("--write", action="store_true", help="also put the rows in docs/performance.md")
given = parser.parse_args()
chosen = given.names or list(BENCHMARKS)
if unknown := [name for name in chosen if name not in BENCHMARKS]:
    parser.error(f"there is no benchmark called {unknown[0]!r}; choose from {', '.join(BENCHMARKS)}")
uvloop.run(run(chosen, write=given.write))
