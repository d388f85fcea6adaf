"""The mistakes that people make in a marker. One is named only if it accounts for every answer."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from mastermind_shared import Marks
from mastermind_shared.marking import count_pairs

Marker = Callable[[str, str], tuple[int, int]]


class Answer(NamedTuple):
    secret: str
    guess: str
    right: Marks
    given: Marks


def _exact(secret: str, guess: str) -> int:
    return count_pairs(secret, guess)[0]


def _in_one_pass(secret: str, guess: str) -> tuple[int, int]:
    """Each peg takes the first of its colour that is left, even one that a later peg matches exactly."""
    left, exact, misplaced = list(secret), 0, 0
    for own, peg in zip(secret, guess, strict=True):
        if peg in left:
            left.remove(peg)
            exact, misplaced = exact + (peg == own), misplaced + (peg != own)
    return exact, misplaced


def _crossing_off_in_one_pass(secret: str, guess: str, sees_crossed: bool = False) -> tuple[int, int]:
    left, exact, misplaced = list(secret), 0, 0
    for place, peg in enumerate(guess):
        if peg == (secret if sees_crossed else left)[place]:
            left[place], exact = "", exact + 1
        elif peg in left:
            left[left.index(peg)], misplaced = "", misplaced + 1
    return exact, misplaced


def _by_first_place(secret: str, guess: str) -> tuple[int, int]:
    exact = sum(secret.find(peg) == place for place, peg in enumerate(guess))
    return exact, sum(peg in secret for peg in guess) - exact


_EXACT_FIRST = "exact matches are not taken first. Pair all the exact pegs, and only then look for misplaced"
_KNOWN: list[tuple[Marker, str]] = [
    (
        lambda s, g: (0, 0),
        "it always answers no marks. Begin with the exact pegs: the same colour in the same place",
    ),
    (
        lambda s, g: (_exact(s, g), 0),
        "it never counts misplaced pegs, though the exact ones are right."
        " Next, pair the pegs that are left over by colour",
    ),
    (lambda s, g: (0, count_pairs(s, g)[1]), "it never counts exact pegs"),
    (lambda s, g: count_pairs(s, g)[::-1], "exact and misplaced are swapped"),
    (lambda s, g: (0, sum(count_pairs(s, g))), "it calls every pair misplaced, even in the same place"),
    (lambda s, g: (sum(count_pairs(s, g)), 0), "it calls every pair exact, even in different places"),
    (
        lambda s, g: (_exact(s, g), sum(count_pairs(s, g))),
        "exact pegs are counted again as misplaced. Take them away from the pairs of each colour",
    ),
    (lambda s, g: count_pairs(s[:-1], g[:-1]), "the last peg is never looked at"),
    (lambda s, g: count_pairs(s[1:], g[1:]), "the first peg is never looked at"),
    (_by_first_place, "it looks only at the first place of a colour. Compare the codes place by place"),
    (_in_one_pass, _EXACT_FIRST),
    (_crossing_off_in_one_pass, _EXACT_FIRST),
    (lambda s, g: _crossing_off_in_one_pass(s, g, sees_crossed=True), _EXACT_FIRST),
]


def mistake_in(answers: Sequence[Answer]) -> str | None:
    for marker, cause in _KNOWN:
        if all(marker(each.secret, each.guess) == each.given for each in answers):
            return cause
        if all(marker(each.guess, each.secret) == each.given for each in answers):
            return cause
    return _pattern_in(answers)


def _pattern_in(answers: Sequence[Answer]) -> str | None:
    """What all the wrong answers have in common."""
    wrong = [each for each in answers if each.given != each.right]
    if len({each.given for each in answers}) == 1:
        return "it gives the same answer to every case"
    if any(sum(each.given) > len(each.secret) for each in wrong):
        return "it counts more marks than there are pegs. Each peg earns one mark at most"
    if any(each.given.exact != each.right.exact for each in wrong):
        return None
    if any(len(set(each.secret)) == len(set(each.guess)) == len(each.secret) for each in wrong):
        return None
    # Where duplicates are the cause, most cases that hang on one go wrong, and not just a stray few.
    if len(wrong) < len(answers) / 100:
        return None
    if all(each.given.misplaced > each.right.misplaced for each in wrong):
        return "a duplicate is counted twice. Each peg pairs with at most one peg of the other code"
    if all(each.given.misplaced < each.right.misplaced for each in wrong):
        return "pairs are missed when a colour is repeated. A colour that is twice in both codes makes two"
    return None
