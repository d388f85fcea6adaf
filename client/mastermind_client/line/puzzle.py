"""Takes a puzzle's answers and commands, line by line."""

from mastermind_shared import BadCode, MastermindError
from mastermind_shared.codes import read_pegs
from mastermind_solver.phrases import ORDINALS
from mastermind_solver.puzzles import LADDER

from ..session.solving import Solving, ladder_lines
from ..tasks import in_thread
from ..text import puzzles, words
from ..text.pegs import show_rows
from ..text.races import ordinal
from .console import Console, numbered

HELP = """\
Type the code that fits every row, and press Enter.
  /hint         where to look; and again, why
  /note 2 135   note that the second place is 1, 3 or 5
  /notes        show the rows and your notes; /clear starts them again
  /next         another puzzle like this one
  /level [N]    see the ladder, or go to level N
  /link         this puzzle's link
  /quit         stop; the puzzle is kept"""
NUMBERS = {word: n for n, name in enumerate(ORDINALS, 1) for word in (str(n), ordinal(n), name)}


async def solve(solving: Solving, console: Console, server: str | None, only_this: bool = False) -> None:
    """Runs until the player quits. A pipe, and a puzzle that is `only_this`, also end with the answer."""
    console.say(puzzles.how_to_solve(solving.puzzle.rules, solving.puzzle.remaining))
    shown = None
    while True:
        if shown is not solving:
            console.say(f"\n{solving.title}. {words.sentence(puzzles.shape(solving.puzzle.rules))}")
            console.say(
                "\n".join(
                    filter(None, [_board(shown := solving), solving.trouble, "Type /help for commands."])
                )
            )
        up = solving.next_rung if solving.done else None
        onward = "Enter for another" + ("" if up is None else f", or /level {up + 1} to move up")
        prompt = f"{onward} (/quit stops):" if solving.done else "Your answer:"
        console.prompt(prompt, prompt)
        line = await console.read()
        if line is None or line.lower() in ("/quit", "quit"):
            return
        try:
            if line.startswith("/") or (solving.done and not line):
                solving = await _obey(solving, console, server, *(line.lower() or "/next").split())
                continue
            console.say((said := solving.answer(line)).text)
            if not said.cites and (only_this or not console.terminal):
                return
        except MastermindError as error:
            console.say(words.did_you_mean(line) or words.sentence(str(error)))


def _board(solving: Solving) -> str:
    rules, notes = solving.puzzle.rules, solving.begun.notes
    lines = show_rows(solving.puzzle.rows, rules)
    return "\n".join([*lines, _notes(solving)] if set(notes) != {rules.symbols} else lines)


def _notes(solving: Solving) -> str:
    places = zip(ORDINALS, solving.begun.notes, strict=False)
    return "Notes: " + "; ".join(f"{place} {symbols or 'nothing'}" for place, symbols in places)


async def _obey(solving: Solving, console: Console, server: str | None, command: str, *rest: str) -> Solving:
    """Carries out a command, and returns the puzzle to go on with."""
    rules = solving.puzzle.rules
    number = NUMBERS.get(rest[0].rstrip(":") if rest else "", 0)
    match command:
        case "/next":
            return await in_thread(solving.another)
        case "/level" if 1 <= number <= len(LADDER):
            return await in_thread(lambda: Solving.on_rung(number - 1))
        case "/level":
            heading = f"The levels are 1 to {len(LADDER)}; /level 2 goes to the second:"
            console.say(numbered(heading, ladder_lines())[0])
        case "/hint":
            before = _notes(solving)
            console.say(solving.help().text + ("" if before == _notes(solving) else f"\n{_notes(solving)}"))
        case "/note" if 1 <= number <= rules.pegs and rest[1:]:
            solving.note(number - 1, read_pegs(" ".join(rest[1:]), rules))
            console.say(_notes(solving))
        case "/note":
            raise BadCode(f"give a place and what it can be, as in: /note 2 {rules.symbols[:2]}")
        case "/notes" | "/clear":
            if command == "/clear":
                solving.start_again()
            console.say(_board(solving))
        case "/link":
            console.say(f"{puzzles.link(solving.puzzle, server)}\n{puzzles.HOW_TO_OPEN}")
        case _:
            console.say(HELP)
    return solving
