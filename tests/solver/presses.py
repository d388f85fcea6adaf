"""Checks presses as a person would, with only the lit rows and the notes."""

import re

from mastermind_solver.presses import MOST_WORDS
from tests.solver.brute import every_code, fitting, marked
from tests.solver.sentences import NUMBERS, claims_in


def holds(fact, code):
    if fact.place:
        return code[fact.place - 1] in fact.symbols
    return fact.min <= code.count(fact.symbol) <= fact.max


def is_true(note, code):
    pegs = code[note.place - 1] if note.place else code
    return note.min <= pegs.count(note.symbol) <= note.max


def having(notes, codes):
    return [code for code in codes if all(is_true(note, code) for note in notes)]


class Notes:
    """Holds a line for each place and each symbol, as a screen does."""

    def __init__(self, rules, lines=()):
        self.rules = rules
        self.lines = dict(lines)

    def after(self, facts):
        return Notes(self.rules, self.lines | {fact.place or fact.symbol: fact for fact in facts})

    def codes(self):
        return [code for code in every_code(self.rules) if all(holds(f, code) for f in self.lines.values())]

    def show(self, note):
        """Says whether one line has it, with no reasoning."""
        line = self.lines.get(note.place or note.symbol)
        if note.place:
            left = line.symbols if line else self.rules.symbols
            return set(left) <= {note.symbol} if note.min else note.symbol not in left
        least, most = (line.min, line.max) if line else (0, self.rules.pegs if self.rules.repeats else 1)
        return note.min <= least and most <= note.max


def earns_a_mark(secret, row, place, counted):
    if counted == "exact":
        return secret[place] == row.code[place]
    return secret.count(row.code[place]) >= row.code[: place + 1].count(row.code[place])


def check_lights(press, rows, *, before, after):
    """A peg that is drawn as earning a mark, or as earning none, does so in every code that is left."""
    for lit in press.rows:
        row = rows[lit.row - 1]
        for place, light in enumerate(lit.pegs):
            codes = {"earns": before, "fails": before, "must": after, "cannot": after}.get(light, [])
            earns = light in ("earns", "must")
            assert all(earns_a_mark(code, row, place, lit.counted) == earns for code in codes), press


def check_words(press, rows):
    assert len(press.text.split()) <= MOST_WORDS and press.text[0].isupper(), press.text
    assert re.sub("[●○]", "", press.text).isascii()
    named = {
        int(n)
        for found in re.findall(r"[Rr]ows? (\d+)(?: and (\d+) (?:share|have))?", press.text)
        for n in found
        if n
    }
    lit = {each.row for each in press.rows}
    assert named <= lit if press.supposed and not press.pencil else named == lit, press.text
    for number, count, dots in re.findall(r"[Rr]ow (\d+) has (?:(\w+) ●|([●○]+|no marks))", press.text):
        marks = rows[int(number) - 1].marks
        assert NUMBERS.index(count) == marks.exact if count else dots == (marks.dots() or "no marks")


def check_deduction(press, rules, rows, notes):
    """What it takes from the notes is there, and with its lit rows that is enough for what it finds."""
    assert all(map(notes.show, press.given)), press
    lit = [rows[each.row - 1] for each in press.rows]
    before = having(press.given, every_code(rules))
    after = fitting(before, lit)
    check_lights(press, rows, before=before, after=after)
    if press.clash:
        assert not after, press
        return
    on_the_screen = fitting(notes.codes(), lit)
    assert all(holds(fact, code) for fact in press.facts for code in on_the_screen), press
    # The end of a supposition rests on all that was pencilled in, and so on all the notes.
    codes = on_the_screen if press.supposed and not press.pencil else after
    assert press.found and having(press.found, codes) == codes, press
    stated = claims_in(press.text.rpartition(" So ")[2])
    assert all(claim(code) for claim in stated for code in codes), press.text


def check_presses(rules, rows, presses):
    """Returns the notes at the end."""
    in_ink = Notes(rules)
    in_pencil = None
    for index, press in enumerate(presses):
        check_words(press, rows)
        assert press.picture
        if press.pencil and in_pencil is None:
            supposed = having(press.supposed, in_ink.codes())
            assert all(holds(fact, code) for fact in press.facts for code in supposed), press
            in_pencil = in_ink.after(press.facts)
        elif press.pencil:
            check_deduction(press, rules, rows, in_pencil)
            in_pencil = in_pencil.after(press.facts)
        else:
            assert in_pencil is None or presses[index - 1].clash
            check_deduction(press, rules, rows, in_ink)
            in_ink = in_ink.after(press.facts)
            in_pencil = None
    return in_ink


def check_trial(press, code, earlier):
    """A guess is laid over a row that it does not fit."""
    (lit,) = press.rows
    row = earlier[lit.row - 1]
    would = marked(code, row.code).marks
    assert would != row.marks and lit.fits is False and press.picture[0].text == code
    dots = [marks.dots() or "no marks" for marks in (would, row.marks)]
    assert press.text.removeprefix("No. ") in (
        f"If {code} were the secret, row {lit.row} would get {dots[0]}, but it got {dots[1]}.",
        row.code == code and f"{code} was already played in row {lit.row}, so it could tell nothing new.",
    )
