"""Holds strategies that look one guess ahead."""

from collections.abc import Callable

import numpy as np

from .space import MAX_GUESSES, Array, Codes, Space
from .symmetry import Symmetry


def _information_left(sizes: Array) -> Array:
    counts = np.arange(sizes.max() + 1)
    bits_by_size = counts * np.log2(np.maximum(counts, 1))
    return np.asarray(bits_by_size.take(sizes).sum(axis=0))


# From the sizes of the parts that each guess makes, to a score for each guess. Lower is better.
SCORES: dict[str, Callable[[Array], Array]] = {
    "knuth": lambda sizes: sizes.max(axis=0),
    "entropy": _information_left,
    "expected-size": lambda sizes: (sizes * sizes).sum(axis=0),
    "most-parts": lambda sizes: -np.count_nonzero(sizes, axis=0),
}


def one_step(name: str, space: Space, secrets: Codes, symmetry: Symmetry) -> int:
    """Returns the guess with the best score. Ties go to a possible code, and then to the lowest."""
    if name == "simple" or len(secrets) <= 2:
        return int(secrets[0])
    if len(secrets) <= space.win:
        tells_all = space.part_sizes(secrets, secrets).max(axis=0) == 1
        if tells_all.any():
            return int(secrets[tells_all.argmax()])
    guesses = symmetry.guesses(space, secrets)
    sizes = space.part_sizes(secrets, guesses)
    scores = SCORES[name](sizes)
    tied = np.flatnonzero(scores <= scores.min() + 1e-7)
    can_win = sizes[space.win, tied]
    return int(guesses[tied[can_win.argmax()]])


def estimated_guesses(space: Space, sizes: Array) -> Array:
    """Estimates roughly how many more guesses each guess leaves, on average.

    Only the differences mean much.
    """
    # A guess yields about three quarters of the bits that its marks could carry.
    different_marks = space.pegs * (space.pegs + 3) / 2
    bits_a_guess = 0.75 * np.log2(different_marks)
    counts = np.arange(2, sizes.max() + 1)
    by_information = counts * (1.25 + np.log2(counts) / bits_a_guess)
    at_least = 2 * counts - 1
    total_by_size = np.concatenate([[0, 1], np.maximum(at_least, by_information)])
    secrets = sizes[:, 0].sum()
    return np.asarray(total_by_size.take(sizes[: space.win]).sum(axis=0) / secrets)


def estimate(space: Space, secrets: Codes, symmetry: Symmetry, pairs: int) -> int:
    """Returns a strong guess, found by marking at most about `pairs` pairs."""
    guesses = symmetry.guesses(space, secrets)
    if len(guesses) * len(secrets) > pairs or len(guesses) > MAX_GUESSES:
        random = np.random.default_rng(0)  # the same position always gets the same advice

        def sample(codes: Codes, count: int) -> Codes:
            return codes if len(codes) <= count else np.sort(random.choice(codes, count, replace=False))

        possible = np.intersect1d(guesses, secrets, assume_unique=True)
        secrets = sample(secrets, max(2000, pairs // len(guesses)))
        of_each_kind = min(pairs // len(secrets), MAX_GUESSES) // 2
        guesses = np.union1d(sample(possible, of_each_kind), sample(guesses, of_each_kind))
    guesses_to_go = estimated_guesses(space, space.part_sizes(secrets, guesses))
    return int(guesses[guesses_to_go.argmin()])
