"""Finds a marker's answers in its output, even if badly formatted, and names the faults of format."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from mastermind_shared import Marks
from mastermind_shared.typed_marks import signs

MOST_STRAY_LINES = 20
_WORD = re.compile(r"[^\W\d]+")
_SIGN = re.compile(r"[^\s,;'\"()\[\]]")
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
    extra = len(lines) - asked
    if extra == 0:
        yield lines, None
    if 0 < extra <= MOST_STRAY_LINES:
        for before in range(extra + 1):
            stray = lines[0] if before else lines[asked]
            where = "before the first answer" if before else "after the last answer"
            what = f"an extra line, {stray[:60]!r}," if stray else "a blank line"
            yield lines[before : before + asked], f"it prints {what} {where}. Print nothing but answers"
    per_case, left_over = divmod(len(lines), asked)
    if per_case > 1 and left_over <= MOST_STRAY_LINES:
        for first in range(per_case + left_over):
            picked = lines[first::per_case][:asked]
            if len(picked) == asked:
                advice = "Print only the answer, and anything else to standard error"
                yield picked, f"it prints {per_case} lines for each case. {advice}"


def readings(lines: list[str], cases: Sequence[Case], style: str) -> Iterator[tuple[list[Given], str | None]]:
    """Yields each way to read the lines as marks, with what is then wrong with their format."""
    if given := _read_all(lines, style):
        yield given, None
        return
    other_style = "kata" if style == "counts" else "counts"
    for written in style, other_style:
        for texts, text_fault in _without_text(lines, cases, written):
            if given := _read_all(texts, written):
                faults = [text_fault] if text_fault else []
                if written != style:
                    what = "numbers" if written == "counts" else "signs"
                    faults.append(f"it prints {what}, so use --format {written}")
                yield given, "; and ".join(faults) or None
    numbers = [" ".join(re.findall(r"\b\d{1,2}\b", line)) for line in lines]
    if given := _read_all(numbers, "counts"):
        yield given, "it prints words with its numbers. Print just the two numbers, and use --format counts"
    for token in _WORD, _SIGN:
        yield from _in_own_signs([token.findall(line) for line in lines], cases, style)


def _in_own_signs(
    answers: list[list[str]], cases: Sequence[Case], style: str
) -> Iterator[tuple[list[Given], str]]:
    """Learns the program's own words or signs from two cases, and yields that reading if it is all right."""
    pairs = list(zip(answers, cases, strict=True))
    with_exact = next(tokens for tokens, case in pairs if case.right.exact)
    with_only_misplaced = next(tokens for tokens, case in pairs if case.right == (0, 2))
    if not with_exact or not with_only_misplaced:
        return
    exact = with_exact[0]
    misplaced = with_only_misplaced[0]
    are_the_usual_signs = signs(exact) and signs(misplaced)
    if are_the_usual_signs:
        return
    given = [Given(Marks(tokens.count(exact), tokens.count(misplaced))) for tokens in answers]
    if all(each.marks == case.right for each, case in zip(given, cases, strict=True)):
        wanted = "two numbers" if style == "counts" else "p and m, or X and O"
        yield given, f"it writes {exact} for exact and {misplaced} for misplaced. Use {wanted}"


def run_together(lines: list[str], cases: Sequence[Case]) -> bool:
    """Returns whether these are the right marks, with line breaks missing or in other places."""
    output = " ".join(lines)
    if signs(output) == "".join(sign for case in cases for sign in case.right.kata()):
        return True
    digits = re.sub(r"\D", "", output)
    pairs = [f"{case.right.exact}{case.right.misplaced}" for case in cases]
    skipping_no_marks = [pair for pair in pairs if pair != "00"]
    return digits in ("".join(pairs), "".join(skipping_no_marks))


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
    """Yields the lines as they are, and then without the case or the label that each begins with."""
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
