"""Runs as the coach's own process: it reads a question on each line, and prints a status and JSON."""

import faulthandler
import os
import sys
from collections.abc import Callable
from itertools import islice
from queue import SimpleQueue
from threading import Thread

import msgspec

from mastermind_shared import MastermindError

from . import Answer, Topic
from .question import Question, refusal

LONGEST_THOUGHT = 60  # seconds on one question, after which this process ends
NICENESS = 10  # games come first, and yet a busy machine leaves it a tenth of a core


def _answer(question: Question) -> Answer:
    # Imported here, so that even loading NumPy happens at low priority.
    from mastermind_solver.advice import hint
    from mastermind_solver.debrief import debrief
    from mastermind_solver.nudge import with_nudge
    from mastermind_solver.puzzles.make import explain, puzzles
    from mastermind_solver.review import review_game

    rules = question.rules
    rows = question.rows
    answers: dict[Topic, Callable[[], object]] = {
        "hint": lambda: with_nudge(hint(rules, rows), rules, rows),
        "review": lambda: review_game(rules, rows),
        "puzzle": lambda: next(
            islice(puzzles(rules, question.level, question.seed), question.number - 1, None)
        ),
        "debrief": lambda: debrief(rules, question.secret, question.games),
        "explain": lambda: explain(rules, rows),
    }
    try:
        return 200, msgspec.json.encode(answers[question.topic]())
    except MastermindError as error:
        return refusal(400, error)


def _listen(source: int, lines: SimpleQueue[bytes]) -> None:
    """Reads the input, which ends when the server does, however it died. That ends even a long search."""
    with open(source, "rb") as questions:
        for line in questions:
            lines.put(line)
    os._exit(0)


def main() -> None:
    if sys.platform != "win32":  # where the server sets the priority
        os.nice(NICENESS)
    lines: SimpleQueue[bytes] = SimpleQueue()
    # On Windows, loading a library can wait for a read of standard input to end, so the pipe is moved.
    source = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    Thread(target=_listen, args=[source, lines], daemon=True).start()
    while line := lines.get():
        faulthandler.dump_traceback_later(LONGEST_THOUGHT, exit=True)
        status, body = _answer(msgspec.json.decode(line, type=Question))
        # Warnings share this pipe, so the answer begins a line of its own.
        sys.stdout.buffer.write(b"\n%d %b\n" % (status, body))
        sys.stdout.buffer.flush()
        faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    main()
