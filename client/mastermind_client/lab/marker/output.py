"""Finds a marker's answers in its output, even if badly formatted, and names the faults of format."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from mastermind_shared import Marks
from mastermind_shared.rows import signs

_TWO_NUMBERS = re.compile(r"\W*?(-?\d{1,9})\W+?(-?\d{1,9})\W*|\W*(\d)(\d)\W*")


class Case(NamedTuple):
    secret: str
    guess: str
    right: Marks

    @property
    def line(self) -> str:
        return f"{self.secret} {self.guess}"


class Given(NamedTuple):
    marks: Marks
    order: str = ""  # p and m, as they came


def read_answer(line: str, style: str) -> Given | None:
    if style == "counts":
        found = _TWO_NUMBERS.fullmatch(line)
        return Given(Marks(*(int(number) for number in found.groups() if number))) if found else None
    letters = signs(line)
    return None if letters is None else Given(Marks(letters.count("p"), letters.count("m")), letters)


def layouts(lines: list[str], asked: int) -> Iterator[tuple[list[str], str | None]]:
    """Yields each way to pick one line for each case, with what is then wrong with the other lines."""
    extra, each = len(lines) - asked, len(lines) // asked
    if extra == 0:
        yield lines, None
    for before in range(extra + 1) if 0 < extra <= 20 else ():
        spare = lines[:before] + lines[before + asked :]
        where = "before the first answer" if before else "after the last answer"
        what = f"an extra line, {spare[0][:60]!r}," if spare[0] else "a blank line"
        yield lines[before : before + asked], f"it prints {what} {where}. Print nothing but answers"
    for first in range(each + len(lines) % asked) if each > 1 and len(lines) % asked <= 20 else ():
        if len(picked := lines[first::each][:asked]) == asked:
            advice = "Print only the answer, and anything else to standard error"
            yield picked, f"it prints {each} lines for each case. {advice}"


def readings(lines: list[str], cases: Sequence[Case], style: str) -> Iterator[tuple[list[Given], str | None]]:
    """Yields each way to read the lines as marks, with what is then wrong with their format."""
    if given := _read_all(lines, style):
        yield given, None
        return
    for written in style, "kata" if style == "counts" else "counts":
        for texts, text_fault in _without_text(lines, cases, written):
            if given := _read_all(texts, written):
                hint = f"it prints {'numbers' if written == 'counts' else 'signs'}, so use --format {written}"
                faults = text_fault, None if written == style else hint
                yield given, "; and ".join(filter(None, faults)) or None
    numbers = [" ".join(re.findall(r"\b\d{1,2}\b", line)) for line in lines]
    if given := _read_all(numbers, "counts"):
        yield given, "it prints words with its numbers. Print just the two numbers, and use --format counts"
    for pattern in r"[^\W\d]+", r"[^\s,;'\"()\[\]]":
        tokens = [re.findall(pattern, line) for line in lines]
        exact = next(each for each, case in zip(tokens, cases, strict=True) if case.right[0])
        misplaced = next(each for each, case in zip(tokens, cases, strict=True) if case.right == (0, 2))
        if exact and misplaced and not (signs(exact[0]) and signs(misplaced[0])):
            given = [Given(Marks(each.count(exact[0]), each.count(misplaced[0]))) for each in tokens]
            wanted = "two numbers" if style == "counts" else "p and m, or X and O"
            if all(each.marks == case.right for each, case in zip(given, cases, strict=True)):
                yield given, f"it writes {exact[0]} for exact and {misplaced[0]} for misplaced. Use {wanted}"


def run_together(lines: list[str], cases: Sequence[Case]) -> bool:
    """Returns whether these are the right marks, with line breaks missing or in other places."""
    output, rights = " ".join(lines), [case.right for case in cases]
    digits = re.sub(r"\D", "", output)
    return signs(output) == "".join("".join(right.kata()) for right in rights) or any(
        digits == "".join(f"{exact}{misplaced}" for exact, misplaced in some)
        for some in (rights, filter(any, rights))
    )


def _read_all(lines: list[str], style: str) -> list[Given] | None:
    given = []
    for line in lines:
        if (each := read_answer(line, style)) is None:
            return None
        given.append(each)
    return given


def _without_text(
    lines: list[str], cases: Sequence[Case], style: str
) -> Iterator[tuple[list[str], str | None]]:
    yield lines, None
    pairs = list(zip(lines, cases, strict=True))
    echoes = all(case.guess in line for line, case in pairs)
    if echoes:
        lines = [line.replace(case.secret, "", 1).replace(case.guess, "", 1) for line, case in pairs]
    shared = takewhile(lambda column: len(set(column)) == 1, zip(*lines, strict=False))
    start = "".join(column[0] for column in shared)
    # Marks that begin every answer are marks all the same, so take off as few words as will do.
    for word in re.finditer(r"^|\w+|[^\w\s]+", start):
        if _read_all([line[word.end() :] for line in lines], style):
            start = start[: word.end()]
            break
    if len(set(lines)) > 1 and (echoes or start):
        what = "the case" if echoes else repr(start.rstrip("[( ")[:60])
        yield [line[len(start) :] for line in lines], f"it prints {what} before each answer. Leave that out"
