"""What a pupil might write in each starter."""

from functools import cache

from .processes import run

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
