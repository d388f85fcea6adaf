"""Draws bars of text."""

import math
from collections.abc import Iterator

from mastermind_shared.command import can_print

LONGEST = 40  # cells


def histogram(counts: dict[str, int], *, unbroken: int = 0) -> Iterator[str]:
    if unbroken:
        counts = counts | {"not broken": unbroken}
    block = "█" if can_print("█") else "#"
    most = max([1, *counts.values()])
    width = max([4, *map(len, counts)])
    for name, count in counts.items():
        yield f"  {name:>{width}} {block * math.ceil(LONGEST * count / most)} {count}"
