"""Plays a strategy against one secret, or against them all."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from mastermind_shared import Row, Rules, mark

from . import TooLarge
from .advice import SMALL_GAME, choose, search_for
from .book import book_file
from .search import Search
from .space import MAX_GUESSES, Codes, Space, space_of
from .strategies import SCORES, one_step
from .symmetry import Symmetry

Strategy = Callable[[Sequence[Row], Codes, Symmetry], int]


def _provable(rules: Rules) -> bool:
    """Says whether the exact search ends within about a minute. It is slower without repeats."""
    if not rules.repeats:
        return rules.size <= 840 and (rules.pegs <= 4 or rules.size <= 120)
    return rules.size <= (2401 if rules.pegs == 4 else 1024)


def quick_strategies(rules: Rules) -> list[str]:
    """Returns the strategies that play every secret in a few seconds."""
    if rules.size > 5040:
        return ["simple"]
    is_tiny = rules.size <= 100
    is_classic_or_smaller = rules.pegs == 4 and len(rules.symbols) <= 6
    if is_tiny or is_classic_or_smaller or book_file(rules).exists():
        return ["simple", *SCORES, "best"]
    return ["simple", *SCORES]


def _strategy(name: str, space: Space) -> Strategy:
    best_is_optimal = space.size <= SMALL_GAME and _provable(space.rules)
    if name == "optimal" or (name == "best" and best_is_optimal):
        search = Search(space)
        return lambda rows, secrets, symmetry: search.best(secrets, symmetry).guess
    if name == "best":
        return lambda rows, secrets, symmetry: choose(search_for(space), rows, secrets, symmetry).guess
    return lambda rows, secrets, symmetry: one_step(name, space, secrets, symmetry)


def _refuse_too_much(name: str, rules: Rules, *, every_secret: bool) -> None:
    if name == "optimal" and not _provable(rules):
        raise TooLarge("proving the optimum of this game is too large a search; try --strategy best")
    suits_any_size = name == "simple" or (name == "best" and not every_secret)
    if rules.size > MAX_GUESSES and not suits_any_size:
        raise TooLarge(
            f"{rules.size:,} codes is too large for that, and the limit is {MAX_GUESSES:,};"
            " try --strategy best with --secret CODE, or --strategy simple"
        )


def solve_one(name: str, rules: Rules, secret: str) -> Iterator[tuple[Row, int]]:
    """Returns each row, with the number of codes possible after it. The turn limit is ignored."""
    _refuse_too_much(name, rules, every_secret=False)
    space = space_of(rules)
    strategy = _strategy(name, space)
    secrets = space.all
    symmetry = Symmetry.of(space)
    rows: list[Row] = []
    while not rows or rows[-1].code != secret:
        guess = strategy(rows, secrets, symmetry)
        code = space.text(guess)
        row = Row(code, *mark(secret, code))
        rows.append(row)
        secrets = secrets[space.fits(row, secrets)]
        symmetry = symmetry.after(space, guess)
        yield row, len(secrets)


def solve_all(name: str, rules: Rules, on_broken: Callable[[], object] = lambda: None) -> list[int]:
    """Returns how many secrets are broken in one guess, in two, and so on."""
    _refuse_too_much(name, rules, every_secret=True)
    space = space_of(rules)
    strategy = _strategy(name, space)
    counts = Counter[int]()

    def play(rows: tuple[Row, ...], secrets: Codes, symmetry: Symmetry) -> None:
        guess = strategy(rows, secrets, symmetry)
        if guess in secrets:
            counts[len(rows) + 1] += 1
            on_broken()
        if len(secrets) > 1:
            code = space.text(guess)
            after = symmetry.after(space, guess)
            for part in space.split(guess, secrets):
                play((*rows, space.row(code, secret=part[0])), part, after)

    play((), space.all, Symmetry.of(space))
    return [counts[turn] for turn in range(1, max(counts) + 1)]
