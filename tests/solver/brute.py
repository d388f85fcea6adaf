"""Slow and obvious ways to the solver's answers."""

from collections import defaultdict
from functools import cache
from itertools import permutations, product

from mastermind_shared import Row, Rules, mark
from mastermind_shared.marking import count_pairs

CLASSIC = Rules.of()
PADLOCK = Rules.of("bulls", pegs=3)
SHAPES = [Rules.of(pegs=3, symbols="1234"), PADLOCK, CLASSIC, Rules.of(pegs=5, symbols="123")]


def shape_id(rules):
    return f"{rules.pegs} of {len(rules.symbols)}"


def game(pegs, colours, repeats=True):
    return Rules.of(pegs=pegs, symbols="1234567890"[:colours], repeats=repeats)


def total(counts):
    return sum(turn * count for turn, count in enumerate(counts, 1))


def rows_for(secret, *guesses):
    return [Row(guess, *mark(secret, guess)) for guess in guesses]


@cache
def every_code(rules):
    codes = (
        product(rules.symbols, repeat=rules.pegs)
        if rules.repeats
        else permutations(rules.symbols, rules.pegs)
    )
    return tuple(map("".join, codes))


def brute_force(rules):
    """The least total for some secrets, and for each first guess: every guess is tried, with no bounds."""
    codes = every_code(rules)

    @cache
    def by_every_guess(secret):
        return [count_pairs(secret, guess) for guess in codes]

    def given(marks, secrets):
        parts = defaultdict(list)
        for secret, (exact, misplaced) in zip(secrets, marks, strict=True):
            if exact < rules.pegs:
                parts[exact, misplaced].append(secret)
        if any(len(part) == len(secrets) for part in parts.values()):
            return float("inf")
        return len(secrets) + sum(least(tuple(part)) for part in parts.values())

    def after(guess, secrets):
        return given([count_pairs(secret, guess) for secret in secrets], secrets)

    @cache
    def least(secrets):
        """Guesses that every secret marks alike are one guess."""
        outcomes = zip(*map(by_every_guess, secrets), strict=True)
        return 1 if len(secrets) == 1 else min(given(marks, secrets) for marks in set(outcomes))

    return least, after


def marked(secret, guess):
    exact = sum(a == b for a, b in zip(secret, guess, strict=True))
    return Row(guess, exact, sum(min(secret.count(peg), guess.count(peg)) for peg in set(guess)) - exact)


def fitting(codes, rows):
    return [code for code in codes if all(marked(code, row.code) == row for row in rows)]


def play(rules, secret, random, heed):
    """Plays a game in which each guess heeds each earlier row with that chance."""
    rows = []
    while len(rows) < rules.turns and not (rows and rows[-1].code == secret):
        heeded = [row for row in rows if random.random() < heed]
        rows.append(marked(secret, random.choice(fitting(every_code(rules), heeded))))
    return rows
