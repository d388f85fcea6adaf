"""Decides how long to wait before connecting again."""

import random


def back_off(failures: int, first: float, most: float) -> float:
    """Doubles up to a cap, with jitter so that those who were dropped together do not return together."""
    return min(most, first * 2.0 ** min(failures, 10)) * random.uniform(0.5, 1)
