"""Leads from a plan to its flow, and from each flow to the next."""

from collections.abc import Awaitable, Callable
from contextlib import aclosing
from importlib import import_module

from ..plan import Kind
from .flow import Flow, Launch
from .servers import Servers

# These are named and not imported, so that a run loads only its own: puzzles, for one, bring NumPy.
FLOWS: dict[Kind, str] = {
    "duel": "match:Match",
    "solo": "solo:Solo",
    "watch": "watch:Watch",
    "racer": "race:Race",
    "screen": "race:Race",
    "attempt": "challenge:Visit",
    "opener": "challenge:Opener",
    "wall": "challenge:Wall",
    "puzzle": "puzzle:Puzzles",
}


def flow_for(launch: Launch, servers: Servers) -> Flow:
    module, name = FLOWS[launch.plan.kind].split(":")
    kind_of_flow: type[Flow] = getattr(import_module(f".{module}", __package__), name)
    return kind_of_flow(launch, servers)


async def run(first: Launch, show: Callable[[Flow], Awaitable[None]]) -> None:
    """`show` gives a flow its front end, and runs it."""
    async with aclosing(Servers()) as servers:
        launch: Launch | None = first
        while launch:
            flow = flow_for(launch, servers)
            await show(flow)
            launch = flow.next
