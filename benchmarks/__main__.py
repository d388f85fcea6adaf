"""`make bench`, or `python -m benchmarks NAME...` for some of it. Needs Linux and two cores."""

import os
import sys

import uvloop

from mastermind_server.limits import make_room_for

from .client import first_prompt, hints
from .coach import coach
from .flood import flood
from .race import race
from .rig import CORES, LOAD_CORE
from .server import cpu_per_guess, crowd, growth, requeue

ON_ONE_CORE = cpu_per_guess, crowd, growth, requeue, flood, race, coach  # the server has another


async def main() -> None:
    make_room_for(10_000)
    print(f"{'Measure':46}{'Result':30}Target")
    for measure in first_prompt, hints, *ON_ONE_CORE:
        if measure.__name__ in sys.argv[1:] or not sys.argv[1:]:
            os.sched_setaffinity(0, {LOAD_CORE} if measure in ON_ONE_CORE else CORES)
            async for what, result, target in measure():
                print(f"{what:46}{result:30}{target}", flush=True)


uvloop.run(main())
