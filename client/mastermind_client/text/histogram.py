"""Draws bars of text."""

import math
from collections.abc import Iterator

from mastermind_shared.command import can_print

LONGEST = 40  # cells


def histogram(counts: dict[str, int]) -> Iterator[str]:
    block = "█" if can_print("█") else "#"
    most = max(1, *counts.values())
    for name, count in counts.items():
        yield f"  {name:>4} {block * math.ceil(LONGEST * count / most)} {count}"
