"""What is read rather than played: the rules, past games and stats."""

import textwrap

from rich.text import Text
from textual.widgets import OptionList

from mastermind_shared import Rules, mark

from ..storage.history import Record, records
from ..tasks import in_thread
from ..text import past
from . import drawing
from .dialogs import Report, Search
from .drawing import FAINT, GOLD
from .review import Review

LISTED = 500  # past games; `mastermind-client history` prints them all
LIST_WIDTH = 75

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
    ("Enter  Ctrl-E", "the host starts a round; ends it"),
    ("Ctrl-T  Ctrl-X", "the host chooses the terms; removes someone"),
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


class Stats(Report):
    """Shows at once what is known, and fills in the charts while it is open."""

    def __init__(self) -> None:
        super().__init__("Stats", [Text("Thinking...")])

    def on_mount(self) -> None:
        self.run_worker(self._fill())

    async def _fill(self) -> None:
        from ..text import reports

        games = await in_thread(lambda: records()[0])
        working = reports.work_out(games)
        while True:
            lines = await in_thread(lambda: [*reports.stats_lines(games)])
            self.show([*map(_coloured, lines)] or [Text("You have no finished games yet.")])
            if not await in_thread(lambda: next(working, None)):
                return


def _coloured(line: str) -> Text:
    text = Text(line, "" if line.startswith(" ") else "bold")
    text.highlight_regex("[▁-█]+", GOLD)
    text.highlight_regex("[┤└─]+", FAINT)
    return text


def _listed(game: Record) -> str:
    return textwrap.fill(past.line(game), LIST_WIDTH, subsequent_indent=" " * past.COLUMNS)


class PastGames(Search):
    """Stays open under each review."""

    def __init__(self, games: list[Record]) -> None:
        self._games = games[::-1][:LISTED]
        title = "Past games: Enter reviews one" if games else "You have no finished games yet."
        super().__init__(title, [*map(_listed, self._games)])

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.prevent_default()
        if self.is_active:
            game = self._games[event.option_index]
            self.app.push_screen(Review(game.rules, game.rows, game.game, past.part_played(game)))
