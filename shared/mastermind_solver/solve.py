"""Playing a strategy against one secret, or against them all."""

from collections import Counter
from collections.abc import Callable, Iterator

from mastermind_shared import Row, Rules, mark

from . import TooLarge
from .advice import SMALL_GAME, choose, search_for
from .search import Search
from .space import MAX_GUESSES, Codes, Space, space_of
from .strategies import one_step
from .symmetry import Symmetry

Strategy = Callable[[Codes, Symmetry], int]


def _provable(rules: Rules) -> bool:
    """Whether the exact search ends within about a minute. It is slower without repeats."""
    if not rules.repeats:
        return rules.size <= 840 and (rules.pegs <= 4 or rules.size <= 120)
    return rules.size <= (2401 if rules.pegs == 4 else 1024)


def _strategy(name: str, space: Space) -> Strategy:
    if name == "optimal" or (name == "best" and space.size <= SMALL_GAME and _provable(space.rules)):
        search = Search(space)
        return lambda secrets, symmetry: search.best(secrets, symmetry)[1]
    if name == "best":
        return lambda secrets, symmetry: choose(search_for(space), secrets, symmetry)[0]
    return lambda secrets, symmetry: one_step(name, space, secrets, symmetry)


def _refuse_too_much(name: str, rules: Rules, every_secret: bool) -> None:
    if name == "optimal" and not _provable(rules):
        raise TooLarge("proving the optimum of this game is too large a search; try --strategy best")
    if rules.size > MAX_GUESSES and name != "simple" and (every_secret or name != "best"):
        raise TooLarge(
            f"{rules.size:,} codes is too large for that, and the limit is {MAX_GUESSES:,};"
            " try --strategy best with --secret CODE, or --strategy simple"
        )


def solve_one(name: str, rules: Rules, secret: str) -> Iterator[tuple[Row, int]]:
    """Each row, with the number of codes possible after it. The turn limit is ignored."""
    _refuse_too_much(name, rules, every_secret=False)
    space = space_of(rules)
    strategy, secrets, symmetry, code = _strategy(name, space), space.all, Symmetry.of(space), ""
    while code != secret:
        guess = strategy(secrets, symmetry)
        code = space.text(guess)
        row = Row(code, *mark(secret, code))
        secrets, symmetry = secrets[space.fits(row, secrets)], symmetry.after(space, guess)
        yield row, len(secrets)


def solve_all(name: str, rules: Rules, on_broken: Callable[[], object] = lambda: None) -> list[int]:
    """How many secrets are broken in one guess, in two, and so on."""
    _refuse_too_much(name, rules, every_secret=True)
    space = space_of(rules)
    strategy, counts = _strategy(name, space), Counter[int]()

    def play(secrets: Codes, symmetry: Symmetry, turn: int) -> None:
        guess = strategy(secrets, symmetry)
        if guess in secrets:
            counts[turn] += 1
            on_broken()
        if len(secrets) > 1:
            after = symmetry.after(space, guess)
            for part in space.split(guess, secrets):
                play(part, after, turn + 1)

    play(space.all, Symmetry.of(space), 1)
    return [counts[turn] for turn in range(1, max(counts) + 1)]
