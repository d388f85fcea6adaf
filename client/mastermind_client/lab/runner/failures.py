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
    *,
    noun: str,
    starter: str,
    about: Callable[[int], list[str]] = lambda _: [],
) -> list[str]:
    """Returns the report on a run that crashed, hung, flooded, or printed nothing.

    `noun` is what a line of input is called, and `about` says more of the one that is to blame.
    """
    reading = f"Each {noun} is a line of standard input; `mastermind-lab starter {starter}` has the loop."
    if run.ending == "flooded":
        last_whole_line = run.lines[-2] if len(run.lines) > 1 else run.lines[0]
        return [
            f"The program floods its output: it was stopped after {plural(len(run.lines), 'line')}"
            f" for {plural(len(questions), noun)}. The last was: {shown(last_whole_line)}",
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
        looks_elsewhere = run.ending == "hung" or re.search("argv|args|Index", " ".join(run.errors))
        if looks_elsewhere:
            report.append(reading)
    else:
        report += _culprit(program, run, questions, noun, about)
    if run.ending == "hung":
        seconds = min(max(60, 6 * program.timeout), MAX_TIMEOUT)
        longer = f"--timeout {seconds:g}"
        report.append(
            f"If it is only slow, flush after each line, or put {longer} before the -- to wait longer."
        )
    return report


def _status(run: Run) -> str:
    with suppress(ValueError):  # A negative status is the signal that ended it.
        return signal.Signals(-(run.status or 0)).name
    return f"exit status {run.status}"


def _errors(run: Run) -> list[str]:
    return [f"  | {line}" for line in run.errors]


def _alike(one: Run, other: Run) -> bool:
    return (one.ending, one.status, one.errors[-2:]) == (other.ending, other.status, other.errors[-2:])


def _culprit(
    program: Program, run: Run, questions: Sequence[str], noun: str, about: Callable[[int], list[str]]
) -> list[str]:
    """Finds the first line that makes it fail.

    The likeliest is the one after its last answer. But it may buffer its output or print more than answers,
    so that line is checked, and if it is not the one, the first that fails is found by halving the input.
    """
    begun = time.monotonic()
    with_no_input = program.ask([])
    if _alike(with_no_input, run):
        return []
    impatient = program
    if run.ending == "hung":  # Waiting the whole timeout for each half would take minutes.
        start_up = time.monotonic() - begun
        impatient = program._replace(timeout=min(program.timeout, 0.5 + 3 * start_up))

    def fails(lines: Sequence[str], asked: Program = impatient) -> bool:
        again = asked.ask(lines)
        return again.ending == run.ending and not _alike(again, with_no_input)

    first = min(len(run.lines), len(questions) - 1)
    fails_earlier = first > 0 and fails(questions[:first], asked=program)
    if fails_earlier or not fails([questions[first]]):
        first = bisect_left(range(len(questions) - 1), True, key=lambda last: fails(questions[: last + 1]))
        fails_alone = fails([questions[first]], asked=program)
        if not fails_alone:
            if run.ending == "hung" or not fails(questions[: first + 1]):
                return []  # It may be slow, or fail at random.
            return [f"It fails at this {noun}: {shown(questions[first])}", only_after_others(noun)]
    return [f"The {noun} that does it: {shown(questions[first])}", *about(first)]
