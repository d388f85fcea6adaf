"""Holds a puzzle as it is being solved: the notes, the help so far, and its place on the ladder."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from mastermind_shared import Row, Rules, parse_code
from mastermind_shared.text import plural
from mastermind_solver.fitting import misfit
from mastermind_solver.phrases import ORDINALS
from mastermind_solver.presses import Fact, Press, rows_lit
from mastermind_solver.puzzles import ENOUGH, LADDER, kind_of
from mastermind_solver.puzzles.make import explain
from mastermind_solver.results import Explanation, Step

from ..storage import files
from ..storage.puzzles import Begun, Progress, recall, remember


class Said(NamedTuple):
    text: str
    cites: tuple[int, ...] = ()


def is_noted(step: Step, notes: Sequence[str]) -> bool:
    """Says whether the notes have what a step shows. A count must be plain from their places."""

    def has(fact: Fact) -> bool:
        if fact.place:
            return set(notes[fact.place - 1]) <= set(fact.symbols or "")
        certain = notes.count(fact.symbol)
        possible = sum((fact.symbol or "") in each for each in notes)
        return certain >= (fact.min or 0) and possible <= (fact.max or 0)

    return all(map(has, step.facts))


def shown_by(steps: Sequence[Step], rules: Rules) -> list[str]:
    """Returns the symbols that these steps leave for each place."""
    left = {fact.place: fact.symbols for step in steps for fact in step.facts}
    return [left.get(place + 1) or rules.symbols for place in range(rules.pegs)]


class Solving:
    def __init__(self, puzzle: Explanation, *, dealt: bool = False) -> None:
        """Only a puzzle that is `dealt` moves the player's place on the ladder. One from a link does not."""
        rules = puzzle.rules
        self.puzzle = puzzle
        self.kind = kind_of(rules, puzzle.level)
        self.trouble = ""  # with saving
        self.done = False  # since it was opened, so that an old one can be tried again
        self._dealt = dealt
        self._telling: int | None = None  # the step that help has begun on
        self._presses: list[Press] = []  # what it has still to say of that step
        self._warned_of: tuple[int, str] | None = None  # a place, and its notes that are wrong
        kept = recall().find(rules, puzzle.rows)
        if kept and len(kept.notes) == rules.pegs:
            self.begun = kept
            # An earlier release may have had another proof, of which the same number of steps told more.
            while kept.told and not self._has_places_of(puzzle.steps[: kept.told]):
                kept.told -= 1
        else:
            self.begun = Begun(rules, puzzle.rows, notes=shown_by((), rules))
        self._save()

    @classmethod
    def of_rows(cls, rules: Rules, rows: Sequence[Row]) -> Self:
        return cls(explain(rules, rows))

    @property
    def rung(self) -> int | None:
        kinds = [kind_of(rung.rules, rung.level) for rung in LADDER]
        return kinds.index(self.kind) if self.kind in kinds else None

    @property
    def title(self) -> str:
        if self.rung is not None:
            return f"Puzzle level {self.rung + 1}: {LADDER[self.rung].name}"
        return f"A puzzle, {self.puzzle.level}" if self.puzzle.level else "A puzzle"

    @property
    def next_rung(self) -> int | None:
        """Returns the rung to suggest, once enough have been solved on this one."""
        if self.rung is None or self.rung + 1 == len(LADDER):
            return None
        return self.rung + 1 if recall().solved.get(self.kind, 0) >= ENOUGH else None

    def note(self, place: int, symbols: str) -> None:
        self.begun.notes[place] = "".join(each for each in self.puzzle.rules.symbols if each in symbols)
        self._save()

    def answer(self, typed: str) -> Said:
        """Raises `BadCode`."""
        code = parse_code(typed, self.puzzle.rules)
        if wrong := misfit(code, self.puzzle.rows):
            return Said(wrong.text, cites=(wrong.row,))
        first_time = not self._is_solved(recall())
        self.begun.solved = True
        self.done = True
        self._clear_notes()  # Then the whole proof can be seen.
        count = self._save(newly_solved=first_time).solved[self.kind]
        tally = f"{plural(count, 'puzzle')} like this" if first_time else "this one before"
        return Said(f"Yes! {code} fits every row. You have solved {tally}.")

    def help(self) -> Said:
        """Says where to look and then why, a deduction at a time. A step that the notes have is skipped."""
        if mended := self._mend_notes():
            return mended
        if not self._presses:
            self._telling = self._next_step()
            if self._telling is None:
                if all(len(each) == 1 for each in self.begun.notes):
                    return Said("The notes leave one code. Enter it!")
                return Said("From here, try codes against every row.")
            step = self.puzzle.steps[self._telling]
            self._presses = list(step.presses)
            if step.kind != "suppose":  # Its first press is its question.
                return Said(step.look, step.cites)
        press = self._presses.pop(0)
        if not press.pencil:
            self._take_down(press)
        return Said(press.text, rows_lit([press]))

    def _take_down(self, press: Press) -> None:
        notes = self.begun.notes
        for fact in press.facts:
            if fact.place:
                noted = notes[fact.place - 1]
                notes[fact.place - 1] = "".join(each for each in noted if each in (fact.symbols or ""))
        if self._telling is not None and not self._presses:
            self.begun.told = self._telling + 1
        self._save()

    def _has_places_of(self, steps: Sequence[Step]) -> bool:
        both = zip(self.begun.notes, shown_by(steps, self.puzzle.rules), strict=True)
        return all(set(noted) <= set(left) for noted, left in both)

    def _mend_notes(self) -> Said | None:
        """Warns of notes that have crossed out a place's answer and, if asked again, starts them again."""
        for place, symbol in enumerate(self.puzzle.answer or ""):
            if symbol not in self.begun.notes[place]:
                notes = f"Your notes for the {ORDINALS[place]} place"
                line = place, self.begun.notes[place]
                if line != self._warned_of:
                    self._warned_of = line
                    return Said(f"{notes} cross out too much. Fix them, or ask again to start them again.")
                self._warned_of = None
                self.note(place, self._shown_so_far()[place])
                return Said(f"{notes} start again.")
        return None

    def _next_step(self) -> int | None:
        for index, step in enumerate(self.puzzle.steps):
            if index >= self.begun.told and not is_noted(step, self.begun.notes):
                return index
        return None

    def _shown_so_far(self) -> list[str]:
        return shown_by(self.puzzle.steps[: self.begun.told], self.puzzle.rules)

    def start_again(self) -> None:
        self._clear_notes()
        self._save()

    def _clear_notes(self) -> None:
        self.begun.notes = shown_by((), self.puzzle.rules)
        self.begun.told = 0
        self._telling = None
        self._presses = []

    def _is_solved(self, progress: Progress) -> bool:
        """Says whether this puzzle has been solved, here or in another terminal."""
        kept = progress.find(self.puzzle.rules, self.puzzle.rows)
        return self.begun.solved or (kept is not None and kept.solved)

    def _save(self, *, newly_solved: bool = False) -> Progress:
        progress = recall()  # Another terminal may have changed it.
        self.begun.solved = self._is_solved(progress)
        progress.put(self.begun)
        if self._dealt:
            progress.dealt[self.kind] = self.begun.rows
            if self.rung is not None:
                progress.rung = self.rung
        progress.solved.setdefault(self.kind, 0)
        if newly_solved:
            progress.solved[self.kind] += 1
        try:
            if aside := remember(progress):
                self.trouble = f"Your earlier progress was damaged, so it is set aside as {aside}."
        except OSError as error:
            self.trouble = f"Your progress cannot be saved ({files.trouble(error)})."
        return progress
