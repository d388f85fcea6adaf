"""Explains why a program did not get through its input, and finds the line to blame."""

import re
import signal
import time
from bisect import bisect_left
from collections.abc import Callable, Sequence
from contextlib import suppress

from mastermind_shared.text import plural

from .program import MAX_TIMEOUT, Program, Run


def shown(line: str) -> str:
    return line.strip()[:80] or "(an empty line)"


def debug_lines(alone: Run, what: str) -> list[str]:
    """Quotes what a program wrote to standard error when it was given just one line."""
    if alone.ending != "finished" or not alone.errors:
        return []
    return [f"Its standard error, for {what}:", *_errors(alone)]


def only_after_others(noun: str) -> str:
    return (
        f"Given only that {noun}, it does not go wrong. Does it change a global variable?"
        f" Each {noun} is from a different game, so begin each one afresh."
    )


def fails_at_end(program: Program, run: Run, asked: int) -> bool:
    """Returns whether it was the end of the input that made it crash or hang, and not any line."""
    if run.ending not in ("crashed", "hung") or not run.lines or not run.read_input:
        return False
    if run.ending == "hung":
        return len(run.lines) == asked
    return _alike(program.ask([]), run)


def explain_failure_at_end(run: Run) -> list[str]:
    what = "never exits" if run.ending == "hung" else f"fails with {_status(run)}"
    return [f"When its input ends, the program {what}. Make it stop at the end of input.", *_errors(run)]


def explain_failure(
    program: Program,
    run: Run,
    questions: Sequence[str],
    noun: str,
    starter: str,
    about: Callable[[int], list[str]] = lambda _: [],
) -> list[str]:
    """Returns the report on a run that crashed, hung, flooded, or printed nothing.

    `noun` is what a line of input is called, and `about` says more of the one that is to blame.
    """
    reading = f"Each {noun} is a line of standard input; `mastermind-lab starter {starter}` has the loop."
    if run.ending == "flooded":
        return [
            f"The program floods its output: it was stopped after {plural(len(run.lines), 'line')}"
            f" for {plural(len(questions), noun)}. The last was: {shown(run.lines[-2:][0])}",
            f"Print one short line for each {noun}, with no prompt, and stop at the end of input.",
            reading,
        ]
    if run.ending == "finished":
        if run.read_input:
            return [f"The program read its input but printed nothing. Print one line for each {noun}."]
        return ["The program printed nothing, and did not read standard input.", reading]
    if run.ending == "crashed":
        report = [f"The program crashed with {_status(run)}.", *_errors(run)]
    else:
        silence = f"it printed no line for {program.timeout:g} second{'' if program.timeout == 1 else 's'}"
        report = [f"The program hangs, or is very slow: {silence}.", *_errors(run)]
    if not run.read_input:
        report.append("That was before it read any input.")
        if run.ending == "hung" or re.search("argv|args|Index", " ".join(run.errors)):
            report.append(reading)  # it seems to look for its input elsewhere
    else:
        report += _culprit(program, run, questions, noun, about)
    if run.ending == "hung":
        longer = f"--timeout {min(max(60, 6 * program.timeout), MAX_TIMEOUT):g}"
        report.append(
            f"If it is only slow, flush after each line, or put {longer} before the -- to wait longer."
        )
    return report


def _status(run: Run) -> str:
    with suppress(ValueError):
        return signal.Signals(-(run.status or 0)).name
    return f"exit status {run.status}"


def _errors(run: Run) -> list[str]:
    return [f"  | {line}" for line in run.errors]


def _alike(one: Run, other: Run) -> bool:
    return (one.ending, one.status, one.errors[-2:]) == (other.ending, other.status, other.errors[-2:])


def _culprit(
    program: Program, run: Run, questions: Sequence[str], noun: str, about: Callable[[int], list[str]]
) -> list[str]:
    """Finds the first line that makes it fail. Its output does not tell, as it may buffer or print more."""
    begun = time.monotonic()
    if _alike(idle := program.ask([]), run):
        return []
    hasty = program
    if run.ending == "hung":
        hasty = program._replace(timeout=min(program.timeout, 0.5 + 3 * (time.monotonic() - begun)))

    def fails(some: Sequence[str], asked: Program = hasty) -> bool:
        again = asked.ask(some)
        return again.ending == run.ending and not _alike(again, idle)

    first = min(len(run.lines), len(questions) - 1)
    if (first and fails(questions[:first], program)) or not fails([questions[first]]):
        first = bisect_left(range(len(questions) - 1), True, key=lambda last: fails(questions[: last + 1]))
        if not fails([questions[first]], program):
            if run.ending == "hung" or not fails(questions[: first + 1]):
                return []  # it may be slow, or fail at random
            return [f"It fails at this {noun}: {shown(questions[first])}", only_after_others(noun)]
    return [f"The {noun} that does it: {shown(questions[first])}", *about(first)]
