"""What is read rather than played: the rules, a review, past games and stats."""

import re
from collections.abc import Iterator, Sequence

from rich.text import Text
from textual.widgets import OptionList

from mastermind_shared import Row, Rules, mark

from ..storage.history import Record, records
from ..text import words
from ..text.pegs import peg_colours
from . import drawing
from .dialogs import Choice, Report
from .drawing import FAINT, GOLD

LISTED = 500  # past games; `mastermind-client history` prints them all

KEYS = [
    ("Type or click", "place pegs: 1234, rygc, or red, yellow, green, cyan"),
    ("Enter", "play the row"),
    ("← → Backspace", "edit it; ↑ brings back your last guess, ↓ clears it"),
    ("*", "hold a peg for the next row (or right-click it)"),
    ("! and a symbol", "cross that symbol out (or right-click it in the tray)"),
    ("?  Tab  r", "a hint; show your secret; review a finished game"),
    ("Ctrl-R  Esc", "resign; quit. Ctrl-C steps away and keeps your seat"),
    ("/", " ".join(f"/{command}" for command in words.COMMANDS)),
]


def how_to_play() -> Report:
    rules, secret, guess = Rules.of(), "1123", "1241"
    exact, misplaced = drawing.key_pegs(rules)
    lines: list[Text | str] = [
        "The setter hides a code. The breaker guesses, and each guess is marked.",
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
        *(Text.assemble((f"{key:16}", GOLD), does) for key, does in KEYS),
    ]
    return Report("How to play", iter(lines))


def review(rules: Rules, rows: Sequence[Row], about: Sequence[str] = ()) -> Report:
    def lines() -> Iterator[Text | str]:
        from ..text.reports import review_lines

        yield from about
        for line in review_lines(rules, rows):
            text = Text(line, FAINT if line.startswith("    ") else "")
            if row := re.match(r" ?\d+\. (\w+)", line):
                for index, peg in enumerate(row[1], row.start(1)):
                    text.stylize(
                        "bold color({1}) on color({0})".format(*peg_colours(peg, rules)), index, index + 1
                    )
            yield text

    return Report("Review", lines())


def stats() -> Report:
    def lines() -> Iterator[Text]:
        from ..text.reports import stats_lines

        for line in [*stats_lines(records()[0])] or ["You have no finished games yet."]:
            text = Text(line, "" if line.startswith(" ") else "bold")
            text.highlight_regex("█+", GOLD)
            yield text

    return Report("Stats", lines())


class PastGames(Choice):
    """Stays open under each review."""

    def __init__(self, games: list[Record]) -> None:
        self._games = games[::-1][:LISTED]
        title = "Past games: Enter reviews one" if games else "You have no finished games yet."
        super().__init__(title, [words.past_game(game) for game in self._games])

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.prevent_default()
        if self.is_active:
            game = self._games[event.option_index]
            self.app.push_screen(review(game.rules, game.rows, [words.part_played(game), ""]))
