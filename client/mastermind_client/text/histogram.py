"""Draws bars of text."""

from collections.abc import Iterator

from mastermind_shared.command import can_print


def histogram(counts: dict[str, int]) -> Iterator[str]:
    block, most = "█" if can_print("█") else "#", max(1, *counts.values())
    for name, count in counts.items():
        yield f"  {name:>4} {block * -(-count * 40 // most)} {count}"
