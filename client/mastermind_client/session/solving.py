"""Holds a puzzle as it is being solved: the notes, the help so far, and the way up the ladder."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from mastermind_shared import Row, Rules, parse_code
from mastermind_shared.text import plural
from mastermind_solver.fitting import misfit
from mastermind_solver.phrases import ORDINALS
from mastermind_solver.puzzles import ENOUGH, LADDER, kind_of, new_seed
from mastermind_solver.puzzles.make import explain, puzzles
from mastermind_solver.results import Explanation, Fact, Level, Step

from ..plan import Plan
from ..storage import files
from ..storage.puzzles import Begun, Progress, recall, remember


class Said(NamedTuple):
    text: str
    cites: tuple[int, ...] = ()


def is_noted(step: Step, notes: Sequence[str]) -> bool:
    """Says whether the notes have what a step shows: its places or, if it has none, its counts."""

    def has(fact: Fact) -> bool:
        if fact.place:
            return set(notes[fact.place - 1]) <= set(fact.symbols or "")
        could = sum((fact.symbol or "") in each for each in notes)
        return notes.count(fact.symbol) >= (fact.min or 0) and could <= (fact.max or 0)

    return all(map(has, [fact for fact in step.facts if fact.place] or step.facts))


def shown_by(steps: Sequence[Step], rules: Rules) -> list[str]:
    """Returns the symbols that these steps leave for each place."""
    left = {fact.place: fact.symbols for step in steps for fact in step.facts}
    return [left.get(place + 1) or rules.symbols for place in range(rules.pegs)]


class Solving:
    """Making or opening a puzzle can take seconds, and raises a `MastermindError` if there is none."""

    def __init__(self, puzzle: Explanation, dealt: bool = False) -> None:
        """Only a puzzle that is `dealt` moves the player's place on the ladder. One from a link does not."""
        rules = puzzle.rules
        self.puzzle, self.kind, self._dealt = puzzle, kind_of(rules, puzzle.level), dealt
        self.trouble = ""  # with saving
        self.done = False  # since it was opened, so that an old one can be tried again
        self._looking: int | None = None  # the step that help has pointed to, without giving its reason
        kept = recall().find(rules, puzzle.rows)
        sound = kept and len(kept.notes) == rules.pegs
        self.begun = kept if kept and sound else Begun(rules, puzzle.rows, shown_by((), rules))
        self._save()

    @classmethod
    def of_rows(cls, rules: Rules, rows: Sequence[Row]) -> Self:
        return cls(explain(rules, rows))

    @classmethod
    def of_kind(cls, rules: Rules, level: Level, afresh: bool = False) -> Self:
        """Returns the unsolved puzzle of that kind, or else a new one."""
        progress = recall()
        kept = None if afresh else progress.find(rules, progress.dealt.get(kind_of(rules, level)))
        rows = kept.rows if kept and not kept.is_over else next(puzzles(rules, level, new_seed())).rows
        return cls(explain(rules, rows), dealt=True)

    @classmethod
    def for_plan(cls, plan: Plan) -> Self:
        if plan.rows:
            return cls.of_rows(plan.terms.rules, plan.rows)
        if plan.rules or plan.puzzle_level:
            return cls.of_kind(plan.terms.rules, plan.puzzle_level or "easy")
        return cls.on_rung(recall().rung)

    @classmethod
    def on_rung(cls, rung: int) -> Self:
        return cls.of_kind(*LADDER[rung % len(LADDER)][1:])

    def another(self) -> Self:
        return self.of_kind(self.puzzle.rules, self.puzzle.level or "easy", afresh=True)

    @property
    def rung(self) -> int | None:
        return next(
            (n for n, rung in enumerate(LADDER) if kind_of(rung.rules, rung.level) == self.kind), None
        )

    @property
    def title(self) -> str:
        level = f"A puzzle, {self.puzzle.level}" if self.puzzle.level else "A puzzle"
        return level if self.rung is None else f"Puzzle level {self.rung + 1}: {LADDER[self.rung].name}"

    @property
    def next_rung(self) -> int | None:
        """Returns the rung to suggest, once enough have been solved on this one."""
        ready = self.rung is not None and recall().solved.get(self.kind, 0) >= ENOUGH
        return self.rung + 1 if ready and self.rung is not None and self.rung + 1 < len(LADDER) else None

    def note(self, place: int, symbols: str) -> None:
        self.begun.notes[place] = "".join(each for each in self.puzzle.rules.symbols if each in symbols)
        self._save()

    def answer(self, typed: str) -> Said:
        """Raises `BadCode`."""
        code, begun = parse_code(typed, self.puzzle.rules), self.begun
        if wrong := misfit(code, self.puzzle.rows):
            return Said(wrong.text, (wrong.row,))
        first_time, begun.solved, self.done = not begun.solved, True, True
        self._clear_notes()  # so that the whole proof can be seen
        count = self._save(solved=first_time).solved.get(self.kind, 1)
        tally = f"{plural(count, 'puzzle')} like this" if first_time else "this one before"
        return Said(f"Yes! {code} fits every row. You have solved {tally}.")

    def help(self) -> Said:
        """Says where to look and then, when asked again, why. A step that the notes have is skipped."""
        puzzle, begun = self.puzzle, self.begun
        for place, symbol in enumerate(puzzle.answer or ""):
            if symbol not in begun.notes[place]:
                self.note(place, shown_by(puzzle.steps[: begun.told], puzzle.rules)[place])
                return Said(
                    f"Your notes for the {ORDINALS[place]} place crossed out too much, so they start again."
                )
        steps = enumerate(puzzle.steps)
        index = next((n for n, step in steps if n >= begun.told and not is_noted(step, begun.notes)), None)
        if index is None:
            done = all(len(each) == 1 for each in begun.notes)
            return Said(
                "The notes leave one code. Enter it!" if done else "From here, try codes against every row."
            )
        step = puzzle.steps[index]
        if self._looking != index:
            self._looking = index
            return Said(step.look, step.cites)
        begun.told = index + 1
        both = zip(begun.notes, shown_by(puzzle.steps[: begun.told], puzzle.rules), strict=True)
        begun.notes = ["".join(each for each in noted if each in left) for noted, left in both]
        self._save()
        return Said("\n".join(step.chain or [step.text]), step.cites)

    def start_again(self) -> None:
        self._clear_notes()
        self._save()

    def _clear_notes(self) -> None:
        self.begun.notes, self.begun.told, self._looking = shown_by((), self.puzzle.rules), 0, None

    def _save(self, solved: bool = False) -> Progress:
        progress = recall()  # Another terminal may have changed it.
        progress.put(self.begun)
        if self._dealt:
            progress.dealt[self.kind] = self.begun.rows
            progress.rung = progress.rung if self.rung is None else self.rung
        progress.solved[self.kind] = progress.solved.get(self.kind, 0) + solved
        try:
            remember(progress)
        except OSError as error:
            self.trouble = f"Your progress cannot be saved ({files.trouble(error)})."
        return progress


def ladder_lines() -> list[str]:
    solved = recall().solved
    counts = (solved.get(kind_of(rung.rules, rung.level), 0) for rung in LADDER)
    return [
        rung.name + (f" ({count} solved)" if count else "")
        for rung, count in zip(LADDER, counts, strict=True)
    ]
