"""Takes a puzzle's answers and commands, line by line."""

from mastermind_shared import BadCode, MastermindError
from mastermind_shared.codes import read_pegs
from mastermind_solver.phrases import ORDINALS
from mastermind_solver.puzzles import LADDER

from ..session.commands import did_you_mean
from ..session.puzzle import Puzzles, SecondTry, ladder_lines
from ..session.solving import Solving
from ..text import puzzles, words
from ..text.pegs import show_rows, with_marks
from ..text.races import ordinal
from .view import View, numbered

HELP = """\
Type the code that fits every row, and press Enter.
  /hint         where to look; and again, why
  /note 2 135   note that the second place is 1, 3 or 5
  /notes        show the rows and your notes; /clear starts them again
  /next         another puzzle like this one
  /level [N]    see the ladder, or go to level N
  /link         this puzzle's link
  /quit         stop; the puzzle is kept"""
COMMANDS = "help", "hint", "note", "notes", "clear", "next", "level", "link", "quit"
NUMBERS = {word: n for n, name in enumerate(ORDINALS, 1) for word in (str(n), ordinal(n), name)}


class PuzzleLines(View[Puzzles]):
    async def _attend(self) -> None:
        """Runs until the player quits. A pipe, and a second try at a game's row, also end with the answer."""
        flow = self.flow
        await flow.until(lambda: flow.solving)
        ends_with_the_answer = isinstance(flow, SecondTry) or not self.interactive
        introduced = None
        while solving := flow.solving:
            if introduced is None:
                self.note(puzzles.how_to_solve(solving.puzzle.rules, solving.puzzle.remaining))
            if introduced is not solving:
                self._introduce(solving)
                introduced = solving
            line = await self.read(_prompt(solving))
            if line is None or line.lower() in ("/quit", "quit"):
                break
            await self._take(solving, line)
            if solving.done and ends_with_the_answer:
                break
        flow.leave()

    def _introduce(self, solving: Solving) -> None:
        self.note(f"\n{solving.title}. {words.sentence(puzzles.shape(solving.puzzle.rules))}")
        self.note("\n".join(filter(None, [_board(solving), solving.trouble, "Type /help for commands."])))

    async def _take(self, solving: Solving, line: str) -> None:
        try:
            if line.startswith("/"):
                await self._obey(solving, *line.lower().split())
            elif solving.done and not line:
                await self.flow.another()
            else:
                self.note(with_marks(solving.answer(line).text, solving.puzzle.rules))
        except MastermindError as error:
            self.note(did_you_mean(line, names=COMMANDS) or words.sentence(str(error)))

    async def _obey(self, solving: Solving, command: str, *rest: str) -> None:
        rules = solving.puzzle.rules
        number = NUMBERS.get(rest[0].rstrip(":"), 0) if rest else 0
        match command:
            case "/next":
                await self.flow.another()
            case "/level" if 1 <= number <= len(LADDER):
                await self.flow.climb_to(number - 1)
            case "/level":
                heading = f"The levels are 1 to {len(LADDER)}; /level 2 goes to the second:"
                self.note(numbered(heading, ladder_lines()))
            case "/hint":
                before = _notes(solving)
                self.note(with_marks(solving.help().text, rules))
                if _notes(solving) != before:
                    self.note(_notes(solving))
            case "/note" if 1 <= number <= rules.pegs and rest[1:]:
                solving.note(number - 1, read_pegs(" ".join(rest[1:]), rules))
                self.note(_notes(solving))
            case "/note":
                raise BadCode(f"give a place and what it can be, as in: /note 2 {rules.symbols[:2]}")
            case "/notes":
                self.note(_board(solving))
            case "/clear":
                solving.start_again()
                self.note(_board(solving))
            case "/link":
                self.note(f"{self.flow.link}\n{puzzles.HOW_TO_OPEN}")
            case _:
                self.note(HELP)


def _prompt(solving: Solving) -> str:
    if not solving.done:
        return "Your answer:"
    if solving.next_rung is None:
        return "Enter for another (/quit stops):"
    return f"Enter for another, or /level {solving.next_rung + 1} to move up (/quit stops):"


def _board(solving: Solving) -> str:
    rules = solving.puzzle.rules
    lines = show_rows(solving.puzzle.rows, rules)
    if any(noted != rules.symbols for noted in solving.begun.notes):
        lines.append(_notes(solving))
    return "\n".join(lines)


def _notes(solving: Solving) -> str:
    places = zip(ORDINALS, solving.begun.notes, strict=False)
    return "Notes: " + "; ".join(f"{place} {symbols or 'nothing'}" for place, symbols in places)
