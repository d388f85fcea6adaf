"""Recognises the mistakes that people make in a marker. One is named only if it explains every answer."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import NamedTuple

from mastermind_shared import Marks
from mastermind_shared.marking import count_pairs
from mastermind_solver.phrases import listed

Marker = Callable[[str, str], tuple[int, int]]


class Answer(NamedTuple):
    secret: str
    guess: str
    right: Marks
    given: Marks


def _exact(secret: str, guess: str) -> int:
    return count_pairs(secret, guess)[0]


def _inexact(code: str, other: str) -> set[str]:
    """Returns the colours of a code's pegs that are not exact."""
    return {peg for peg, opposite in zip(code, other, strict=True) if peg != opposite}


def _in_one_pass(secret: str, guess: str) -> tuple[int, int]:
    """Marks as if each peg took the first of its colour, even one that a later peg matches exactly."""
    left = list(secret)
    exact = misplaced = 0
    for own, peg in zip(secret, guess, strict=True):
        if peg in left:
            left.remove(peg)
            if peg == own:
                exact += 1
            else:
                misplaced += 1
    return exact, misplaced


def _crossing_off_in_one_pass(secret: str, guess: str, *, sees_crossed: bool = False) -> tuple[int, int]:
    left = list(secret)
    exact = misplaced = 0
    for place, peg in enumerate(guess):
        if peg == (secret if sees_crossed else left)[place]:
            left[place] = ""
            exact += 1
        elif peg in left:
            left[left.index(peg)] = ""
            misplaced += 1
    return exact, misplaced


def _by_first_place(secret: str, guess: str) -> tuple[int, int]:
    exact = sum(secret.find(peg) == place for place, peg in enumerate(guess))
    return exact, sum(peg in secret for peg in guess) - exact


def _misplaced_without_last(secret: str, guess: str) -> int:
    return count_pairs(secret, guess if guess[-1] == secret[-1] else guess[:-1] + " ")[1]


_EXACT_FIRST = "exact matches are not taken first. Pair all the exact pegs, and only then look for misplaced"
_FIRST_ONLY = "only the first peg is looked at. Is there a return inside the loop?"
_WRONG_MARKERS: list[tuple[Marker, str]] = [
    (
        lambda s, g: (0, 0),
        "it always answers no marks. Begin with the exact pegs: the same colour in the same place",
    ),
    (
        lambda s, g: (_exact(s, g), 0),
        "it never counts misplaced pegs, though the exact ones are right."
        " Next, pair the pegs that are left over by colour",
    ),
    (lambda s, g: count_pairs(s, g)[::-1], "exact and misplaced are swapped"),
    (lambda s, g: (0, sum(count_pairs(s, g))), "it calls every pair misplaced, even in the same place"),
    (lambda s, g: (sum(count_pairs(s, g)), 0), "it calls every pair exact, even in different places"),
    (lambda s, g: count_pairs(s[:-1], g[:-1]), "the last peg is never looked at"),
    (lambda s, g: count_pairs(s[1:], g[1:]), "the first peg is never looked at"),
    (lambda s, g: (int(s[0] == g[0]), 0), _FIRST_ONLY),
    (lambda s, g: (int(s[0] == g[0]), int(s[0] != g[0] and g[0] in s)), _FIRST_ONLY),
    (_by_first_place, "it looks only at the first place of a colour. Compare the codes place by place"),
    (_in_one_pass, _EXACT_FIRST),
    (_crossing_off_in_one_pass, _EXACT_FIRST),
    (partial(_crossing_off_in_one_pass, sees_crossed=True), _EXACT_FIRST),
]


_STOPS_EARLY = "Is there =+ or = for +=, or does the loop stop early?"
_AT_MOST_ONE = "it counts one {} at most. " + _STOPS_EARLY
_EACH_COLOUR_ONCE = (
    "it counts each misplaced colour once. Count pegs: one that is twice in both codes can earn two"
)
_LAST_NOT_MISPLACED = "the last peg is never counted as misplaced"
# Mistakes in one of the two numbers, which may come in pairs. With no cause, that number is right.
_IN_EXACT: list[tuple[Callable[[Answer], int], str | None]] = [
    (lambda a: a.right.exact, None),
    (lambda a: 0, "it never counts exact pegs"),
    (
        lambda a: a.right.exact + 1,
        "it always counts one exact too many. Does the count start at 1, or the loop go past the last peg?",
    ),
    (lambda a: min(1, a.right.exact), _AT_MOST_ONE.format("exact")),
    (lambda a: _exact(a.secret[:-1], a.guess[:-1]), "the last peg is never counted as exact"),
    (
        lambda a: _exact(a.secret[1:], a.guess[1:]),
        "the first peg is never counted as exact. Places start at 0",
    ),
]
_IN_MISPLACED: list[tuple[Callable[[Answer], int], str | None]] = [
    (lambda a: a.right.misplaced, None),
    (lambda a: 0, "it never counts misplaced pegs"),
    (lambda a: sum(a.right), "exact pegs are counted again as misplaced. Take them away from the pairs"),
    (lambda a: sum(a.right) - a.given.exact, None),  # right, but for the exact
    (
        lambda a: a.right.misplaced + 1,
        "it always counts one misplaced too many. Does the count start at 1?",
    ),
    (lambda a: len(_inexact(a.guess, a.secret) & _inexact(a.secret, a.guess)), _EACH_COLOUR_ONCE),
    (lambda a: len(_inexact(a.guess, a.secret) & set(a.secret)), _EACH_COLOUR_ONCE),
    (lambda a: len(set(a.guess) & set(a.secret)) - a.right.exact, _EACH_COLOUR_ONCE),
    (lambda a: min(1, a.right.misplaced), _AT_MOST_ONE.format("misplaced")),
    (lambda a: _misplaced_without_last(a.secret, a.guess), _LAST_NOT_MISPLACED),
    (lambda a: _misplaced_without_last(a.guess, a.secret), _LAST_NOT_MISPLACED),
    (
        lambda a: len(a.guess) - a.right.exact,
        "every peg that is not exact is called misplaced, even if the secret does not have its colour",
    ),
]


def mistakes_in(answers: Sequence[Answer]) -> list[str]:
    for marker, cause in _WRONG_MARKERS:
        if all(marker(each.secret, each.guess) == each.given for each in answers):
            return [cause]
        if all(marker(each.guess, each.secret) == each.given for each in answers):
            return [cause]
    exact = [cause for count, cause in _IN_EXACT if all(count(a) == a.given.exact for a in answers)]
    misplaced = [cause for count, cause in _IN_MISPLACED if _counts_misplaced(count, answers)]
    if exact and misplaced:
        return [cause for cause in (exact[0], misplaced[0]) if cause]
    found = next(_colours_left_out(answers), None) or _pattern_in(answers)
    return [found] if found else []


def _counts_misplaced(count: Callable[[Answer], int], answers: Sequence[Answer]) -> bool:
    """Returns whether `count` gives every misplaced count. One below 0 prints as no signs, like 0."""
    return all(max(0, count(each)) == max(0, each.given.misplaced) for each in answers)


def _colours_left_out(answers: Sequence[Answer]) -> Iterator[str]:
    if any(each.given.exact != each.right.exact for each in answers):
        return
    colours = "".join(dict.fromkeys(peg for each in answers for peg in each.secret))
    subsets = (set(some) for size in range(1, len(colours)) for some in combinations(colours, size))
    for paired in subsets:
        ways_to_count = partial(_paired_before_exact, paired), partial(_paired_after_exact, paired)
        if not any(_counts_misplaced(count, answers) for count in ways_to_count):
            continue
        if len(paired) == 1:
            yield f"it pairs only the colour {paired.pop()}. {_STOPS_EARLY}"
        else:
            missing = listed([colour for colour in colours if colour not in paired], "or")
            yield f"it never pairs the colour {missing}. The colours are {listed(colours)}"


def _paired_before_exact(colours: set[str], answer: Answer) -> int:
    """Counts misplaced pegs by pairing only these colours, and then taking every exact peg away."""
    return sum(min(answer.secret.count(c), answer.guess.count(c)) for c in colours) - answer.right.exact


def _paired_after_exact(colours: set[str], answer: Answer) -> int:
    """Counts misplaced pegs by setting the exact ones aside, and then pairing only these colours."""
    others = sum(a == b and a not in colours for a, b in zip(answer.secret, answer.guess, strict=True))
    return _paired_before_exact(colours, answer) + others


def _shares_a_duplicate(answer: Answer) -> bool:
    shared = set(answer.secret) & set(answer.guess)
    return any((answer.secret + answer.guess).count(colour) > 2 for colour in shared)


def _pattern_in(answers: Sequence[Answer]) -> str | None:
    """Says what all the wrong answers have in common, if anything."""
    wrong = [each for each in answers if each.given != each.right]
    if len({each.given for each in answers}) == 1:
        return "it gives the same answer to every case"
    if any(sum(each.given) > len(each.secret) for each in wrong):
        return "it counts more marks than there are pegs. Each peg earns one mark at most"
    if any(each.given.exact != each.right.exact for each in wrong):
        return None
    if not all(map(_shares_a_duplicate, wrong)):
        return None
    # Where duplicates are the cause, most cases that hang on one go wrong, and not just a stray few.
    if len(wrong) < len(answers) / 100:
        return None
    if all(each.given.misplaced > each.right.misplaced for each in wrong):
        return "a duplicate is counted twice. Each peg pairs with at most one peg of the other code"
    if all(each.given.misplaced < each.right.misplaced for each in wrong):
        return "pairs are missed when a colour is repeated. A colour that is twice in both codes makes two"
    return None
