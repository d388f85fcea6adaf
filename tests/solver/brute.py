"""Slow and obvious ways to the solver's answers."""

from collections import defaultdict
from functools import cache
from itertools import permutations, product

from mastermind_shared import Row, Rules, mark
from mastermind_shared.marking import count_pairs

CLASSIC = Rules.of()


def game(pegs, colours, repeats=True):
    return Rules.of(pegs=pegs, symbols="1234567890"[:colours], repeats=repeats)


def total(counts):
    return sum(turn * count for turn, count in enumerate(counts, 1))


def rows_for(secret, *guesses):
    return [Row(guess, *mark(secret, guess)) for guess in guesses]


def every_code(rules):
    codes = (
        product(rules.symbols, repeat=rules.pegs)
        if rules.repeats
        else permutations(rules.symbols, rules.pegs)
    )
    return tuple(map("".join, codes))


def brute_force(rules):
    """The least total for some secrets, and for each first guess: every guess is tried, with no bounds."""
    codes, marks = every_code(rules), cache(count_pairs)

    def after(guess, secrets):
        parts = defaultdict(list)
        for secret in secrets:
            if secret != guess:
                parts[marks(secret, guess)].append(secret)
        if any(len(part) == len(secrets) for part in parts.values()):
            return float("inf")
        return len(secrets) + sum(least(tuple(part)) for part in parts.values())

    @cache
    def least(secrets):
        return 1 if len(secrets) == 1 else min(after(guess, secrets) for guess in codes)

    return least, after
