"""Explains the rules and the keys."""

import textwrap

from rich.text import Text

from mastermind_shared import Rules, mark

from ...session import commands
from ...session.game_flow import GameFlow
from ...session.race import Race
from . import drawing
from .dialogs import Report
from .drawing import FAINT, GOLD

COMMANDS_WIDTH = 58
KEYS = [
    ("Type or click", "place pegs: 1234 or, with colours, rygc or their names"),
    ("Enter", "play the row"),
    ("← → Backspace", "edit it; ↑ brings back your last guess, ↓ clears it"),
    ("*", "hold a peg for the next row (or right-click it)"),
    ("! and a symbol", "cross that symbol out (or right-click it in the tray)"),
    ("Ctrl-R  Esc", "resign; quit. Ctrl-C steps away and keeps your seat"),
]
MATCH_KEYS = [
    ("?  Tab  r", "a hint; show your secret; review a finished game"),
]
RACE_KEYS = [
    ("Tab  r  c", "after your game: the standings; a review; copy the link"),
    ("Enter  Ctrl-O", "the host starts a round; has all the other controls"),
]
MATCH = "The setter hides a code. The breaker guesses, and each guess is marked."
HEAD_TO_HEAD = "You each hide a code, and both break at once. The fewer guesses win."
RACE = "All break the same code. Fewer guesses earn more, and time breaks ties."


def _aim(flow: GameFlow | None) -> str:
    if isinstance(flow, Race):
        return RACE
    return HEAD_TO_HEAD if flow and flow.plan.role == "both" else MATCH


def how_to_play(flow: GameFlow | None = None) -> Report:
    """Over a game, it also lists the commands that can be typed there."""
    racing = isinstance(flow, Race)
    rules = Rules.of()
    secret = "1123"
    guess = "1241"
    exact, misplaced = drawing.key_pegs(rules)
    lines: list[Text | str] = [
        _aim(flow),
        "",
        Text.assemble(("  secret  ", FAINT), drawing.pegs(secret, rules)),
        "",
        Text.assemble(
            ("  guess   ", FAINT), drawing.pegs(guess, rules), "  ", drawing.marks(mark(secret, guess), rules)
        ),
        "",
        Text.assemble(exact, "   a right peg in the right place: the first 1."),
        Text.assemble(misplaced, " ", misplaced, " right pegs in wrong places: the 2, and the other 1."),
        "The 4 earns nothing, and the marks never say which peg earned them.",
        "",
        *(
            Text.assemble((f"{key:16}", GOLD), does)
            for key, does in KEYS + (RACE_KEYS if racing else MATCH_KEYS)
        ),
    ]
    if not flow:
        lines.append(
            Text.assemble((f"{'/help':16}", GOLD), "in a game: the commands that can be typed there")
        )
    else:
        names = " ".join(f"/{command.name}" for command in commands.commands_of(flow))
        for number, line in enumerate(textwrap.wrap(names, COMMANDS_WIDTH)):
            lines.append(Text.assemble((f"{'' if number else 'Or type':16}", GOLD), line))
    return Report("How to play", lines)
