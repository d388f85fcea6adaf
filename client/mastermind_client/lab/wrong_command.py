"""Notices a bot that was given to `check`, or a marker to `bench`, by asking it the other's question."""

from mastermind_shared import Rules
from mastermind_shared.command import shell_join
from mastermind_shared.rows import is_code

from .marker.output import read_answer
from .runner.program import Program

PATIENCE = 3  # seconds; the report is complete without this


def advice_if_a_bot(program: Program) -> list[str]:
    is_a_bot = is_code(_answer(program, ""), Rules.of())
    return [_advice(program, "a bot, not a marker", command="bench")] if is_a_bot else []


def advice_if_a_marker(program: Program) -> list[str]:
    answer = _answer(program, "rygc rygc")
    is_a_marker = answer and any(read_answer(answer, style) for style in ("kata", "dots", "counts"))
    return [_advice(program, "a marker, not a bot", command="check")] if is_a_marker else []


def _answer(program: Program, question: str) -> str:
    run = program._replace(timeout=min(program.timeout, PATIENCE)).ask([question])
    answered = run.ending == "finished" and run.read_input and len(run.lines) == 1
    return run.lines[0] if answered else ""


def _advice(program: Program, what: str, command: str) -> str:
    return f"This looks like {what}. Try: mastermind-lab {command} -- {shell_join(program.command)}"
