"""What a pupil might write in each starter, and how they run it."""

import sys
from functools import cache

from .processes import program, run

SMALL = "--pegs", "3", "--symbols", "1234"
_EXACT = {
    "python": "exact = sum(a == b for a, b in zip(secret, guess))",
    "javascript": "exact = [...secret].filter((peg, place) => peg === guess[place]).length;",
}
_WORK = {
    ("exact", "python"): _EXACT["python"],
    ("exact", "javascript"): _EXACT["javascript"],
    ("marker", "python"): _EXACT["python"]
    + "; misplaced = sum(min(secret.count(c), guess.count(c)) for c in set(guess)) - exact",
    ("marker", "javascript"): _EXACT["javascript"]
    + "for (const c of new Set(guess))"
    + "  misplaced += Math.min(secret.split(c).length, guess.split(c).length) - 1;"
    + "misplaced -= exact;",
    ("bot", "python"): "return next(c for c in CODES if all(mark(c, g) == marks for g, marks in rows))",
    ("bot", "javascript"): "return CODES.find((code) => rows.every((row) => {"
    "const marks = mark(code, row.guess);"
    "return marks.exact === row.exact && marks.misplaced === row.misplaced; }));",
}


@cache
def starter(kind, language):
    return run("mastermind-lab", "starter", kind, "--language", language).stdout


def filled_in(source, work, language):
    gap = f"{'#' if language == 'python' else '//'} Your code goes here."
    assert source.count(gap) == 1
    return source.replace(gap, _WORK[work, language])


def bench(*args):
    return run("mastermind-lab", "bench", *args)


def python(source):
    return "--", sys.executable, "-S", "-c", f"import os, subprocess, sys, time\n{source}"


def command_for(language, source, folder):
    file = folder / ("mine.py" if language == "python" else "mine.js")
    file.write_text(source)
    return "--", sys.executable if language == "python" else program("node"), file
