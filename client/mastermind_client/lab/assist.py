"""`mastermind-lab assist`, which gives hints for a game on a real board."""

import re
from typing import TextIO

from mastermind_shared import BadCode, Row, Rules
from mastermind_shared.command import open_input, read_line
from mastermind_shared.rows import parse_row
from mastermind_shared.text import plural
from mastermind_solver import check_size
from mastermind_solver.advice import Contradiction, hint, remaining

from ..text import words
from ..text.pegs import show_code, show_marks

HELP = """\
  1,2             the marks for the suggested guess: exact, then misplaced
  GUESS=1,2       the guess that you really played, and its marks
  fix 2 1,0       correct the marks of row 2 (or the whole row: fix 2 GUESS=1,0)
  undo            take back the last row
  quit"""


def assist(rules: Rules) -> None:
    check_size(rules)
    print(f"{words.rules_in_full(rules)} After each guess, type one of:\n{HELP}")
    rows: list[Row] = []
    typed = open_input()
    while not (rows and rows[-1].exact == rules.pegs and remaining(rules, rows)):
        print()
        for turn, row in enumerate(rows, 1):
            print(f"{turn:2}. {show_code(row.code, rules)}  {show_marks(row.marks, rules)}")
        try:
            advice = hint(rules, rows)
            suggestion = advice.code
            print(advice)
        except Contradiction as conflict:
            suggestion = None
            print(words.sentence(str(conflict)), "Correct a row with: fix ROW EXACT,MISPLACED")
        changed = _ask(typed, rules, rows, suggestion)
        if changed is None:
            return
        rows = changed
    print(f"Congratulations! {rows[-1].code} is the secret, found in {plural(len(rows), 'guess')}.")


def _ask(typed: TextIO, rules: Rules, rows: list[Row], suggestion: str | None) -> list[Row] | None:
    """Reads until a line is valid, and returns the rows as it leaves them, or None to stop."""
    while True:
        print("Marks:" if suggestion else "Fix:", end=" " if typed.isatty() else "\n", flush=True)
        line = read_line(typed)
        text = line.strip().lstrip("/").lower()
        if not line or text in ("quit", "q", "exit"):
            return None
        try:
            return _edit(rules, rows, suggestion, text)
        except BadCode as error:
            print(HELP if text == "help" else f"{words.sentence(str(error))} (Type help for more.)")


def _edit(rules: Rules, rows: list[Row], suggestion: str | None, text: str) -> list[Row]:
    if text == "undo":
        return rows[:-1]
    if fix := re.fullmatch(r"fix\s+(\d{1,3})\s+(.+)", text):
        index = int(fix[1]) - 1
        if index not in range(len(rows)):
            raise BadCode(f"there is no row {fix[1]}")
        return [*rows[:index], parse_row(fix[2], rules, rows[index].code), *rows[index + 1 :]]
    if suggestion is None:
        raise BadCode("first correct a row, as in: fix 1 0,2")
    return [*rows, parse_row(text, rules, suggestion)]
