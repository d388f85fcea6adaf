"""Explains the rules and the keys."""

from rich.text import Text

from mastermind_shared import Rules, mark

from . import drawing
from .dialogs import Report
from .drawing import FAINT, GOLD

KEYS = [
    ("Type or click", "place pegs: 1234, rygc, or red, yellow, green, cyan"),
    ("Enter", "play the row"),
    ("← → Backspace", "edit it; ↑ brings back your last guess, ↓ clears it"),
    ("*", "hold a peg for the next row (or right-click it)"),
    ("! and a symbol", "cross that symbol out (or right-click it in the tray)"),
    ("Ctrl-R  Esc", "resign; quit. Ctrl-C steps away and keeps your seat"),
]
MATCH_KEYS = [
    ("?  Tab  r", "a hint; show your secret; review a finished game"),
    ("/", "/help /hint /secret /review /resign /quit"),
]
RACE_KEYS = [
    ("Tab  r  c", "after your game: the standings; a review; copy the link"),
    ("Enter  Ctrl-O", "the host starts a round; has all the other controls"),
]
MATCH = "The setter hides a code. The breaker guesses, and each guess is marked."
RACE = "All break the same code. Fewer guesses earn more, and time breaks ties."


def how_to_play(racing: bool = False) -> Report:
    rules, secret, guess = Rules.of(), "1123", "1241"
    exact, misplaced = drawing.key_pegs(rules)
    lines: list[Text | str] = [
        RACE if racing else MATCH,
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
    return Report("How to play", lines)
