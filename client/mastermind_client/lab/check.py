"""Testing anyone's marker against ours."""

from random import Random
from typing import NamedTuple

from mastermind_shared import Marks, Rules, mark
from mastermind_shared.codes import random_code
from mastermind_shared.rows import counts, signs

from ..text.pegs import plain_marks
from .subject import answers_of


class Mistake(NamedTuple):
    case: str
    answer: str
    right: Marks
    given: Marks | None  # None if the answer cannot be read


def cases(rules: Rules) -> list[str]:
    """Every pattern of equal and unequal pegs, the simplest first, and then some in other colours."""
    patterns = [""]
    for _ in range(2 * rules.pegs):
        patterns = [start + peg for start in patterns for peg in rules.symbols[: len(set(start)) + 1]]
    patterns.sort(key=lambda pattern: len(set(pattern)))
    random = Random(0)
    patterns += [random_code(rules, random) + random_code(rules, random) for _ in range(500)]
    return [f"{pattern[: rules.pegs]} {pattern[rules.pegs :]}" for pattern in patterns]


def check(command: list[str], style: str, timeout: float) -> tuple[bool, str]:
    """Whether the program is right, and a report."""
    questions = cases(Rules.of("classic" if style == "dots" else "kata"))
    answers, trouble = answers_of(command, questions, timeout)
    judged = (_judge(case, answer, style) for case, answer in zip(questions, answers, strict=False))
    mistakes = [mistake for mistake in judged if mistake]
    report = []
    if trouble:
        report.append(f"The program {trouble}. It answered {len(answers):,} of {len(questions):,} cases.")
        if len(answers) < len(questions):
            report.append(f"The first with no answer is: {questions[len(answers)]}")
    if mistakes:
        first = mistakes[0]
        secret, guess = first.case.split()
        right = (
            "{} {}".format(*first.right) if style == "counts" else plain_marks(first.right, style == "kata")
        )
        report += [
            f"{len(mistakes):,} of {len(answers):,} answers are wrong. The simplest case:",
            f"  secret    {secret}\n  guess     {guess}\n  expected  {right}",
            f"  got       {first.answer[:80] or '(an empty line)'}",
            f"Likely cause: {_cause(mistakes, style)}.",
        ]
    return not report, "\n".join(report) or f"All {len(questions):,} cases agree."


def _judge(case: str, answer: str, style: str) -> Mistake | None:
    right = mark(*case.split())
    if style == "counts":
        given, in_order = counts(answer), True
    else:
        letters = signs(answer)
        given = None if letters is None else Marks(letters.count("p"), letters.count("m"))
        in_order = "mp" not in (letters or "")
    return None if given == right and in_order else Mistake(case, answer, right, given)


def _cause(mistakes: list[Mistake], style: str) -> str:
    """Explains the first mistake, using the others to tell similar faults apart."""
    _, _, right, given = mistakes[0]
    if given is None:
        return f"the answer is not in the {style} format; see --format, and print nothing but answers"
    if given == right:
        return "marks in guess order. Exact marks come first, so that their order gives nothing away"
    if all(each.given == each.right[::-1] for each in mistakes):
        return "exact and misplaced are swapped"
    too_many = [each for each in mistakes if each.given and sum(each.given) > sum(each.right)]
    if sum(given) > sum(right) and any(each.right.exact == 0 for each in too_many):
        return "a duplicate counted twice. Each peg of the secret pairs with at most one peg of the guess"
    if sum(given) > sum(right):
        return "exact matches not taken first, so a duplicate is counted twice. Pair the exact pegs first"
    if sum(given) == sum(right) and given.exact < right.exact:
        return "exact matches not taken first. Pair all exact pegs before any misplaced one"
    return "pairs are missed. A colour that is twice in both codes makes two pairs"
