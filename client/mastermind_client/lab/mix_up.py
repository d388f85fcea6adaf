"""Noticing a bot that was given to `check`, or a marker to `bench`, by asking it the other's question."""

from mastermind_shared import Rules
from mastermind_shared.command import shell_join
from mastermind_shared.rows import is_code

from .habits import read
from .subject import Program

PATIENCE = 3  # seconds; the report is complete without this


def if_a_bot(program: Program) -> list[str]:
    answer = _answer(program, "")
    return _advice(program, "a bot, not a marker", "bench") * is_code(answer, Rules.of())


def if_a_marker(program: Program) -> list[str]:
    answer = _answer(program, "rygc rygc")
    marks = bool(answer) and any(read(answer, style) for style in ("kata", "dots", "counts"))
    return _advice(program, "a marker, not a bot", "check") * marks


def _answer(program: Program, question: str) -> str:
    run = program._replace(timeout=min(program.timeout, PATIENCE)).ask([question])
    return run.lines[0] if run.ending == "finished" and run.read_input and len(run.lines) == 1 else ""


def _advice(program: Program, what: str, command: str) -> list[str]:
    return [f"This looks like {what}. Try: mastermind-lab {command} -- {shell_join(program.command)}"]
