"""Runs `mastermind-lab assist`, which gives hints for a game on a real board."""

import re
from string import ascii_lowercase
from typing import TextIO

from mastermind_shared import BadCode, Row, Rules
from mastermind_shared.codes import words_in
from mastermind_shared.command import open_input, read_line
from mastermind_shared.rows import parse_row
from mastermind_shared.rules import COLOURS
from mastermind_shared.text import plural
from mastermind_solver import check_size
from mastermind_solver.advice import Contradiction, hint, remaining

from ..text import words
from ..text.pegs import show_rows

HELP = """\
  1,2             the marks for the suggested guess: exact, then misplaced
  GUESS=1,2       the guess that you really played, and its marks
  fix 2 1,0       correct the marks of row 2 (or the whole row: fix 2 GUESS=1,0)
  undo            take back the last row
  quit"""
BY_COLOUR = (
    "This game has digits. For colours, start again with --rules board,"
    ' or name your own set\'s, as in --symbols "red blue green yellow black white".'
)
# After a count, as in "1 black", a colour is a kind of mark. But "fix 1 black ..." names a row.
_PEG_NAME = re.compile(r"(?:(?<=fix \d )|(?<!\d)(?<!\d ))\b[^\W\d]+")


def letters_for(symbols: str | None) -> dict[str, str]:
    """Gives each colour a letter, if the symbols are a real set's colours by name.

    >>> letters_for("black, blue, brown"), letters_for("rygb")
    ({'black': 'l', 'blue': 'b', 'brown': 'r'}, {})
    """
    names = words_in(symbols or "")
    are_words = all(len(name) > 2 and name.isalpha() for name in names)
    if len(names) < 2 or not are_words:
        return {}
    letters = {name: letter for letter, name in COLOURS.items() if name in names}
    for name in names:
        free = (
            letter for letter in name + ascii_lowercase if letter.isascii() and letter not in letters.values()
        )
        letters.setdefault(name, next(free))
    return {name: letters[name] for name in names}


def assist(rules: Rules, letters: dict[str, str]) -> None:
    """Runs until the code is found. `letters` are those of any colours that were given by name."""
    check_size(rules)
    key = ", ".join(f"{letter} is {name}" for name, letter in letters.items())
    if letters:
        about = f"The secret is {rules.pegs} pegs, by name or by letter: {key}."
    else:
        about = words.rules_in_full(rules)
    print(f"{about} After each guess, type one of:\n{HELP}")
    names = {letter: name for name, letter in letters.items()}
    rows: list[Row] = []
    typed = open_input()
    while not _is_won(rules, rows):
        print("", *show_rows(rows, rules), sep="\n")
        try:
            advice = hint(rules, rows)
            suggestion = advice.code
            print(advice)
            if names:
                print(f"{suggestion} is {' '.join(names[letter] for letter in suggestion)}.")
        except Contradiction as conflict:
            suggestion = None
            print(words.sentence(str(conflict)), "Correct a row with: fix ROW EXACT,MISPLACED")
        changed = _ask(typed, rules, rows, suggestion, letters)
        if changed is None:
            return
        rows = changed
    print(f"Congratulations! {rows[-1].code} is the secret, found in {plural(len(rows), 'guess')}.")


def _is_won(rules: Rules, rows: list[Row]) -> bool:
    """A winning row that contradicts the others has to be corrected first."""
    return bool(rows) and rows[-1].exact == rules.pegs and remaining(rules, rows) > 0


def _ask(
    typed: TextIO, rules: Rules, rows: list[Row], suggestion: str | None, letters: dict[str, str]
) -> list[Row] | None:
    """Reads until a line is valid, and returns the rows as it leaves them, or None to stop."""
    while True:
        print("Marks:" if suggestion else "Fix:", end=" " if typed.isatty() else "\n", flush=True)
        line = read_line(typed)
        while line.isspace() and not typed.isatty():
            line = read_line(typed)
        text = line.strip().lstrip("/").lower()
        if not line or text in ("quit", "q", "exit"):
            return None
        if text == "help":
            print(HELP)
            continue
        in_letters = _PEG_NAME.sub(lambda name: letters.get(name[0], name[0]), text)
        try:
            return _edit(rules, rows, suggestion, in_letters)
        except BadCode as error:
            colours_typed = sum(word in COLOURS.values() for word in words_in(text))
            # Two of them may be marks, as in "1 red 1 white".
            wants_colours = rules.symbols.isdigit() and colours_typed > 2
            reason = BY_COLOUR if wants_colours else words.sentence(str(error))
            print(f"{reason} (Type help for more.)")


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
