"""Compares a marker's answers with ours, and writes the report."""

import re
from collections.abc import Iterator
from functools import cache
from random import Random
from typing import NamedTuple

from mastermind_shared import Marks, Rules
from mastermind_shared.codes import random_code
from mastermind_shared.marking import count_pairs
from mastermind_shared.rows import is_code
from mastermind_shared.text import plural

from ...text.pegs import plain_marks
from ..runner.failures import (
    debug_lines,
    explain_failure,
    explain_failure_at_end,
    fails_at_end,
    only_after_others,
    shown,
)
from ..runner.program import Program
from ..wrong_command import advice_if_a_bot
from .mistakes import Answer, mistakes_in
from .output import Case, Given, layouts, read_answer, readings, run_together

RIGHT_BUT = "Its answers are right, but {}."
LIKELY_CAUSE = "Likely cause"
PROTOCOL = "A marker reads a secret and a guess from each line, and prints only their marks, with no prompt."
NEXT_STEP = "Next, write a bot: mastermind-lab starter bot"


@cache
def cases_for(rules: Rules) -> list[Case]:
    """Returns every pattern of equal and unequal pegs, the simplest first, and then some random cases."""
    # A pattern is a secret and then a guess. Each peg repeats a colour before it, or takes the next new one.
    patterns = [""]
    for _ in range(2 * rules.pegs):
        patterns = [start + peg for start in patterns for peg in rules.symbols[: len(set(start)) + 1]]
    patterns.sort(key=lambda pattern: len(set(pattern)))
    random = Random(0)
    patterns += [random_code(rules, random) + random_code(rules, random) for _ in range(500)]
    pairs = [(pattern[: rules.pegs], pattern[rules.pegs :]) for pattern in patterns]
    return [
        Case(secret, guess, Marks(*count_pairs(secret, guess)))
        for secret, guess in pairs
        if is_code(secret, rules) and is_code(guess, rules)
    ]


def check(command: list[str], style: str, timeout: float, repeats: bool = True) -> tuple[bool, str]:
    """Returns whether the program is right, and a report."""
    cases = cases_for(Rules.of("classic" if style == "dots" else "kata", repeats=repeats))
    program = Program(command, timeout)
    questions = [case.line for case in cases]
    run = program.ask(questions)
    if fails_at_end(program, run, len(cases)):
        report = _faults(program, run.lines, cases, style) or ["Its answers are right."]
        report += explain_failure_at_end(run)
    elif run.ending != "finished" or not run.lines:
        report = explain_failure(program, run, questions, noun="case", starter="marker")
    else:
        report = _faults(program, run.lines, cases, style)
        if report and not run.read_input:
            report = [
                "The program printed something, but did not read standard input.",
                "Each case is a line of it; `mastermind-lab starter marker` has the loop.",
            ]
    if not report:
        return True, f"All {len(cases):,} cases agree. {NEXT_STEP}"
    ended_by_itself = run.ending in ("finished", "crashed")
    printed_marks = any(read_answer(line, style) for line in run.lines)
    if ended_by_itself and not printed_marks:
        report = advice_if_a_bot(program) or report  # The rest would blame code that is right.
    return False, "\n".join(report)


class _Reading(NamedTuple):
    lines: list[str]  # one for each case
    given: list[Given]
    wrong: list[int]
    format_faults: list[str]
    as_asked: bool  # they are plainly answers, and not debugging or blank lines


def _readings(lines: list[str], cases: list[Case], style: str) -> Iterator[_Reading]:
    for picked, layout_fault in layouts(lines, len(cases)):
        has_content = bool(re.search(r"[\w\[●○]", "".join(picked)))
        for given, writing_fault in readings(picked, cases, style):
            yield _Reading(
                lines=picked,
                given=given,
                wrong=[index for index, case in enumerate(cases) if not _agrees(given[index], case)],
                format_faults=[fault for fault in (layout_fault, writing_fault) if fault],
                as_asked=has_content and not writing_fault,
            )


def _agrees(given: Given, case: Case) -> bool:
    exact_come_first = "mp" not in given.order
    return given.marks == case.right and exact_come_first


def _faults(program: Program, lines: list[str], cases: list[Case], style: str) -> list[str]:
    """Says what is wrong, reading the output in the format asked for or else in the kindest way."""
    found = list(_readings(lines, cases, style))
    if not found:
        return _unreadable(program, lines, cases, style)
    picked, given, wrong, format_faults, _ = min(found, key=lambda each: (not each.as_asked, len(each.wrong)))
    if not wrong:
        return [RIGHT_BUT.format("; and ".join(format_faults))] if format_faults else []
    if set(picked) == {"None"}:
        causes = ["it prints None, so its function is missing a return statement"]
    else:
        causes = _causes(given, cases)
    if not causes and len(lines) != len(cases):  # nothing shows that these are the lines that it meant
        return _unreadable(program, lines, cases, style)
    return [
        f"{len(wrong):,} of {len(cases):,} answers are wrong. The simplest case:",
        _case(cases[wrong[0]], picked[wrong[0]], style),
        *(f"{LIKELY_CAUSE}: {cause}{'' if cause.endswith('?') else '.'}" for cause in causes),
        *(f"Also, {fault}." for fault in format_faults),
        *_retry_alone(program, cases[wrong[0]], style),
    ]


def _causes(given: list[Given], cases: list[Case]) -> list[str]:
    answers = [Answer(*case, given=each.marks) for case, each in zip(cases, given, strict=True)]
    causes = []
    if any(each.given != each.right for each in answers):
        causes += mistakes_in(answers)
    if any("mp" in each.order for each in given):
        mixed = any("pm" in each.order for each in given)
        fault = "marks are in the order of the pegs" if mixed else "misplaced marks come first"
        causes.append(f"{fault}. Put the exact marks first, so that the order gives nothing away")
    return causes


def _unreadable(program: Program, lines: list[str], cases: list[Case], style: str) -> list[str]:
    count = f"it printed {plural(len(lines), 'line')} for {len(cases):,} cases"
    if len(lines) == len(cases):
        index = next(index for index, line in enumerate(lines) if read_answer(line, style) is None)
        return [
            f"An answer is not in the {style} format (see --format):",
            _case(cases[index], lines[index], style),
            *_retry_alone(program, cases[index], style),
        ]
    if run_together(lines, cases):
        return [RIGHT_BUT.format(f"{count}. Each case needs a line of its own, even one with no marks")]
    given = [read_answer(line, style) for line in lines]
    if all(each and each.marks == case.right for each, case in zip(given, cases, strict=False)):
        return [f"The program is right so far, but {count}. Answer each line until the input ends."]
    if len(lines) == 1 and given[0] and given[0].marks == cases[-1].right:
        return [f"The program answers only the last case: {count}. Is the print outside the loop?"]
    prints_other_things = len(lines) > len(cases) or None in given
    advice = " Print anything else to standard error." if prints_other_things else ""
    return [
        f"The answers cannot be matched to the cases: {count}. The first was: {shown(lines[0])}",
        f"Each case needs one line, even one with no marks.{advice}",
        PROTOCOL,
    ]


def _retry_alone(program: Program, case: Case, style: str) -> list[str]:
    """Runs the program on one case that it got wrong, and reports what that shows."""
    run = program.ask([case.line])
    given = read_answer(run.lines[0], style) if len(run.lines) == 1 else None
    report = [only_after_others("case")] if given and _agrees(given, case) else []
    return report + debug_lines(run, "that case")


def _case(case: Case, line: str, style: str) -> str:
    if style == "counts":
        right = f"{case.right.exact} {case.right.misplaced}"
    else:
        right = plain_marks(case.right, kata=style == "kata")
    fields = {"secret": case.secret, "guess": case.guess, "expected": right, "got": shown(line)}
    return "\n".join(f"  {name:10}{value}" for name, value in fields.items())
